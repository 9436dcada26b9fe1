% The words that clues are written with: from a sheet to a puzzle, and back.
%
% A sheet is sheet(Rows, Columns, Setting, Words, Regions), where Words are Place-Atom, and a cell's
% place is cell(Cell).
:- module(puzzle_text,
          [ layout/1, form/1, form_puzzle/2, puzzle_sheet/2, puzzle_address/2, is_own_address/1, pieces_text/2,
            clue_word/3, greatest_number/1
          ]).

:- use_module(library(clpfd), [op(_, _, _)]).
:- use_module(library(puzzle_grid)).
:- use_module(library(puzzle_kinds)).

greatest_number(1_000_000).

% A clue of this form, in a cell or a margin, is written as Pieces, among which are its numbers.
form(form(Zone, Clue, Numbers, Pieces)) :-
    kind(Where, Pattern, _),
    ( Where == region -> Zone = cell ; Zone = Where ),
    pattern_clue(Pattern, Clue, Numbers),
    (   nonvar(Clue), \+ \+ user:written(Clue, _) -> user:written(Clue, Written), flatten([Written], Pieces)
    ;   Numbers = [Number-_] -> Pieces = [Number]
    ;   atomic(Clue) -> Pieces = [Clue]
    ;   trouble("the genre has no written/2 for its clue ~q", [Pattern])
    ).

% The Layout of the Rust side. What a genre declares may depend on the size, so this assumes one.
layout(layout(Setting, Margins, Words, Blank, HasRegions)) :-
    set_board(puzzle(10, 10, none, [], [])),
    check_declarations,
    ( user:setting_kind(Name, _) -> Setting = some(Name) ; Setting = none ),
    findall(margin(Border, HasLists),
            (   member(Border, [top, bottom, left, right]), once(kind(Border, Pattern, _)),
                ( Pattern = list(_) -> HasLists = true ; HasLists = false )
            ),
            Margins),
    findall(Word, ( form(form(cell, _, _, Pieces)), maplist(piece, Pieces, Word) ), All),
    list_to_set(All, Words),
    ( user:written(blank, Word) -> pieces_text(Word, Blank) ; Blank = (-) ),
    ( user:region_kind(_) -> HasRegions = true ; HasRegions = false ).

piece(Piece, Kind) :- ( var(Piece) -> Kind = number ; pieces_text(Piece, Text), Kind = text(Text) ).

form_puzzle(address(Address), Puzzle) :-
    address_formats(Formats),
    puzzle_addresses:address_sheet(Formats, Address, Sheet),
    form_puzzle(sheet(Sheet), Puzzle).
form_puzzle(sheet(sheet(Rows, Columns, Told, Words, Regions)), puzzle(Rows, Columns, Setting, Clues, Regions)) :-
    empty_board(Rows, Columns, Told, Setting),
    findall(Form, form(Form), Forms),
    findall(Place-Clue, ( member(Spot-Word, Words), word_clue(Forms, Spot, Word, Place, Clue) ), Found),
    % The order of the rules can change a grade, so it must be as the generator had it.
    keysort(Found, Clues).

is_own_address(Address) :- address_formats(Formats), puzzle_addresses:names_format(Formats, Address).

address_formats(Formats) :-
    use_module(library(puzzle_addresses), []),
    findall(Format, ( member(Format, [puzz_link(_, _), tatham(_, _)]), user:Format ), Formats).

word_clue(Forms, Spot, Word, Place, Clue) :-
    ( Spot = cell(Place) -> Zone = cell ; Place = Spot, functor(Spot, Zone, _) ),
    atom_codes(Word, Codes),
    (   member(form(Zone, Clue, Numbers, Pieces), Forms),
        phrase(spelling(Pieces, Numbers, Place), Codes)
    ->  true
    ;   findall(Text, ( member(form(Zone, _, Numbers, Pieces), Forms), form_text(Numbers, Pieces, Text) ), Texts),
        atomic_list_concat(Texts, ', ', Choices),
        place_words(Place, Where),
        trouble("~w: `~w` is not a clue of this genre, which has ~w", [Where, Word, Choices])
    ).

