% Squares, lines and rays on a rectangular board.
%
% A size is Columns*Rows. A square is a number, counted by rows from 1 at the top left, and its
% place is Column-Row. A board is a term with one argument for each square, so arg/3 reads it.
:- module(grid,
          [ square/3, direction/2, step/4, ray/4, line/3,
            filled/3, in_line/4, piece_at/4, put/4, put/3
          ]).

%!  square(+Size, ?Square, ?Place) is nondet.
%
%   Square is at Place.
%
%       ?- square(3*3, 6, Place).
%          Place = 3-2.
square(Columns*Rows, Square, Column-Row) :-
    (   integer(Square)
    ->  Column is (Square - 1) mod Columns + 1,
        Row is (Square - 1) div Columns + 1,
        between(1, Rows, Row)
    ;   between(1, Rows, Row),
        between(1, Columns, Column),
        Square is (Row - 1) * Columns + Column
    ).

%!  direction(?Kind, ?Direction) is nondet.
%
%   Direction leads to a neighbour, and is straight or diagonal. Any Right-Down is a direction.
direction(straight, 0-(-1)).
direction(straight, -1-0).
direction(straight, 1-0).
direction(straight, 0-1).
direction(diagonal, -1-(-1)).
direction(diagonal, 1-(-1)).
direction(diagonal, -1-1).
direction(diagonal, 1-1).

%!  step(+Size, +Direction, ?From, ?To) is nondet.
%
%   One step from From leads to To.
%
%       ?- step(3*3, 1-2, 1, To).
%          To = 8.
step(Size, Right-Down, From, To) :-
    square(Size, From, Column0-Row0),
    Column is Column0 + Right,
    Row is Row0 + Down,
    square(Size, To, Column-Row).

%!  ray(+Size, +Direction, +From, -Squares) is det.
%
%   Squares lie beyond From, up to the edge, with the nearest first.
%
%       ?- ray(3*3, 1-1, 1, Squares).
%          Squares = [5,9].
ray(Size, Direction, From, Squares) :-
    (   step(Size, Direction, From, Next),
        Next =\= From
    ->  Squares = [Next|Rest],
        ray(Size, Direction, Next, Rest)
    ;   Squares = []
    ).

%!  line(+Size, +Length, ?Squares) is nondet.
%
%   Squares are Length neighbours in a row, a column or a diagonal. Each line comes once.
%
%       ?- findall(Line, line(3*2, 3, Line), Lines).
%          Lines = [[1,2,3],[4,5,6]].
line(Size, 1, [Square]) :-
    square(Size, Square, _).
line(Size, Length, [First,Second|Rest]) :-
    Length >= 2,
    length([First,Second|Rest], Length),
    square(Size, First, _),
    member(Direction, [1-0, 0-1, 1-1, -1-1]),
    ray(Size, Direction, First, Ray),
    append([Second|Rest], _, Ray).

%!  filled(+Size, +Piece, -Board) is det.
%
%   Board has Piece on every square.
%
%       ?- filled(2*2, '.', Board).
%          Board = board('.','.','.','.').
filled(Size, Piece, Board) :-
    findall(Piece, square(Size, _, _), Pieces),
    Board =.. [board|Pieces].

%!  in_line(+Size, +Length, ?Piece, ?Board) is nondet.
%
%   Board has Piece on Length squares in a line. An unknown Board becomes a pattern for each line,
%   and such patterns make quick facts.
%
%       ?- in_line(3*1, 2, x, Board).
%          Board = board(x,x,_) ; Board = board(_,x,x) ; false.
in_line(Columns*Rows, Length, Piece, Board) :-
    Count is Columns * Rows,
    functor(Board, board, Count),
    line(Columns*Rows, Length, Squares),
    maplist(stands(Board, Piece), Squares).

stands(Board, Piece, Square) :-
    arg(Square, Board, Piece).

%!  piece_at(+Size, +Board, ?Place, ?Piece) is nondet.
%
%   Piece, which is not the '.' of an empty square, stands at Place.
%
%       ?- findall(Place-Piece, piece_at(2*2, board('.',x,o,'.'), Place, Piece), Found).
%          Found = [2-1-x,1-2-o].
piece_at(Size, Board, Place, Piece) :-
    square(Size, Square, Place),
    arg(Square, Board, Piece),
    Piece \== '.'.

%!  put(+Board0, +Square, +Piece, -Board) is semidet.
%!  put(+Board0, +Changes, -Board) is semidet.
%
%   Board is the ground Board0 with Piece on Square, or with each Square-Piece of Changes.
%
%       ?- put(board(x,'.','.'), [1-'.', 3-x], Board).
%          Board = board('.','.',x).
put(Board0, Square, Piece, Board) :-
    duplicate_term(Board0, Copy),
    setarg(Square, Copy, Piece),
    Board = Copy.

put(Board0, Changes, Board) :-
    duplicate_term(Board0, Copy),
    change(Changes, Copy),
    Board = Copy.

change([], _).
change([Square-Piece|Changes], Board) :-
    setarg(Square, Board, Piece),
    change(Changes, Board).

%!  precompute(+Head, :Goal)
%
%   A directive, which stands for a fact Head for each answer of Goal. Geometry that is worked out
%   while loading costs one indexed look-up in play.
:- multifile user:term_expansion/2.

user:term_expansion((:- precompute(Head, Goal)), Facts) :-
    prolog_load_context(module, Module),
    findall(Head, Module:Goal, Facts).
