% The values that sudoku_constraints/2 refuses with no search, whatever has been added to it.
:- module(sudoku_conflicts, [sudoku_conflicts/3]).

:- use_module(library(sudoku)).

%!  sudoku_conflicts(+Rules, +Rows, -Places) is det.
%
%   Places, each Row-Column, are those of the repeats that are refused, and of a minimal set of any
%   other values that cannot stand together.
%
%       ?- sudoku_conflicts([cage(3, [1-1, 1-2])], [[1,3,_], [_,_,_], [_,_,_]], Places).
%          Places = [1-2].
sudoku_conflicts(Rules, Rows, Places) :-
    findall(Row-Column-Value, ( sudoku:cell(Rows, Row-Column, Value), nonvar(Value) ), Entries),
    length(Rows, Size),
    findall(Pair, sudoku:repeated(Rules, Rows, Pair), Pairs),
    sort(Pairs, Distinct),
    convlist(minimal_conflict(allowed(Rules, Size)), Distinct, Refused),
    ord_union(Refused, Repeats),
    ord_subtract(Entries, Repeats, Others),
    (   catch(minimal_conflict(allowed(Rules, Size), Others, Conflict, [time_limit(2), minimal(true)]),
              time_limit_exceeded, fail)
    ->  ord_union(Repeats, Conflict, Faulty)
    ;   Faulty = Repeats
    ),
    pairs_keys(Faulty, Places).

allowed(Rules, Size, Entries) :-
    length(Rows, Size),
    maplist(same_length(Rows), Rows),
    \+ \+ ( maplist(sudoku:given(Rows), Entries), sudoku_constraints(Rules, Rows) ).
