% Sudoku of any size, and its variants.
%
% A grid is a list of N rows of N cells, each a number from 1 to N or a variable. No row or column
% repeats a value. A list of rules says what else holds:
%
%     boxes(Height, Width)   nor does a box of that many rows and columns
%     diagonals              nor does either long diagonal
%     jigsaw(Map)            nor do the cells that have one label in Map, which is a grid too
%     cage(Sum, Places)      nor do the cells at Places, each Row-Column, and they add up to Sum
%
% Thermometers, arrows and the other rules are in library(sudoku_variants), which is read only for a
% puzzle that has one.
:- module(sudoku,
          [ sudoku/2, sudoku_solution/2, sudoku_count/3, sudoku_constraints/2, sudoku_group/4,
            sudoku_clash/4
          ]).

:- use_module(library(clpfd)).

%!  sudoku(+BoxSize, ?Rows) is nondet.
%
%   Rows is a solved grid. Its boxes are BoxSize cells a side, or Height-Width.
%
%       ?- sudoku(2, [[1,_,_,_], [_,_,1,2], [_,4,_,_], [2,B,C,3]]).
%          B = 1, C = 4.
sudoku(BoxSize, Rows) :-
    ( nonvar(BoxSize), BoxSize = Height-Width -> true ; Height = BoxSize, Width = BoxSize ),
    maplist(must_be(positive_integer), [Height, Width]),
    Size is Height * Width,
    of_length(Size, Rows),
    sudoku_solution([boxes(Height, Width)], Rows).

%!  sudoku_solution(+Rules, +Rows) is nondet.
%!  sudoku_count(+Rules, +Rows, -Count) is det.
%
%   Rows is filled in so as to obey Rules, which can be done in Count ways.
%
%       ?- length(_Rows, 4), sudoku_count([boxes(2,2), diagonals], _Rows, Count).
%          Count = 48.
sudoku_solution(Rules, Rows) :-
    memberchk(own(_), Rules),
    !,
    call_residue_vars(sudoku_constraints(Rules, Rows), Variables),
    append(Rows, Cells),
    labeling([auto], Cells),
    % The rule may have variables of its own. They need values, but make no further solutions.
    include(fd_var, Variables, Others),
    once(labeling([auto], Others)).
sudoku_solution(Rules, Rows) :-
    sudoku_constraints(Rules, Rows),
    append(Rows, Cells),
    labeling([auto], Cells).

sudoku_count(Rules, Rows, Count) :-
    memberchk(own(_), Rules),
    !,
    aggregate_all(count, sudoku_solution(Rules, Rows), Count).
sudoku_count(Rules, Rows, Count) :-
    findall(N, ( sudoku_constraints(Rules, Rows), append(Rows, Cells), count_labelings(Cells, N) ),
            Counts),
    sum_list(Counts, Count).

%!  sudoku_constraints(+Rules, +Rows) is semidet.
%
%   Rows is constrained by Rules, with no search yet: the place to add constraints of your own.
sudoku_constraints(Rules, Rows) :-
    must_be(list, Rows),
    length(Rows, Size),
    maplist(of_length(Size), Rows),
    append(Rows, Cells),
    Cells ins 1..Size,
    always(Implied),
    append(Implied, Rules, All),
    maplist(obeyed(Rules, Rows), All).

% The rules of every puzzle.
always([rows, columns]).

obeyed(Rules, Rows, Rule) :-
    groups(Rule, Rows, Groups),
    maplist(all_distinct, Groups),
    (   Rule = cage(Sum, _)
    ->  Groups = [Cells], sum(Cells, #=, Sum)
    ;   Groups == [], Rows \== []     % A variant has no groups.
    ->  in_variants(imposed(Rule, Rules, Rows))
    ;   true
    ).

in_variants(Goal) :- use_module(library(sudoku_variants), []), call(sudoku_variants:Goal).

of_length(Size, List) :-
    ( length(List, Size) -> true ; domain_error(list_of_length(Size), List) ).

% groups(+Rule, +Rows, -Groups): by Rule, none of Groups repeats a value.
groups(rows, Rows, Groups) => Groups = Rows.
groups(columns, Rows, Groups) => transpose(Rows, Groups).
groups(boxes(Height, Width), Rows, Groups), length(Rows, Size), Size =:= Height * Width =>
    pieces(Rows, Height, Bands),
    maplist(band_boxes(Width), Bands, Boxes),
    append(Boxes, Groups).
groups(diagonals, Rows, Groups) =>
    reverse(Rows, Flipped),
    maplist(diagonal, [Rows, Flipped], Groups).
groups(jigsaw(Map), Rows, Groups), maplist(same_length, Map, Rows) =>
    append(Map, Labels),
    append(Rows, Cells),
    pairs_keys_values(Pairs, Labels, Cells),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Regions),
    pairs_values(Regions, Groups).
