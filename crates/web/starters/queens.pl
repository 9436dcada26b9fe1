% Place queens on a chess board so that none attacks another.
% An answer that is a list of equal rows is drawn as a grid.
%
% ?- board(8, Board).
% ?- queens(6, Columns).
% ?- aggregate_all(count, queens(9, _), Count).
:- use_module(library(clpfd)).

% The queen of row I stands in the Ith of Columns.
queens(Size, Columns) :-
    length(Columns, Size),
    Columns ins 1..Size,
    safe(Columns),
    labeling([ff], Columns).

safe([]).
safe([Queen|Others]) :-
    foldl(apart(Queen), Others, 1, _),
    safe(Others).

apart(Queen, Other, Distance, Next) :-
    Queen #\= Other,
    abs(Queen - Other) #\= Distance,
    Next is Distance + 1.

board(Size, Board) :-
    queens(Size, Columns),
    maplist(row(Size), Columns, Board).

row(Size, Queen, Row) :-
    findall(Mark, ( between(1, Size, Column), mark(Queen, Column, Mark) ), Row).

mark(Queen, Column, Mark) :- ( Queen =:= Column -> Mark = '♛' ; Mark = ' ' ).
