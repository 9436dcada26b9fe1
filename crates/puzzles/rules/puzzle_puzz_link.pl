% The addresses of puzz.link and the other sites that run pzpr: `...?NAME/FLAGS/COLUMNS/ROWS/DATA`.
%
% This file has the frame of an address, and which places each part of an encoding fills. How a
% part spells them is in puzzle_puzz_link_tokens, and regions are in puzzle_puzz_link_regions.
:- module(puzzle_puzz_link, [puzz_link_sheet/3, sheet_puzz_link/4, puzz_link_name/2]).

:- use_module(library(puzzle_address_data)).
:- use_module(library(puzzle_puzz_link_regions)).
:- use_module(library(puzzle_puzz_link_sums)).
:- use_module(library(puzzle_puzz_link_tokens)).

%!  puzz_link_sheet(+Formats, +Query, -Sheet) is det.
%
%   Query is the codes after an address's `?`. The clues of Sheet are in no order.
puzz_link_sheet(Formats, Query, sheet(Rows, Columns, Parameter, Clues, Regions)) :-
    fields(Query, [Named|Fields0]),
    encoding(Formats, Named, Name, Encoding),
    without_flags(Name, Fields0, Fields),
    (   Fields = [Across, Down|Rest], whole(Across, Width), whole(Down, Height)
    ->  true
    ;   refuse("the address has no size after the genre's name, as in `/10/10/`", [])
    ),
    frame(Encoding, Frame),
    Rows is Height + Frame,
    Columns is Width + Frame,
    checked_size(Height, Width),
    checked_size(Rows, Columns),
    atomic_list_concat(Rest, /, Joined),
    atom_codes(Joined, Data),
    Puzzle = puzzle(Rows-Columns, Parameter, Regions),
    phrase(( foldl(read_part(Puzzle), Encoding, Parts), ended ), Data),
    append(Parts, Clues),
    ( Parameter = none -> true ; true ),
    ( Regions = [] -> true ; true ).

% Options such as `type=player&` come before the puzzle, and sites add their own after it.
fields(Query, Fields) :-
    unescaped(`/+=:.-`, Query, Plain),
    split_string(Plain, "&#", "", Options),
    ( member(Path, Options), sub_string(Path, _, _, _, "/") -> true ; Options = [Path|_] ),
    split_string(Path, "", "/", [Trimmed]),
    split_string(Trimmed, "/", "", Fields).

whole(Field, Number) :- string_codes(Field, Codes), phrase(decimal(Number), Codes).

puzz_link_name(Query, Name) :- fields(Query, [Named|_]), without_mode(Named, Name).

without_mode(Named, Name) :-
    once(( member(Mode, ["_edit", "_play", ""]), string_concat(Bare, Mode, Named) )),
    atom_string(Name, Bare).

encoding(Formats, Named, Name, Encoding) :-
    without_mode(Named, Name),
    atom_codes(Name, Codes),
    shown(Codes, Text),
    (   member(puzz_link(Names, Encoding), Formats), memberchk(Name, Names)
    ->  true
    ;   sub_atom(Name, 0, _, _, pzprv)
    ->  refuse("this address holds a saved game: export the puzzle's own address", [])
    ;   memberchk(puzz_link([Own|_], _), Formats)
    ->  refuse("this is an address of ~w, and the genre is `~w` there", [Text, Own])
    ;   refuse("this is a puzz.link address of ~w, and the genre reads none", [Text])
    ).

% The flag `b` only shades the clues' cells, except in Aqre. Every other flag adds a rule.
without_flags(Name, [Field|Fields], Rest) :-
    string_codes(Field, [First|Codes]),
    \+ code_type(First, digit),
    !,
    (   Field == "b", Name \== aqre
    ->  Rest = Fields
    ;   shown([First|Codes], Text),
        refuse("the flag ~w in the address asks for a variant with other rules", [Text])
    ).
without_flags(_, Fields, Fields).

% Kakuro's first row and column do not count in its address's size.
frame(Encoding, Frame) :- ( memberchk(sums(_), Encoding) -> Frame = 1 ; Frame = 0 ).

% The parts that are a token for each place or run of places.
tokens(numbers, Size, hexadecimal, Cells) :- cells(Size, Cells).
tokens(small_numbers(Untold), Size, small(Untold), Cells) :- cells(Size, Cells).
tokens(full_grid, Size, wide, Cells) :- cells(Size, Cells).
tokens(circles(White, Black), Size, circles(White, Black), Cells) :- cells(Size, Cells).
tokens(arrows(Up, Down, Left, Right, Plain), Size, arrows([Up, Down, Left, Right], Plain), Cells) :-
    cells(Size, Cells).
tokens(marks(Words), Size, marks(Words), Cells) :- cells(Size, Cells).
tokens(margin_numbers(Sides), Size, hexadecimal, Places) :- margins(Size, Sides, Places).

read_part(Puzzle, Part, Clues) -->
    { Puzzle = puzzle(Size, _, _) },
    (   { tokens(Part, Size, Spelling, Places) }
    ->  filled(token(Spelling), Places, Clues)
    ;   read_other(Part, Puzzle, Clues)
    ->  []
    ;   { refuse("the genre's puzz_link/2 has the unknown or misplaced encoding ~q", [Part]) }
    ).