spelling([], _, _) --> [].
spelling([Piece|Pieces], Numbers, Place) -->
    (   { nonvar(Piece) } -> { atom_codes(Piece, Codes) }, codes(Codes)
    ;   { nth1(Index, Numbers, Number-Range), Number == Piece }
    ->  ( "?" -> { untold_number(Place, Index, Range, Piece) } ; value(Range, Piece) )
    ),
    spelling(Pieces, Numbers, Place).

codes([]) --> [].
codes([Code|Codes]) --> [Code], codes(Codes).

value(list(_), []) --> "0".
value(list(Range), [Number|Numbers]) -->
    value(Range, Number), ( " " -> value(list(Range), Numbers), { Numbers \== [] } ; { Numbers = [] } ).
value(Least..Most, Number) -->
    digit(First), digits(First, Number),
    { Number >= Least, ( Most == sup -> greatest_number(Limit) ; Limit = Most ), Number =< Limit }.

digits(Before, Number) --> ( digit(Digit) -> { More is 10 * Before + Digit }, digits(More, Number) ; { Number = Before } ).

digit(Digit) --> [Code], { Code >= 0'0, Code =< 0'9, Digit is Code - 0'0 }.

form_text(Numbers, Pieces, Text) :-
    maplist(range_text, Numbers),
    atomic_list_concat(Pieces, Text).

range_text(Text-list(Range)) :- range_text(Each-Range), format(atom(Text), "lists of ~w", [Each]).
range_text(Text-(Least..Most)) :-
    ( Most == sup -> greatest_number(Limit) ; Limit = Most ), format(atom(Text), "~d-~d", [Least, Limit]).

place_words(Row-Column, Text) :- format(atom(Text), "row ~d, column ~d", [Row, Column]).
place_words(top(Column), Text) :- format(atom(Text), "above column ~d", [Column]).
place_words(bottom(Column), Text) :- format(atom(Text), "below column ~d", [Column]).
place_words(left(Row), Text) :- format(atom(Text), "left of row ~d", [Row]).
place_words(right(Row), Text) :- format(atom(Text), "right of row ~d", [Row]).

puzzle_sheet(puzzle(Rows, Columns, Setting, Clues, Regions), sheet(Rows, Columns, Setting, Words, Regions)) :-
    set_board(puzzle(Rows, Columns, Setting, [], [])),
    findall(Form, form(Form), Forms),
    findall(Spot-Word,
            (   member(Zone, [top, bottom, left, right, cell]), member(Place-Clue, Clues),
                ( Place = _-_ -> Spot = cell(Place) ; Spot = Place ), functor(Spot, Zone, _),
                once(( member(form(Zone, Clue, _, Pieces), Forms), pieces_text(Pieces, Word) ))
            ),
            Words).

% The word for a clue at a place of the current puzzle.
clue_word(Place, Clue, Word) :-
    ( Place = _-_ -> Zone = cell ; functor(Place, Zone, _) ),
    once(form(form(Zone, Clue, _, Pieces))),
    pieces_text(Pieces, Word).

pieces_text(Pieces, Text) :-
    ( is_list(Pieces) -> maplist(piece_text, Pieces, Texts) ; piece_text(Pieces, Only), Texts = [Only] ),
    atomic_list_concat(Texts, Text).

piece_text([], Text) => Text = 0.
piece_text([First|Rest], Text) => maplist(piece_text, [First|Rest], Texts), atomic_list_concat(Texts, ' ', Text).
piece_text(Piece, Text), compound(Piece) => Text = (?).
piece_text(Piece, Text) => Text = Piece.

% Fails if puzz.link cannot show the puzzle.
puzzle_address(Puzzle, Address) :-
    user:puzz_link(_, _),
    puzzle_sheet(Puzzle, Sheet),
    address_formats(Formats),
    puzzle_addresses:sheet_address(Formats, Sheet, Address),
    !.
