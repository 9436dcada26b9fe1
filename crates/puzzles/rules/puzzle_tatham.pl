% The game IDs of Simon Tatham's puzzles, such as `7x7t0:a2b...`: the columns, the rows, settings,
% and after the colon the clues. Most games write a run of empty cells as one letter, `a` to `z`.
:- module(puzzle_tatham, [tatham_sheet/3, tatham_page/3]).

:- use_module(library(puzzle_address_data)).

%!  tatham_sheet(+Formats, +Codes, -Sheet) is det.
%
%   Codes are an ID, or the address of a game's page with the ID after `#`.
tatham_sheet(Formats, Codes, sheet(Rows, Columns, none, Clues, [])) :-
    (   memberchk(tatham(_, _), Formats)
    ->  true
    ;   refuse("this looks like a game ID of Tatham's puzzles, and the genre reads none", [])
    ),
    game(Formats, Codes, Game, Encoding, Id),
    (   phrase(( size(Rows, Columns), settings(Settings), [Mark] ), Id, Data),
        memberchk(Mark, `:#`)
    ->  true
    ;   shown(Id, Text),
        refuse("~w is not a game ID, which starts with a size and a colon, as in `7x7:`", [Text])
    ),
    (   Mark == 0'#
    ->  refuse("this is a random seed, which only Tatham's program can turn into a puzzle: \c
                copy the game ID, which has `:` in place of `#`", [])
    ;   true
    ),
    checked_size(Rows, Columns),
    maplist(checked_setting(Game), Settings),
    phrase(( foldl(part(Rows-Columns), Encoding, Parts), ended ), Data),
    append(Parts, Clues).

% Codes are the address of Game's page, with Escaped after its `#`.
tatham_page(Codes, Game, Escaped) :-
    split_at(0'#, Codes, Page, Escaped),
    split_string(Page, "/", "", Folders),
    last(Folders, File),
    string_concat(Name, ".html", File),
    atom_string(Game, Name).

game(Formats, Codes, Game, Encoding, Id) :-
    tatham_page(Codes, Game, Escaped),
    !,
    unescaped(`:#,/`, Escaped, Id),
    (   memberchk(tatham(Game, Encoding), Formats)
    ->  true
    ;   memberchk(tatham(Own, _), Formats),
        atom_codes(Game, Other),
        shown(Other, Text),
        refuse("this is an address of Tatham's ~w, and the genre is his `~w`", [Text, Own])
    ).
game(Formats, Id, Game, Encoding, Id) :- memberchk(tatham(Game, Encoding), Formats).

size(Rows, Columns) --> decimal(Columns), ( "x" -> decimal(Rows) ; { Rows = Columns } ).

settings([Letter-Value|Settings]) -->
    [Code],
    { code_type(Code, alpha) },
    !,
    { char_code(Letter, Code) },
    (   decimal(Value) -> ( ".", decimal(_) -> [] ; [] )
    ;   { Letter == d }, digit(36, Value) -> []
    ;   { Value = none }
    ),
    settings(Settings).
settings([]) --> [].

checked_setting(Game, Letter-Value) :-
    (   rule_setting(Game, Letter, Usual, Change)
    ->  (   Value == Usual
        ->  true
        ;   ( Value == none -> Shown = '' ; Shown = Value ),
            refuse("the setting `~w~w` ~w", [Letter, Shown, Change])
        )
    ;   ( Letter == d ; making_settings(Game, Letters), memberchk(Letter, Letters) )
    ->  true
    ;   refuse("Tatham's `~w` has no setting `~w`, so this is an ID of another game", [Game, Letter])
    ).

% The settings that change a game's rules, each with the value that does not.
rule_setting(loopy, t, 0, 'is for a grid that is not of squares, and only `t0` can be read').
rule_setting(bridges, m, 2, 'changes the most bridges between two islands, which must be 2').
rule_setting(bridges, 'L', absent, 'forbids loops of bridges, which the usual rules allow').

% Those that only say how the puzzle was made, as `d` does in every game.
making_settings(pearl, [n]).
making_settings(bridges, [i, e]).
making_settings(lightup, [b, s, r]).
making_settings(rect, [e, a]).

part(Size, Part, Clues) -->
    (   { cell_token(Part, Token) }
    ->  { cells(Size, Cells) },
        filled(Token, Cells, Clues)
    ;   other_part(Part, Size, Clues)
    ->  []
    ;   { refuse("the genre's tatham/2 has the unknown encoding ~q", [Part]) }
    ).

cell_token(characters(Meanings), character(Meanings)).
cell_token(numbers, whole_number).
cell_token(full_grid, wide_digit).

other_part(gaps(Words), Size, Clues) -->
    % The last gap ends in a mark beyond the grid.
    { cells(Size, Cells), first_word(Words, Word), last(Cells, Last) },
    gaps(Word, Cells, Last, Clues).
other_part(margin_numbers(Sides), Size, Clues) -->
    { margins(Size, Sides, Places) },
    filled(after_comma, Places, Clues).
other_part(margin_lists, Size, [First-Word|Clues]) -->
    { margins(Size, [top, left], [First|Places]) },
    list(Word),
    filled(after_slash, Places, Clues),
    (   ","
    ->  { refuse("the ID gives some squares after its `,`, and the genre has only the lists", []) }
    ;   []
    ).

run(Slots) --> digit(36, Digit), { Digit >= 10, Count is Digit - 9, blanks(Count, Slots) }.

character(_, Slots) --> run(Slots).
character(Meanings, [Slot]) -->
    [Code],
    { member(Meaning, Meanings), meant(Meaning, Code, Slot) }.

meant(Low-High, Code, word(Word)) :-
    (   between(0'0, 0'9, Code) -> Number is Code - 0'0
    ;   between(0'A, 0'Z, Code) -> Number is Code - 0'A + 10
    ),
    between(Low, High, Number),
    number_word(Number, Word).
meant(Character=Words, Code, word(Word)) :- atom_codes(Character, [Code]), first_word(Words, Word).

whole_number(Slots) --> run(Slots).
whole_number([word(Word)]) --> decimal(Number), ( "_" -> [] ; [] ), { number_word(Number, Word) }.

wide_digit([word(Word)]) --> digit(62, Number), { Number > 0, number_word(Number, Word) }.

gaps(Word, Cells0, Last, Clues0) -->
    (   gap(Count, Ending)
    ->  { length(Gap, Count) },
        (   { append(Gap, Cells1, Cells0) }
        ->  (   { Ending == open } -> gaps(Word, Cells1, Last, Clues0)
            ;   { Cells1 = [Cell|Cells] }
            ->  { Clues0 = [Cell-Word|Clues] },
                gaps(Word, Cells, Last, Clues)
            ;   { Clues0 = [] }
            )
        ;   { place_name(Last, Name),
              refuse("the data is too long for the size: it goes on after ~w", [Name]) }
        )
    ;   { Cells0 = [Next|_] -> true ; Next = Last },
        refuse_at(Next)
    ).

gap(0, marked) --> "_".
gap(25, open) --> "z".
gap(Count, marked) --> digit(35, Digit), { Digit >= 10, Count is Digit - 9 }.

after_comma([word(Word)]) --> ",", decimal(Number), { number_word(Number, Word) }.

after_slash([word(Word)]) --> "/", list(Word).

list(Word) -->
    (   decimal(First)
    ->  rest_of_list(Rest), { atomic_list_concat([First|Rest], ' ', Word) }
    ;   { Word = '0' }
    ).

rest_of_list([Number|Numbers]) --> ".", decimal(Number), !, rest_of_list(Numbers).
rest_of_list([]) --> [].
