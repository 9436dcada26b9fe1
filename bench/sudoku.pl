% Solves each Sudoku in the file that is given as the argument, with a plain
% model of any size and labeling([auto], ...). A line holds a puzzle's cells:
% 81 characters with `.` for an empty one, or numbers with 0 for an empty one.
% A 9x9 puzzle is searched to the end, which proves its solution unique.
:- use_module(library(clpfd)).

main :-
    current_prolog_flag(argv, [File]),
    read_file_to_string(File, Text, []),
    split_string(Text, "\n", " \r", Lines),
    forall(( member(Line, Lines), Line \== "" ), solve(Line)).

solve(Line) :-
    (   split_string(Line, " ", "", Words), Words = [_,_|_]
    ->  maplist(number_cell, Words, Cells),
        sudoku(Cells),
        once(labeling([auto], Cells)),
        show(Cells, ' ')
    ;   string_codes(Line, Codes),
        maplist(digit_cell, Codes, Cells),
        sudoku(Cells),
        forall(labeling([auto], Cells), show(Cells, ''))
    ).

number_cell(Word, Cell) :- number_string(Number, Word), ( Number =:= 0 -> true ; Cell = Number ).

digit_cell(Code, Cell) :- ( Code =:= 0'. -> true ; Cell is Code - 0'0 ).

show(Cells, Separator) :- atomic_list_concat(Cells, Separator, Line), writeln(Line).

sudoku(Cells) :-
    length(Cells, Count),
    Size is round(sqrt(Count)),
    Side is round(sqrt(Size)),
    Cells ins 1..Size,
    chunks(Cells, Size, Rows),
    transpose(Rows, Columns),
    chunks(Rows, Side, Bands),
    maplist(all_distinct, Rows),
    maplist(all_distinct, Columns),
    maplist(distinct_boxes(Size), Bands).

distinct_boxes(Size, Band) :-
    transpose(Band, Stubs),
    append(Stubs, Cells),
    chunks(Cells, Size, Boxes),
    maplist(all_distinct, Boxes).

chunks([], _, []).
chunks([Item|Items], Size, [Chunk|Chunks]) :-
    length(Chunk, Size),
    append(Chunk, Rest, [Item|Items]),
    chunks(Rest, Size, Chunks).
