% Makes Sudoku puzzles that have one solution and a chosen difficulty.
%
% It fills a grid at random, and empties every cell that singles can fill again. For a harder
% level it goes on emptying cells until the puzzle needs a technique of that level.
:- module(sudoku_maker, [sudoku_puzzle/4]).

:- use_module(library(clpfd)).
:- use_module(library(sudoku)).
:- use_module(library(sudoku_marks)).
:- use_module(library(sudoku_steps)).

%!  sudoku_puzzle(+Rules, +Size, +Level, -Rows) is semidet.
%
%   Rows is a random puzzle whose hardest step is of that sudoku_level/2. Fails if a few hundred
%   grids give none, as on a small one that never needs the level.
%
%       ?- sudoku_puzzle([boxes(2,3)], 6, easy, _Rows), sudoku:sudoku_count([boxes(2,3)], _Rows, N).
%          N = 1.
sudoku_puzzle(Rules, Size, Level, Rows) :-
    findall(Name, sudoku_level(Name, _), Levels),
    must_be(oneof(Levels), Level),
    board(Rules, Size, Board),
    between(1, 500, _),
    random_grid(Rules, Size, Full),
    length(Full, Count),
    numlist(1, Count, Indexes),
    random_permutation(Indexes, Order),
    foldl(emptied_if_easy(Board), Order, Full, Easy),
    (   nextto(Easier, Level, Levels)
    ->  hardened(Order, Easier-Level, Rules-Board, Easy, Givens)
    ;   Givens = Easy
    ),
    !,
    grid(Size, Givens, Rows).

grid(Size, Cells, Rows) :-
    length(Rows, Size), maplist(same_length(Rows), Rows), append(Rows, Cells).

% A sixth of the cells, chosen freely, seldom rules out every solution.
random_grid(Rules, Size, Cells) :-
    findall(Grid, once(seeded_solution(Rules, Size, Grid)), [Cells]).

seeded_solution(Rules, Size, Cells) :-
    grid(Size, Cells, Rows),
    sudoku_constraints(Rules, Rows),
    random_permutation(Cells, Shuffled),
    Count is Size * Size // 6,
    length(Seeds, Count),
    append(Seeds, _, Shuffled),
    maplist(any_value, Seeds),
    labeling([auto], Cells).

any_value(Cell) :-
    findall(Cell, indomain(Cell), Values),
    random_member(Cell, Values).

emptied_if_easy(Board, Index, Givens0, Givens) :-
    emptied(Index, Givens0, _, Fewer),
    ( restorable(easy, Board, Fewer, Index) -> Givens = Fewer ; Givens = Givens0 ).

hardened([Index|Order], Easier-Level, Rules-Board, Givens0, Givens) :-
    emptied(Index, Givens0, Value, Fewer),
    (   ( var(Value) ; \+ still_solved(Level, Rules-Board, Fewer, Index, Value) )
    ->  hardened(Order, Easier-Level, Rules-Board, Givens0, Givens)
    ;   restorable(Easier, Board, Fewer, Index)
    ->  hardened(Order, Easier-Level, Rules-Board, Fewer, Givens)
    ;   Givens = Fewer
    ).

emptied(Index, Givens, Value, Fewer) :-
    nth1(Index, Givens, Value, Others),
    nth1(Index, Fewer, _, Others).

% Once the emptied cell is found again, the rest goes as it did before.
restorable(Level, Board, Givens, Index) :-
    board_cells(Board, Cells),
    nth1(Index, Cells, Cell),
    \+ \+ ( pencilled(Board, Givens), sudoku_deducible(Level, Board, [Cell]) ).

still_solved(expert, Rules-_, Givens, Index, Value) =>
    length(Givens, Count),
    Size is round(sqrt(Count)),
    grid(Size, Givens, Rows),
    nth1(Index, Givens, Cell),
    \+ ( Cell #\= Value, sudoku_solution(Rules, Rows) ).
still_solved(Level, _-Board, Givens, Index, _) => restorable(Level, Board, Givens, Index).
