% Finds and counts the solutions of a puzzle.
%
% A model with size_cap/1 takes all areas from the cap up to be of one size, so it misses just those
% solutions in which two of them touch. Apart is the size up to which areas must be told apart.
:- module(puzzle_search, [solutions/3, solution_count/3, labelled/2]).

:- use_module(library(clpfd)).
:- use_module(library(puzzle_grid)).
:- use_module(library(puzzle_model)).

% The first Limit solutions. Two tell whether there is only one. A solution that was missed would be
% the one that was found with its large areas divided, and the lesser of two is at most half of them.
solutions(Puzzle, Limit, Solutions) :-
    first_solutions(Puzzle, Limit, usual, Found),
    (   Limit > 1, Found = [Marks], memberchk(mark(_, area_size(Cap), _), Marks),
        aggregate_all(count, member(mark(_, area_size(_), Cap), Marks), Large), Large > 2 * Cap
    ->  Apart is Large // 2, first_solutions(Puzzle, Limit, Apart, Solutions)
    ;   Solutions = Found
    ).

first_solutions(Puzzle, Limit, Apart, Solutions) :-
    findall(Marks, limit(Limit, ( posted(Puzzle, Apart, Marks, Values, Witnesses), labelled(Values, Witnesses) )),
            Solutions).

% Limit is `none`, or some(Most).
solution_count(Puzzle, Limit, Count) :-
    set_board(Puzzle),
    aggregate_all(count, blank(_), Blanks), Apart is Blanks // 2,
    aggregate_all(sum(Part),
                  (   posted(Puzzle, Apart, _, Values, Witnesses),
                      (   Limit = some(Most) -> limit(Most, labelled(Values, Witnesses)), Part = 1
                      ;   Witnesses == [] -> count_labelings(Values, Part)
                      ;   labelled(Values, Witnesses), Part = 1
                      )
                  ),
                  Count).

posted(Puzzle, Apart, Marks, Values, Witnesses) :-
    b_setval(puzzle_sizes_apart, Apart),
    model(Puzzle, Model),
    Model = model(Marks, _, Constraints),
    post_all(Puzzle, Constraints),
    maplist(mark_value, Marks, Values),
    witnesses(Model, Values, Witnesses).

labelled(Values, Witnesses) :- labeling([auto], Values), once(labeling([auto], Witnesses)).
