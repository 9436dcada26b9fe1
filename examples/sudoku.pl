% Solves Sudoku with library(clpfd).
%
%     knave run examples/sudoku.pl          draws a built-in puzzle and its solution
%     knave run examples/sudoku.pl FILE     prints the solution of each line of FILE
%
% A line holds a puzzle's 81 cells, row by row, with `.` or `0` for an empty one.
% SWI-Prolog runs it too: swipl examples/sudoku.pl FILE

:- use_module(library(clpfd)).
:- initialization(main, main).

%!  sudoku(?Rows) is nondet.
%
%   Rows is a 9x9 grid in which each row, column and 3x3 box has the digits 1 to 9.
sudoku(Rows) :-
    append(Rows, Cells),
    Cells ins 1..9,
    transpose(Rows, Columns),
    boxes(Rows, Boxes),
    maplist(all_distinct, Rows),
    maplist(all_distinct, Columns),
    maplist(all_distinct, Boxes),
    labeling([ff], Cells).

boxes([], []).
boxes([[],[],[]|Rows], Boxes) :- boxes(Rows, Boxes).
boxes([[A,B,C|Top],[D,E,F|Middle],[G,H,I|Bottom]|Rows], [[A,B,C,D,E,F,G,H,I]|Boxes]) :-
    boxes([Top,Middle,Bottom|Rows], Boxes).

main :-
    current_prolog_flag(argv, Arguments),
    (   Arguments == []
    ->  demonstrate
    ;   maplist(solve_file, Arguments)
    ).

demonstrate :-
    puzzle("..52.........37..634......2.53....9.7.2.....4.8.6..7.52..4..9......6.8...98.....3",
           built_in:1, Rows),
    draw(Rows),
    nl,
    once(sudoku(Rows)),
    draw(Rows).

solve_file(File) :-
    setup_call_cleanup(open(File, read, Stream), solve_lines(Stream, File, 1), close(Stream)).

solve_lines(Stream, File, Number) :-
    read_line_to_string(Stream, Line),
    (   Line == end_of_file
    ->  true
    ;   split_string(Line, "", " \t\r", [Text]),
        \+ \+ solve_line(Text, File:Number),
        Next is Number + 1,
        solve_lines(Stream, File, Next)
    ).

solve_line("", _) :- !.
solve_line(Text, Place) :-
    puzzle(Text, Place, Rows),
    (   sudoku(Rows)
    ->  append(Rows, Digits),
        atomic_list_concat(Digits, Solution),
        writeln(Solution)
    ;   writeln('no solution')
    ).

%!  puzzle(+Text, +Place, -Rows) is det.
%
%   Rows is the grid that Text spells. Bad text ends the program with a message about Place.
puzzle(Text, Place, Rows) :-
    string_chars(Text, Chars),
    foldl(cell(Place), Chars, Cells, 0, Count),
    (   Count =:= 81
    ->  rows(Cells, Rows)
    ;   reject(Place, "a puzzle has 81 cells, but this line has ~d", [Count])
    ).

cell(Place, Char, Cell, Before, Column) :-
    Column is Before + 1,
    char_code(Char, Code),
    (   ( Char == '.' ; Char == '0' )
    ->  true
    ;   Code >= 0'1, Code =< 0'9
    ->  Cell is Code - 0'0
    ;   reject(Place, "cell ~d is `~w`, which is neither a digit nor `.`", [Column, Char])
    ).

rows([], []).
rows([A,B,C,D,E,F,G,H,I|Cells], [[A,B,C,D,E,F,G,H,I]|Rows]) :- rows(Cells, Rows).

reject(Place, Format, Arguments) :-
    format(string(Problem), Format, Arguments),
    format(user_error, "~w: ~w~n", [Place, Problem]),
    halt(2).

draw(Rows) :-
    forall(nth0(Index, Rows, Row),
           (   ( memberchk(Index, [3,6]) -> writeln('------+-------+------') ; true ),
               maplist(symbol, Row, Symbols),
               format("~w ~w ~w | ~w ~w ~w | ~w ~w ~w~n", Symbols)
           )).

symbol(Cell, Symbol) :- ( var(Cell) -> Symbol = '.' ; Symbol = Cell ).
