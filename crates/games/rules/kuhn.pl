% Kuhn poker. Each player puts in a chip and is dealt one of three cards, and there is room for one
% bet of one chip. A state is game(Cards, Bets): the cards dealt so far, and the players' moves.

card('J', 1).
card('Q', 2).
card('K', 3).

start(game([], [])).

turn(game(Cards, Bets), Player) :-
    (   Cards = [_, _]
    ->  betting(Bets, Player, _)
    ;   Player = chance
    ).

% betting(?Bets, ?Player, ?Moves): after Bets, Player has these moves.
betting([],           first,  [check, bet]).
betting([check],      second, [check, bet]).
betting([bet],        second, [fold, call]).
betting([check, bet], first,  [fold, call]).

move(game([], []), Card, game([Card], [])) :-
    card(Card, _).
move(game([First], []), Card, game([First, Card], [])) :-
    card(Card, _),
    Card \== First.
move(game([First, Second], Bets0), Move, game([First, Second], Bets)) :-
    betting(Bets0, _, Moves),
    member(Move, Moves),
    append(Bets0, [Move], Bets).

over(game(_, [bet, fold]), [first-1, second-(-1)]).
over(game(_, [check, bet, fold]), [first-(-1), second-1]).
over(game([First, Second], Bets), [first-Won, second-Lost]) :-
    showdown(Bets, Stake),
    card(First, Rank1),
    card(Second, Rank2),
    Won is Stake * sign(Rank1 - Rank2),
    Lost is -Won.

showdown([check, check], 1).
showdown([bet, call], 2).
showdown([check, bet, call], 2).

% Each player sees one card until the showdown.

player_view(game(Cards, Bets), Player, game(Seen, Bets)) :-
    (   showdown(Bets, _)
    ->  Seen = Cards
    ;   seen(Cards, Player, Seen)
    ).

seen([], _, []).
seen([Card], first, [Card]).
seen([_], second, [hidden]).
seen([Card, _], first, [Card, hidden]).
seen([_, Card], second, [hidden, Card]).

% The view

displayed_hand(game([Card, _], _), first, [Card]).
displayed_hand(game([_, Card], _), second, [Card]).

state_caption(game(_, Bets), Caption) :-
    aggregate_all(count, ( member(Move, Bets), memberchk(Move, [bet, call]) ), Paid),
    Pot is 2 + Paid,
    format(atom(Caption), 'Pot ~d', [Pot]).

input(_, Move, key(Key)) :- sub_atom(Move, 0, 1, _, Key).

% A position is written as `K Q: check bet`, and a view of it as `K: check bet`.

position_text(game(Cards, Bets), Text) :-
    exclude(==(hidden), Cards, Shown),
    atomic_list_concat(Shown, ' ', Hands),
    atom_concat(Hands, :, Label),
    atomic_list_concat([Label|Bets], ' ', Text).

parse_position(Text, State) :-
    split_string(Text, ": ", "", Parts),
    exclude(==(""), Parts, Words),
    start(Start),
    (   foldl(played, Words, Start, State)
    ->  true
    ;   throw(bad_position('expected both cards and then the bets, as in K Q: check bet'))
    ).

played(Word, State0, State) :-
    move(State0, Move, State),
    string_lower(Move, Name),
    string_lower(Word, Name).

% Laws, for `knave check kuhn`

law(positions_read_back, ( reachable_state(State), position_text(State, Text) ),
    parse_position(Text, State)).