read_other(optional(Part), Puzzle, Clues) -->
    ( \+ [_] -> { Clues = [] } ; read_part(Puzzle, Part, Clues) ).
read_other(parameter, puzzle(_, some(Number), _), []) -->
    ( decimal(Number), ( "/" ; \+ [_] ) -> [] ; refuse_at(parameter) ).
read_other(borders, puzzle(Size, _, Regions), []) --> read_regions(Size, Regions).
read_other(no_borders, puzzle(Size, _, _), []) --> ( \+ [_] -> [] ; read_no_borders(Size) ).
read_other(region_numbers, puzzle(Size, _, Regions), Clues) -->
    { nonvar(Regions), region_places(Size, Regions, Places) },
    filled(token(hexadecimal), Places, Found),
    { findall(cell(Cell)-Word, member(region(Cell)-Word, Found), Clues) }.
read_other(margin_lists, puzzle(Size, _, _), Clues) -->
    { list_lengths(Size, Lengths),
      findall(Place, ( member(Place-Length, Lengths), between(1, Length, _) ), Places)
    },
    filled(token(hexadecimal), Places, Found),
    { group_pairs_by_key(Found, Groups),
      list_to_assoc(Groups, Lists),
      maplist(list_clue(Lists), Lengths, Clues)
    }.
read_other(sums(Block), puzzle(Size, _, _), Clues) --> read_sums(Block, Size, Clues).

% Each list has room for as many numbers as could fit its line, and is written from the grid out.
list_lengths(Rows-Columns, Lengths) :-
    findall(Place-Length,
            (   member(Side-Along, [top-Rows, left-Columns]),
                Length is (Along + 1) // 2,
                margin(Rows-Columns, Side, Places),
                member(Place, Places)
            ),
            Lengths).

list_clue(Lists, Place-_, Place-Word) :-
    (   get_assoc(Place, Lists, Outward), exclude(==('0'), Outward, [Last|Others])
    ->  reverse([Last|Others], Numbers),
        atomic_list_concat(Numbers, ' ', Word)
    ;   Word = '0'
    ).

%!  sheet_puzz_link(+Name, +Encoding, +Sheet, -Address) is semidet.
%
%   Each part takes the things that it writes out of the sheet, and nothing may be left.
sheet_puzz_link(Name, Encoding, sheet(Rows, Columns, Parameter, Clues, Regions), Address) :-
    ( memberchk(borders, Encoding) -> true ; Regions == [] ),
    ( memberchk(parameter, Encoding) -> true ; Parameter == none ),
    list_to_assoc(Clues, Words),
    Puzzle = puzzle(Rows-Columns, Parameter, Regions),
    phrase(foldl(write_part(Puzzle, Words), Encoding, Parts), Data),
    append(Parts, Places),
    sort(Places, Written),
    assoc_to_keys(Words, Given),
    ord_subset(Given, Written),
    frame(Encoding, Frame),
    Height is Rows - Frame,
    Width is Columns - Frame,
    min(Height, Width) > 0,
    format(atom(Address), "https://puzz.link/p?~w/~d/~d/~s", [Name, Width, Height, Data]).

write_part(Puzzle, Words, Part, Places) -->
    { Puzzle = puzzle(Size, _, _) },
    (   { tokens(Part, Size, Spelling, Places) }
    ->  { maplist(slot(Words), Places, Slots) },
        spelled(Spelling, Slots)
    ;   write_other(Part, Puzzle, Words, Places)
    ).

slot(Words, Place, Slot) :- ( get_assoc(Place, Words, Word) -> Slot = word(Word) ; Slot = blank ).

write_other(optional(Part), Puzzle, Words, Places) -->
    { phrase(write_part(Puzzle, Words, Part, Places), Codes) },
    ( { member(Place, Places), get_assoc(Place, Words, _) } -> codes(Codes) ; [] ).
write_other(parameter, puzzle(_, some(Number), _), _, []) --> numeral(10, Number), "/".
write_other(borders, puzzle(Size, _, Regions), _, []) --> write_regions(Size, Regions).
write_other(no_borders, _, _, []) --> [].
write_other(region_numbers, puzzle(Size, _, Regions), Words, Cells) -->
    { cells(Size, Cells),
      maplist(slot(Words), Cells, Slots),
      region_slots(Regions, Slots, Numbers)
    },
    spelled(hexadecimal, Numbers).
write_other(margin_lists, puzzle(Size, _, _), Words, Places) -->
    { list_lengths(Size, Lengths),
      pairs_keys(Lengths, Places),
      maplist(list_slots(Words), Lengths, Lists),
      append(Lists, Slots)
    },
    spelled(hexadecimal, Slots).
write_other(sums(Block), puzzle(Size, _, _), Words, Cells) -->
    { cells(Size, Cells) },
    write_sums(Block, Size, Words).

list_slots(Words, Place-Length, Slots) :-
    get_assoc(Place, Words, List),
    split_string(List, " ", "", Texts),
    findall(word(Word), ( member(Text, Texts), Text \== "0", atom_string(Word, Text) ), Inward),
    reverse(Inward, Outward),
    length(Slots, Length),
    append(Outward, Padding, Slots),
    maplist(=(blank), Padding).
