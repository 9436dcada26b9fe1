% Kurodoko: shade cells so that each number sees that many unshaded cells in its row and column, itself
% among them. Shaded cells do not touch, and the rest are connected.
:- use_module(library(puzzle)).

% A genre of your own. Press Play, and the puzzle follows these rules as you change them.

clue_kind(cell, 2..sup, [share(0.25)]).

answer(shaded(Cell), shade) :- blank(Cell).

"{Cell} and {Next} are not both shaded" means shaded(Cell) + shaded(Next) #=< 1 :-
    adjacent(Cell, Next).

"The unshaded cells are connected" means one_area(Cell, #\ shaded(Cell)).

"The {N} at {Cell} sees that many cells" means
    1 + count(no(shaded(Between), within(area(Cell, Other), Between)), ahead(Cell, _, Other)) #= N :-
    clue(Cell, N).

drawn(N, [circle(white), text(N)]).

puzz_link([kurodoko], [numbers]).
