% What a player can mark and a setter can write, as it follows from a genre's declarations.
%
% A page knows an answer by a key Kind-Ends. Kind is an atom for its name and its sort of place, and Ends
% are [Row, Column, Row, Column]: a cell twice, the cells of a side or a link, or an area's corners.
% A player's marks come as mark(Kind, Ends, Value).
:- module(puzzle_marks, [surface/2, marked_model/5, is_asked/2, answer_key/2, player_mark/2, ends_place/2]).

:- use_module(library(clpfd)).
:- use_module(library(puzzle_figures)).
:- use_module(library(puzzle_grid)).
:- use_module(library(puzzle_kinds)).
:- use_module(library(puzzle_model)).
:- use_module(library(puzzle_text)).
:- use_module(library(puzzle_words)).

place_ends(Row-Column, cell, [Row, Column, Row, Column]).
place_ends(side(Top-Left, Bottom-Right), side, [Top, Left, Bottom, Right]).
place_ends(link(Top-Left, Bottom-Right), link, [Top, Left, Bottom, Right]).
place_ends(area(Top-Left, Bottom-Right), area, [Top, Left, Bottom, Right]).

ends_place([Top, Left, Bottom, Right], Place) :-
    ( Top-Left == Bottom-Right -> Place = Top-Left ; Place = area(Top-Left, Bottom-Right) ).

% answer_key(+Name, -Key)
answer_key(Name, Kind-Ends) :-
    (   compound(Name), Name =.. Parts, append(Stem, [Place], Parts), place_ends(Place, Sort, Ends)
    ->  format(atom(Kind), "~w~q", [Sort, Stem])
    ;   trouble("the last argument of the answer ~p is not a cell, a side, a link or an area", [Name])
    ).

% player_mark(+Mark, -PlayerMark)
player_mark(mark(Name, _, Value), mark(Kind, Ends, Value)) :- answer_key(Name, Kind-Ends).

% The player has to find this answer. A given is printed already, and so is the frame.
is_asked(Name, Look) :-
    name_place(Name, Place),
    (   Look == border, Place = side(First, Second) -> cell(First), cell(Second)
    ;   is_given(Place) -> \+ is_written(Look), user:answer(Other, Shown), name_place(Other, Place), is_written(Shown), !
    ;   true
    ).

is_written(Look) :- memberchk(Look, [number(_), area_size(_), circle]).

% marked_model(+Puzzle, +Marks, -Model, -Sentences, -Entries): Entries has Mark-Answer for each of Marks
% that says something, where Answer is the model's mark/3, or `none` if the genre has no answer there.
marked_model(Puzzle, Marks, Model, Sentences, Entries) :-
    aggregate_all(max(Value), ( Value = 9 ; member(mark(_, _, Value), Marks) ), Apart),
    b_setval(puzzle_sizes_apart, Apart),
    model(Puzzle, Model, Sentences),
    arg(1, Model, Answers),
    map_list_to_pairs([mark(Name, _, _), Key]>>answer_key(Name, Key), Answers, Pairs),
    list_to_assoc(Pairs, ByKey),
    convlist(entry(ByKey), Marks, Entries).

entry(ByKey, Mark, Mark-Answer) :-
    Mark = mark(Kind, Ends, Value),
    ( get_assoc(Kind-Ends, ByKey, Answer) -> true ; Value =\= 0, Answer = none ).

% The Surface of the Rust side.
surface(Puzzle, surface(Kinds, Spellings, Rules)) :-
    model(Puzzle, model(Answers, _, _)),
    findall(Kind-slot(Name, Look, Ends, Low, High),
            (   member(mark(Name, Look, Value), Answers), is_asked(Name, Look),
                answer_key(Name, Kind-Ends), fd_inf(Value, Low), fd_sup(Value, High)
            ),
            Pairs),
    pairs_keys(Pairs, Keys), list_to_set(Keys, Names),
    maplist(answer_kind(Pairs), Names, Kinds),
    spellings(Spellings),
    findall(Text, rule_text(Text), Texts), list_to_set(Texts, Rules).

answer_kind(Pairs, Kind, answer_kind(Kind, Noun, Style, Sort, Low, High, Places, Stamps)) :-
    findall(Slot, member(Kind-Slot, Pairs), Slots),
    Slots = [slot(Name, Look, _, _, _)|_],
    noun(Name, Noun), functor(Look, Style, _),
    name_place(Name, Place), place_ends(Place, Sort, _),
    aggregate_all(min(Least), member(slot(_, _, _, Least, _), Slots), Low),
    (   Style == area_size -> size(Rows, Columns), High is Rows * Columns
    ;   aggregate_all(max(Most), member(slot(_, _, _, _, Most), Slots), High)
    ),
    % A list of the areas that are possible would be long, and would do some of the solving.
    findall(Ends, ( Sort \== area, member(slot(_, _, Ends, _, _), Slots) ), Places),
    findall(Stamp, stamp(Look, Sort, Low, High, Places, Stamp), Stamps).

% How a value is drawn with its first cell at 0-0. One number stands for all that are as long.
stamp(Look, Sort, Low, High, Places, stamp(Down, Across, Value, Figures)) :-
    setof(Rows/Columns, span(Places, Rows, Columns), Spans), member(Down/Across, Spans),
    once(place_ends(Place, Sort, [0, 0, Down, Across])),
    (   ( Look = number(_) ; Look = area_size(_) )
    ->  maplist(atom_length, [Low, High], Lengths), max_list(Lengths, Longest),
        between(1, Longest, Length), Value is 10 ^ (Length - 1)
    ;   between(Low, High, Value)
    ),
    findall(Figure, mark_figure(Look, Value, Place, Figure), Figures).

span(Places, Rows, Columns) :-
    member([Top, Left, Bottom, Right], Places), Rows is Bottom - Top, Columns is Right - Left.

% Each way to type a clue. The first for a clue in a cell has its figures at 0-0, with `?` for each number.
spellings(Spellings) :-
    findall(Form, form(Form), Forms),
    findall(spelling(Zone, Parts, Ranges, HasList, IsUsual, Figures),
            (   append(Earlier, [form(Zone, Clue, Numbers, Pieces)|_], Forms),
                ( member(form(Zone, Other, _, _), Earlier), Other =@= Clue -> IsUsual = false ; IsUsual = true ),
                maplist([Piece, Part]>>( var(Piece) -> Part = none ; pieces_text(Piece, Text), Part = some(Text) ), Pieces, Parts),
                findall(Range, ( member(Piece, Pieces), member(Number-Pattern, Numbers), Number == Piece, bounds(Pattern, Range) ), Ranges),
                ( memberchk(_-list(_), Numbers) -> HasList = true ; HasList = false ),
                term_variables(Clue, Open), maplist(=(untold(0-0, 1, 0, 0)), Open),
                findall(Figure, ( Zone == cell, IsUsual == true, clue_figure(0-0, Clue, Figure) ), Figures)
            ),
            Spellings).

bounds(list(Range), Bounds) :- bounds(Range, Bounds).
bounds(Least..Most, [Least, Limit]) :- ( Most == sup -> greatest_number(Limit) ; Limit = Most ).

% Each rule's sentence at the first place where it applies, or with gaps if there is none.
rule_text(Text) :-
    clause(user:means(Sentence, _), Body),
    ( user:Body -> true ; term_variables(Sentence, Gaps), maplist(=('…'), Gaps) ),
    sentence_text(Sentence, Text).
