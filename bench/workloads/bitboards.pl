% Counts the Reversi games of a given length, on a board held in two 64-bit words.
% Needs unbounded integers.
% Stresses: shifts, masks and lsb on values that fill all 64 bits.

depth(7).

main :-
    depth(Depth),
    games(Depth, 0x0000000810000000, 0x0000001008000000, Opening),
    games(5, 0xC040201808040283, 0x0028142424281400, Edges),
    write(bitboards(Opening, Edges)), nl.

% A step, and the squares that it can reach without wrapping round the board.
directions([ 1-0xFEFEFEFEFEFEFEFE, -1-0x7F7F7F7F7F7F7F7F,
             8-0xFFFFFFFFFFFFFFFF, -8-0xFFFFFFFFFFFFFFFF,
             9-0xFEFEFEFEFEFEFEFE, -9-0x7F7F7F7F7F7F7F7F,
             7-0x7F7F7F7F7F7F7F7F, -7-0xFEFEFEFEFEFEFEFE ]).

step(Shift-Mask, Bits, Moved) :-
    (   Shift > 0
    ->  Moved is (Bits << Shift) /\ Mask
    ;   Moved is (Bits >> -Shift) /\ Mask
    ).

games(0, _, _, 1) :- !.
games(Depth, Own, Other, Count) :-
    directions(Directions),
    moves(Directions, Own, Other, 0, Reached),
    Moves is Reached /\ \ (Own \/ Other),
    Left is Depth - 1,
    (   Moves =:= 0
    ->  games(Left, Other, Own, Count)
    ;   play(Moves, Left, Own, Other, 0, Count)
    ).

moves([], _, _, Moves, Moves).
moves([Direction|Directions], Own, Other, Moves0, Moves) :-
    step(Direction, Own, Next),
    Run is Next /\ Other,
    beyond(Run, Direction, Other, Moves0, Moves1),
    moves(Directions, Own, Other, Moves1, Moves).

beyond(0, _, _, Moves, Moves) :- !.
beyond(Run, Direction, Other, Moves0, Moves) :-
    step(Direction, Run, Next),
    Moves1 is Moves0 \/ Next,
    Longer is Next /\ Other,
    beyond(Longer, Direction, Other, Moves1, Moves).

play(0, _, _, _, Count, Count) :- !.
play(Moves, Depth, Own, Other, Count0, Count) :-
    Move is 1 << lsb(Moves),
    directions(Directions),
    flips(Directions, Move, Own, Other, 0, Flips),
    NewOwn is Own \/ Move \/ Flips,
    NewOther is Other xor Flips,
    games(Depth, NewOther, NewOwn, Below),
    Count1 is Count0 + Below,
    Rest is Moves xor Move,
    play(Rest, Depth, Own, Other, Count1, Count).

flips([], _, _, _, Flips, Flips).
flips([Direction|Directions], Move, Own, Other, Flips0, Flips) :-
    enclosed(Direction, Move, Own, Other, 0, Line),
    Flips1 is Flips0 \/ Line,
    flips(Directions, Move, Own, Other, Flips1, Flips).

enclosed(Direction, Square, Own, Other, Line0, Line) :-
    step(Direction, Square, Next),
    (   Next /\ Other =\= 0
    ->  Line1 is Line0 \/ Next,
        enclosed(Direction, Next, Own, Other, Line1, Line)
    ;   Next /\ Own =\= 0
    ->  Line = Line0
    ;   Line = 0
    ).