groups(cage(_, Places), Rows, Groups), maplist(cell(Rows), Places, Cells) => Groups = [Cells].
groups(Rule, _, Groups), in_variants(variant(Rule)) => Groups = [].
groups(Rule, Rows, _) => length(Rows, Size), domain_error(sudoku_rule_for_size(Size), Rule).

band_boxes(Width, Band, Boxes) :-
    transpose(Band, Columns),
    pieces(Columns, Width, Stacks),
    maplist(append, Stacks, Boxes).

pieces([], _, []).
pieces([X|Xs], Length, [Piece|Pieces]) :-
    length(Piece, Length),
    append(Piece, Rest, [X|Xs]),
    pieces(Rest, Length, Pieces).

diagonal(Rows, Cells) :- length(Rows, Size), numlist(1, Size, Ns), maplist(nth1, Ns, Rows, Cells).

cell(Rows, Row-Column, Cell) :- nth1(Row, Rows, Cells), nth1(Column, Cells, Cell).

%!  sudoku_group(+Rules, +Rows, -Name, -Cells) is nondet.
%
%   Cells may not repeat a value. Name is Rule-Number, for the Rule's group of that number. Rows may
%   hold any terms.
%
%       ?- sudoku_group([], [[a,b], [c,d]], columns-2, Cells).
%          Cells = [b,d].
sudoku_group(Rules, Rows, Rule-Number, Cells) :-
    always(Implied),
    append(Rules, Implied, All),
    member(Rule, All),
    groups(Rule, Rows, Groups),
    nth1(Number, Groups, Cells).

%!  sudoku_clash(+Rules, +Rows, -Givens, +Options) is semidet.
%
%   Rows has no solution, and Givens, each Row-Column-Value, are a minimal set to blame. Options are
%   those of minimal_conflict/4.
%
%       ?- sudoku_clash([boxes(2,2)], [[1,2,_,_], [_,_,_,_], [_,_,_,_], [4,2,_,_]], Givens, []).
%          Givens = [1-2-2, 4-2-2].
sudoku_clash(Rules, Rows, Givens, Options) :-
    findall(Row-Column-Value, ( cell(Rows, Row-Column, Value), nonvar(Value) ), All),
    (   repeated(Rules, Rows, Pair)
    ->  Suspects = Pair         % The clearest clash, and one that needs no search.
    ;   Suspects = All
    ),
    same_length(Rows, Empty),
    minimal_conflict(solvable(Rules, Empty), Suspects, Givens, Options).

repeated(Rules, Rows, Pair) :-
    findall(Givens, ( nth1(R, Rows, Row), findall(R-C-V, nth1(C, Row, V), Givens) ), Labelled),
    sudoku_group(Rules, Labelled, _, Group),
    append(_, [Place-Value|Later], Group),
    member(Other-Same, Later),
    Same == Value,
    sort([Place-Value, Other-Value], Pair).

solvable(Rules, Rows, Givens) :-
    maplist(same_length(Rows), Rows),
    maplist(given(Rows), Givens),
    sudoku_solution(Rules, Rows).

given(Rows, Place-Value) :- cell(Rows, Place, Value).

% Laws, for `knave check sudoku`

law(each_4x4_solution_has_every_value_in_every_group,
    ( sudoku(2, Rows), sudoku_group([boxes(2,2)], Rows, _, Cells) ), msort(Cells, [1,2,3,4])).
law(there_are_288_grids_of_4x4, length(Rows, 4), sudoku_count([boxes(2,2)], Rows, 288)).
