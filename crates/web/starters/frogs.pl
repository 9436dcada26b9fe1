% Toads and frogs: a game to make your own. Change it, and the board follows.
%
% Toads go right and frogs go left, by a step or by a hop over one of the others.
% Whoever cannot move has lost. A state is game(Player, Rows).

start(game(toad, [ [toad, toad, -, -, frog, frog],
                   [toad, -,    -, -, -,    frog],
                   [-,    toad, -, -, frog, -   ] ])).

opponent(toad, frog).
opponent(frog, toad).

heading(toad, 1).
heading(frog, -1).

turn(game(Player, _), Player).

move(game(Player, Rows0), go(Row, From, To), game(Opponent, Rows)) :-
    opponent(Player, Opponent),
    nth1(Row, Rows0, Lane0),
    nth1(From, Lane0, Player),
    heading(Player, Step),
    Next is From + Step,
    ( nth1(Next, Lane0, Opponent) -> To is Next + Step ; To = Next ),
    nth1(To, Lane0, -),
    replaced(From, Lane0, -, Lane1),
    replaced(To, Lane1, Player, Lane),
    replaced(Row, Rows0, Lane, Rows).

replaced(Index, List0, Item, List) :-
    nth1(Index, List0, _, Rest),
    nth1(Index, List, Item, Rest).

over(State, [Winner-1, Loser-(-1)]) :-
    \+ move(State, _, _),
    turn(State, Loser),
    opponent(Loser, Winner).

% The view

board(Columns, Rows, lines) :-
    start(game(_, [Lane|Lanes])),
    length(Lane, Columns),
    length([Lane|Lanes], Rows).

cell(game(_, Rows), Column-Row, Animal) :-
    nth1(Row, Rows, Lane),
    nth1(Column, Lane, Animal),
    Animal \== (-).

piece_look(toad, '►', red).
piece_look(frog, '◄', green).

input(_, go(Row, From, To), drag(From-Row, To-Row)).
