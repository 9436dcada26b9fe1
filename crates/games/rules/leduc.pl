% Leduc poker, with two each of J, Q and K. Each player puts in a chip and is dealt a card. A round
% of betting follows, then a shared card, then another round. A pair wins, or else the higher card.
%
% A state is game(Cards, Early, Late): the cards dealt so far, and the moves of each round.

card('J', 1).
card('Q', 2).
card('K', 3).

start(game([], [], [])).

turn(State, Player) :-
    (   round(State, Bets, _, _), betting(Bets, Next, _)
    ->  Player = Next
    ;   Player = chance
    ).

% round(+State, -Bets, ?NewBets, -Next): the latest round has Bets, and in Next it has NewBets.
round(game([A, B], Early, []), Early, Bets, game([A, B], Bets, [])).
round(game([A, B, C], Early, Late), Late, Bets, game([A, B, C], Early, Bets)).

% betting(?Bets, ?Player, ?Moves): after Bets in a round, Player has these moves.
betting([],                  first,  [check, bet]).
betting([check],             second, [check, bet]).
betting([bet],               second, [fold, call, raise]).
betting([check, bet],        first,  [fold, call, raise]).
betting([bet, raise],        first,  [fold, call]).
betting([check, bet, raise], second, [fold, call]).

move(game(Cards0, Early, Late), Card, game(Cards, Early, Late)) :-
    turn(game(Cards0, Early, Late), chance),
    card(Card, _),
    weight(game(Cards0, Early, Late), Card, Left),
    Left > 0,
    append(Cards0, [Card], Cards).
move(State, Move, Next) :-
    round(State, Bets0, Bets, Next),
    betting(Bets0, _, Moves),
    member(Move, Moves),
    append(Bets0, [Move], Bets).

% Suits never matter, so a card is its rank, and is as likely as there are copies left.
weight(game(Cards, _, _), Card, Left) :-
    include(==(Card), Cards, Dealt),
    length(Dealt, Count),
    Left is 2 - Count.

over(State, [first-Won, second-Lost]) :-
    first_share(State, Share),
    State = game(_, Early, Late),
    matched(Early, Small),
    matched(Late, Large),
    Won is Share * (1 + 2 * Small + 4 * Large),
    Lost is -Won.

% first_share(+State, -Share): the game is over, and the first player wins 1, 0 or -1 stakes.
first_share(State, Share) :-
    round(State, Bets, _, _),
    append(Before, [fold], Bets),
    betting(Before, Folder, _),
    memberchk(Folder-Share, [first-(-1), second-1]).
first_share(game([First, Second, Shared], _, Late), Share) :-
    is_called(Late),
    strength(First, Shared, Strength1),
    strength(Second, Shared, Strength2),
    Share is sign(Strength1 - Strength2).

is_called([check, check]).
is_called(Bets) :- last(Bets, call).

strength(Card, Shared, Strength) :-
    ( Card == Shared -> Strength = 4 ; card(Card, Strength) ).

% How many bets of a round both players have paid. A raise first calls the bet before it.
matched(Bets, Count) :-
    aggregate_all(count, ( member(Move, Bets), memberchk(Move, [call, raise]) ), Count).

% The other player's card is hidden until the showdown.

player_view(game(Cards, Early, Late), Player, game(Seen, Early, Late)) :-
    (   is_called(Late)
    ->  Seen = Cards
    ;   seen(Cards, Player, Seen)
    ).

seen([], _, []).
seen([Card], first, [Card]).
seen([_], second, [hidden]).
seen([Card, _|Shared], first, [Card, hidden|Shared]).
seen([_, Card|Shared], second, [hidden, Card|Shared]).

% The view

displayed_hand(game([Card, _|_], _, _), first, [Card]).
displayed_hand(game([_, Card|_], _, _), second, [Card]).
displayed_hand(game([_, _|Shared], _, _), shared, Shared).

state_caption(game(_, Early, Late), Caption) :-
    foldl(paid, Early, 0, Small),
    foldl(paid, Late, 0, Large),
    Pot is 2 + 2 * Small + 4 * Large,
    format(atom(Caption), 'Pot ~d', [Pot]).

paid(Move, Bets0, Bets) :-
    memberchk(Move-Count, [bet-1, call-1, raise-2, _-0]),
    Bets is Bets0 + Count.

% Not r, which restarts the game where there is no raise to make.
input(_, Move, key(Key)) :- memberchk(Move-Key, [check-c, call-c, bet-b, raise-b, fold-f]).

% A position is written as `K Q: bet call / J: check`, and a view of it as `K: bet call / J: check`.

position_text(game([First, Second, Shared], Early, Late), Text) :-
    !,
    round_text([First, Second], Early, Before),
    round_text([Shared], Late, After),
    atomic_list_concat([Before, After], ' / ', Text).
position_text(game(Cards, Early, _), Text) :-
    round_text(Cards, Early, Text).

round_text(Cards, Bets, Text) :-
    exclude(==(hidden), Cards, Shown),
    atomic_list_concat(Shown, ' ', Hands),
    atom_concat(Hands, :, Label),
    atomic_list_concat([Label|Bets], ' ', Text).

parse_position(Text, State) :-
    split_string(Text, ":/ ", "", Parts),
    exclude(==(""), Parts, Words),
    start(Start),
    (   foldl(played, Words, Start, State)
    ->  true
    ;   throw(bad_position('expected both cards and then the play, as in K Q: bet call / J: check'))
    ).

played(Word, State0, State) :-
    \+ over(State0, _),
    move(State0, Move, State),
    string_lower(Move, Name),
    string_lower(Word, Name).

% Laws, for `knave check leduc`

law(positions_read_back, ( reachable_state(State), position_text(State, Text) ),
    parse_position(Text, State)).
