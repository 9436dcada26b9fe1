% Shows a puzzle and its solution as the figures of a picture.
:- module(puzzle_figures, [picture/3, differences/4, place_cells/2, clue_figure/3, mark_figure/4]).

:- use_module(library(puzzle_grid)).
:- use_module(library(puzzle_kinds)).
:- use_module(library(puzzle_solutions)).
:- use_module(library(puzzle_text)).

% picture(+Puzzle, +Marks, -Picture): the Picture of the Rust side.
picture(Puzzle, Marks, picture(Rows, Columns, Paper, Clues, Answers, [])) :-
    set_board(Puzzle),
    size(Rows, Columns),
    ( user:paper(Paper) -> true ; Paper = lines ),
    findall(Figure, ( region_border(Figure) ; clue(Place, Clue), clue_figure(Place, Clue, Figure) ), Clues),
    with_true_sizes(Marks, Shown),
    findall(Figure, ( member(mark(Name, Look, Value), Shown), name_place(Name, Place), mark_figure(Look, Value, Place, Figure)
                    ; size_border(Shown, Figure)
                    ),
            Answers).

region_border(Figure) :-
    once(region(_)),
    (   adjacent(Cell, Next), Figure = side(Cell, Next),
        \+ ( within(region(Number), Cell), within(region(Number), Next) )
    ;   cell(Cell), Figure = fill(Cell),
        \+ within(region(_), Cell)
    ).

clue_figure(Place, Numbers, text(Cell, Text)) :-
    is_list(Numbers), !,
    ( Numbers == [] -> Told = [0] ; Told = Numbers ),
    ( ( Place = top(_) ; Place = left(_) ) -> reverse(Told, Outward) ; Outward = Told ),
    nth1(Distance, Outward, Number),
    shown_at(Place, Distance, Cell),
    pieces_text(Number, Text).
clue_figure(Place, Clue, Figure) :-
    shown_at(Place, 1, Cell),
    (   user:drawn(Clue, Drawn) -> ( is_list(Drawn) -> member(Shape, Drawn) ; Shape = Drawn )
    ;   clue_word(Place, Clue, Word), Shape = text(Word)
    ),
    (   shape_figure(Shape, Cell, Figure) -> true
    ;   trouble("drawn/2 has the shape ~q; use text, fill, circle, square, symbol or split", [Shape])
    ).

shown_at(Row-Column, _, Row-Column).
shown_at(top(Column), Distance, Row-Column) :- Row is 1 - Distance.
shown_at(left(Row), Distance, Row-Column) :- Column is 1 - Distance.
shown_at(bottom(Column), Distance, Row-Column) :- size(Rows, _), Row is Rows + Distance.
shown_at(right(Row), Distance, Row-Column) :- size(_, Columns), Column is Columns + Distance.

shape_figure(text(Pieces), Cell, text(Cell, Text)) :- pieces_text(Pieces, Text).
shape_figure(fill, Cell, fill(Cell)).
shape_figure(circle(Tone), Cell, circle(Cell, Tone)).
shape_figure(square(Tone), Cell, square(Cell, Tone)).
shape_figure(symbol(Symbol), Cell, Figure) :- symbol_figure(Symbol, Cell, Figure).
shape_figure(split(Below, Above), Cell, split(Cell, Left, Right)) :-
    maplist([Number, Text]>>( Number == 0 -> Text = '' ; pieces_text(Number, Text) ), [Below, Above], [Left, Right]).

symbol_figure(Symbol, Cell, Figure) :-
    (   memberchk(Symbol, [star, lamp, tent, tree, cross, point]) -> Figure = symbol(Cell, Symbol)
    ;   pieces_text(Symbol, Text), Figure = text(Cell, Text)
    ).

mark_figure(shade, 1, Cell, fill(Cell)).
mark_figure(symbol(Symbol), 1, Cell, Figure) :- symbol_figure(Symbol, Cell, Figure).
mark_figure(circle, Value, Cell, circle(Cell, Tone)) :- \+ is_given(Cell), nth0(Value, [white, black], Tone).
mark_figure(line, 1, Place, Figure) :- mark_figure(lines(1), 1, Place, Figure).
mark_figure(border, 1, Place, Place).
mark_figure(lines(_), Count, side(First, Second), side(First, Second)) :- Count > 0.
mark_figure(lines(_), Count, link(First, Second), link(First, Second, Count)) :- Count > 0.
mark_figure(outline, 1, Area, side(Cell, Next)) :-
    within(Area, Cell), neighbour(Cell, Next), \+ within(Area, Next).
mark_figure(number(_), Value, Cell, text(Cell, Text)) :- \+ is_given(Cell), pieces_text(Value, Text).
mark_figure(area_size(_), Value, Cell, Figure) :- mark_figure(number(_), Value, Cell, Figure).

size_border(Marks, side(Cell, Next)) :-
    memberchk(mark(_, area_size(_), _), Marks),
    cell_values(Marks, area_size(_), Sizes),
    adjacent(Cell, Next),
    at(Sizes, Cell, First), at(Sizes, Next, Second), First \== Second.

% The cells at which two solutions differ.
differences(Puzzle, First, Second, Cells) :-
    set_board(Puzzle),
    pairs_keys_values(Pairs, First, Second),
    findall(Place, ( member(Mark-Other, Pairs), Mark \== Other, arg(1, Mark, Name), name_place(Name, Place) ), Places),
    place_cells(Places, Cells).

% The cells that show these places, in order.
place_cells(Places, Cells) :-
    findall(Cell,
            (   member(Place, Places),
                ( Place = region(_) -> within(Place, Cell) ; place_cell(Place, Cell) ; shown_at(Place, 1, Cell) )
            ),
            Found),
    sort(Found, Cells).
