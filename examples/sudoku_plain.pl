% Solves Sudoku of any size in plain Prolog, with no constraint library.
%
%     knave run examples/sudoku_plain.pl
%
% Trying every filling and checking at the end would take 9^50 tries. Two ideas mend that. A cell is
% only given a value that its row, column and box still allow, so a mistake is caught as it is made.
% And the cell with the fewest such values goes first, so forced cells are placed before any guess.

%!  sudoku(+BoxSize, ?Rows) is nondet.
%
%   Rows is a solved grid whose boxes are BoxSize cells a side, or Height-Width. An empty cell is a
%   variable.
sudoku(BoxSize, Rows) :-
    ( BoxSize = Height-Width -> true ; Height = BoxSize, Width = BoxSize ),
    Size is Height * Width,
    length(Rows, Size),
    maplist(same_length(Rows), Rows),
    numlist(1, Size, Values),
    findall(place(Row, Column, Box), place(Height, Width, Row, Column, Box), Places),
    append(Rows, Cells),
    pairs_keys_values(Grid, Places, Cells),
    maplist(with_peers(Grid), Grid, Squares),
    partition(is_empty, Squares, Empty, Given),
    maplist(is_allowed(Values), Given),
    fill(Empty, Values).

% Each place in reading order. A box is named by its band and its stack.
place(Height, Width, Row, Column, Band-Stack) :-
    Last is Height * Width - 1,
    between(0, Last, Row),
    between(0, Last, Column),
    Band is Row // Height,
    Stack is Column // Width.

% A square is a cell with its peers, the cells that it may not equal. They are the grid's own
% variables, so a value placed anywhere is at once seen by all of its peers.
with_peers(Grid, Place-Cell, square(Cell, Peers)) :-
    include(sees(Place), Grid, Seen),
    pairs_values(Seen, Peers).

sees(Place, Other-_) :-
    Place \== Other,
    Place = place(Row, Column, Box),
    memberchk(Other, [place(Row, _, _), place(_, Column, _), place(_, _, Box)]).

is_empty(square(Cell, _)) :- var(Cell).

is_allowed(Values, Square) :-
    candidates(Values, Square, Candidates),
    Square = square(Cell, _),
    memberchk(Cell, Candidates).

candidates(Values, square(_, Peers), Candidates) :-
    include(nonvar, Peers, Taken),
    subtract(Values, Taken, Candidates).

fill([], _).
fill([First|Others], Values) :-
    candidates(Values, First, Candidates),
    tightest(Others, Values, First-Candidates, square(Cell, _)-Choices, Rest),
    member(Cell, Choices),
    fill(Rest, Values).

% Best is the square with the fewest candidates, and Rest are the others. A cell with one candidate
% is forced and one with none is a dead end, so either stops the hunt.
tightest([], _, Best, Best, []).
tightest([Square|Squares], Values, Leader-Fewest, Best, Rest) :-
    (   Fewest = [_, _|_]
    ->  candidates(Values, Square, Candidates),
        length(Candidates, Count),
        length(Fewest, Least),
        (   Count < Least
        ->  Rest = [Leader|Later], tightest(Squares, Values, Square-Candidates, Best, Later)
        ;   Rest = [Square|Later], tightest(Squares, Values, Leader-Fewest, Best, Later)
        )
    ;   Best = Leader-Fewest, Rest = [Square|Squares]
    ).

main :-
    Rows = [[_,_,5, 2,_,_, _,_,_],
            [_,_,_, _,3,7, _,_,6],
            [3,4,_, _,_,_, _,_,2],
            [_,5,3, _,_,_, _,9,_],
            [7,_,2, _,_,_, _,_,4],
            [_,8,_, 6,_,_, 7,_,5],
            [2,_,_, 4,_,_, 9,_,_],
            [_,_,_, _,6,_, 8,_,_],
            [_,9,8, _,_,_, _,_,3]],
    sudoku(3, Rows),
    forall(member(Row, Rows), ( atomic_list_concat(Row, ' ', Line), writeln(Line) )).
