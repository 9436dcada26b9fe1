% Hex. Red joins the top to the bottom, and blue the left to the right. There is no swap rule.
%
% A state is game(Player, Red, Blue), and a move is a place. A set of cells, such as Red, is an
% integer with a bit for each. Every row has a spare bit, so that a shift cannot wrap round the edge.
:- use_module(library(grid)).

size(7).

:- precompute(bit(Column-Row, Bit),
              ( size(N), square(N*N, _, Column-Row), Bit is 1 << ((Row - 1) * (N + 1) + Column - 1) )).

% cells(+Pattern, -Cells): the set of the places that match Pattern.
cells(Pattern, Cells) :- aggregate_all(sum(Bit), bit(Pattern, Bit), Cells).

:- precompute(all(Cells), cells(_, Cells)).
:- precompute(edges(Player, Near, Far),
              ( size(N), member(Player-First-Last, [red-(_-1)-(_-N), blue-(1-_)-(N-_)]),
                cells(First, Near), cells(Last, Far) )).

% around(+Cells, -Around): Cells and their six neighbours, some of which are off the board.
around(Cells, Around) :-
    size(N),
    Around is Cells \/ Cells << 1 \/ Cells << N \/ Cells << (N + 1)
                    \/ Cells >> 1 \/ Cells >> N \/ Cells >> (N + 1).

% spread(+Seeds, +Stones, -Group): Seeds and the Stones that are joined to them.
spread(Seeds, Stones, Group) :-
    around(Seeds, Around),
    Grown is Seeds \/ (Around /\ Stones),
    (   Grown =:= Seeds -> Group = Seeds ; spread(Grown, Stones, Group) ).

opponent(red, blue).
opponent(blue, red).

stones(red, game(_, Red, _), Red).
stones(blue, game(_, _, Blue), Blue).

start(game(red, 0, 0)).

turn(game(Player, _, _), Player).

move(game(Player, Red, Blue), Place, State) :-
    bit(Place, Bit),
    (Red \/ Blue) /\ Bit =:= 0,
    (   Player == red
    ->  More is Red \/ Bit, State = game(blue, More, Blue)
    ;   More is Blue \/ Bit, State = game(red, Red, More)
    ).

over(State, [Last-1, Player-(-1)]) :-
    turn(State, Player),
    opponent(Player, Last),
    chain(State, Last, _).

% chain(+State, ?Player, -Chain): Chain has Player's stones that are joined to both of their edges.
chain(State, Player, Chain) :-
    stones(Player, State, Stones),
    edges(Player, Near, Far),
    Starts is Stones /\ Near,
    spread(Starts, Stones, Reached),
    Ends is Reached /\ Far,
    Ends =\= 0,
    spread(Ends, Stones, Chain).

% Whoever needs fewer steps is ahead. Among equals, stones in the middle have more ways to go on.
estimate(State, Player, Value) :-
    opponent(Player, Opponent),
    promise(State, Player, Own),
    promise(State, Opponent, Other),
    Value is tanh((Own - Other) / 10).

promise(State, Player, Promise) :-
    State = game(_, Red, Blue),
    stones(Player, State, Stones),
    all(Cells),
    Empty is Cells - Red - Blue,
    edges(Player, Near, Far),
    steps(Near, 0, Stones, Empty, Far, 0, There),
    steps(Far, 0, Stones, Empty, Near, 0, Back),
    aggregate_all(sum(popcount(Stones /\ Middle)), middle(Middle), Central),
    Promise is Central / 4 - There - Back.

% steps(+Sure, +Reached, +Stones, +Empty, +Goal, +Taken, -Count): Count steps lead to Goal. The
% opponent can block one way to a cell, so a step needs two cells beside it that were Reached. It
% needs none if it is Sure: on the first edge, or beside a stone that has been joined.
steps(Sure0, Reached, Stones, Empty, Goal, Taken, Count) :-
    beside_two(Reached, Forked),
    Seeds is (Sure0 \/ Forked) /\ Stones,
    spread(Seeds, Stones, Joined),
    around(Joined, Around),
    Sure is Sure0 \/ Around,
    Wider is (Sure \/ Forked) /\ Empty,
    (   ( Joined /\ Goal =\= 0 ; popcount(Reached /\ Goal) >= 2 )
    ->  Count = Taken
    ;   Wider =:= Reached
    ->  size(N), Count is 2 * N
    ;   More is Taken + 1,
        steps(Sure, Wider, Stones, Empty, Goal, More, Count)
    ).

beside_two(Cells, Forked) :-
    size(N),
    A is Cells << 1, B is Cells << N, C is Cells << (N + 1),
    D is Cells >> 1, E is Cells >> N, F is Cells >> (N + 1),
    Forked is (A /\ (B \/ C \/ D \/ E \/ F)) \/ (B /\ (C \/ D \/ E \/ F))
           \/ (C /\ (D \/ E \/ F)) \/ (D /\ (E \/ F)) \/ (E /\ F).

% Each hexagon round the centre that fits on the board.
:- precompute(middle(Cells),
              ( size(N), Half is N // 2, between(0, Half, Radius),
                aggregate_all(sum(Bit),
                              ( bit(Column-Row, Bit), X is Column - Half - 1, Y is Row - Half - 1,
                                abs(X) + abs(Y) + abs(X + Y) =< 2 * Radius ),
                              Cells) )).

% The view

board(N, N, hexagons) :- size(N).

board_border(top, red).     board_border(left, blue).
board_border(bottom, red).  board_border(right, blue).

cell(State, Place, Player) :-
    stones(Player, State, Stones),
    has(Stones, Place).

board_highlight(State, Place, green) :-
    chain(State, _, Chain),
    has(Chain, Place).

has(Cells, Place) :- bit(Place, Bit), Cells /\ Bit =\= 0.

piece_look(red, '●', red).
piece_look(blue, '◆', blue).

input(_, Place, click(Place)).

move_text(_, Column-Row, Text) :-
    Letter is 0'a + Column - 1,
    format(atom(Text), '~c~d', [Letter, Row]).

% A position is written as stones that are played in turn, as in d4 c5 e3.

position_text(State, Text) :-
    findall(Place, cell(State, Place, red), Reds),
    findall(Place, cell(State, Place, blue), Blues),
    in_turn(Reds, Blues, Places),
    maplist(move_text(State), Places, Names),
    atomic_list_concat(Names, ' ', Text).

in_turn([], _, []).
in_turn([Place|Own], Others, [Place|Places]) :- in_turn(Others, Own, Places).

parse_position(Text, State) :-
    string_lower(Text, Lower),
    split_string(Lower, " ,\t\r\n", "", Parts),
    exclude(==(""), Parts, Names),
    start(Start),
    foldl(played, Names, Start, State),
    (   turn(State, Player), chain(State, Player, _)
    ->  throw(bad_position('a stone was played after the game had been won'))
    ;   true
    ).

played(Name, State0, State) :-
    (   move(State0, Place, State), move_text(State0, Place, Text), atom_string(Text, Name)
    ->  true
    ;   format(atom(Reason), '`~w` is not an empty cell, such as d4', [Name]),
        throw(bad_position(Reason))
    ).

% Laws, for `knave check hex`

law(a_filled_board_has_one_winner,
    ( limit(500, reachable_state(game(Player, Red, _))), all(Cells), Rest is Cells /\ \Red ),
    aggregate_all(count, chain(game(Player, Red, Rest), _, _), 1)).
law(a_sample_of_positions_read_back,
    ( limit(500, reachable_state(State)), position_text(State, Text) ),
    parse_position(Text, State)).
