% What a genre declares of its clues, its regions and its size, and whether that makes sense.
:- module(puzzle_kinds,
          [ check_declarations/0, empty_board/4, kind/3, kind_at/4, is_given/1, pattern_clue/3, untold_number/4,
            small_size/2, trouble/2
          ]).

:- use_module(library(clpfd), [op(_, _, _)]).
:- use_module(library(puzzle_grid)).

% What is wrong with a genre or a puzzle reaches its author in these words alone.
trouble(Format, Arguments) :- format(atom(Message), Format, Arguments), throw(puzzle_error(Message)).

check_declarations :- ( fault(Format, Arguments) -> trouble(Format, Arguments) ; true ).

fault("a genre starts with `:- use_module(library(puzzle)).`", []) :- \+ current_module(puzzle).
fault("the genre has no rule of the form `Sentence means Constraint`", []) :- \+ clause(user:means(_, _), _).
fault("the genre has no answer/2", []) :- \+ clause(user:answer(_, _), _).
fault("the genre has no clue_kind/2 or region_kind/1", []) :- \+ kind(_, _, _), \+ user:region_kind(_).
fault("clue_kind has the place ~q; use cell, region, top, bottom, left or right", [Where]) :-
    kind(Where, _, _), \+ memberchk(Where, [cell, region, top, bottom, left, right]).
fault("clue_kind has the pattern ~q; write a range of numbers as in 0..4 or 1..sup", [Pattern]) :-
    kind(_, Pattern, _), ( \+ ground(Pattern) ; sub_term(Part, Pattern), ( Part = _-_ ; Part = _.._, \+ is_range(Part) ) ).
fault("a clue in a margin is a number or a list of them, and not ~q", [Pattern]) :-
    kind(Where, Pattern, _), \+ memberchk(Where, [cell, region]), \+ pattern_clue(Pattern, _, [_]).
fault("clue_kind has the option ~q; use a list of share(0 to 1), choose(Low..High), required, kept, \c
       dropped(Plain), never_made, given or in_solution", [Option]) :-
    kind(_, _, Options), ( is_list(Options) -> member(Option, Options), \+ is_option(Option) ; Option = Options ).
fault("clue_kind is for a region, but there is no region_kind/1", []) :- kind(region, _, _), \+ user:region_kind(_).
fault("region_kind has ~q; use any, rectangles, sizes(Low..High), or a number of regions", [Kind]) :-
    user:region_kind(Kind),
    \+ ( memberchk(Kind, [any, rectangles]) ; Kind = sizes(Range), is_range(Range) ; integer(Kind), Kind > 0 ).
fault("paper has ~q; use lines, dashes, dots or plain", [Style]) :-
    user:paper(Style), \+ memberchk(Style, [lines, dashes, dots, plain]).

is_range(Low..High) :- integer(Low), Low >= 0, ( High == sup -> true ; integer(High), High >= Low ).

is_option(share(Part)) :- number(Part), Part >= 0, Part =< 1.
is_option(choose(Range)) :- is_range(Range).
is_option(dropped(_)).
is_option(Option) :- memberchk(Option, [required, kept, never_made, given, in_solution]).

% Puts an empty grid on the board. Setting is the one that was told, or else the usual one.
empty_board(Rows, Columns, Told, Setting) :-
    set_board(puzzle(Rows, Columns, none, [], [])),
    (   clause(user:valid_size(_, _), _), \+ user:valid_size(Rows, Columns)
    ->  trouble("the genre has no puzzles of ~d rows and ~d columns", [Rows, Columns])
    ;   Told == none, user:setting_kind(_, Usual) -> Setting = some(Usual)
    ;   Setting = Told
    ).

% Fails if the genre has no size from 4x4 to 10x10.
small_size(Rows, Columns) :-
    member(Rows, [6, 7, 8, 9, 10, 5, 4]), member(Columns, [Rows, 6, 7, 8, 9, 10, 5, 4]),
    ( clause(user:valid_size(_, _), _) -> user:valid_size(Rows, Columns) ; true ),
    !.

kind(Where, Pattern, []) :- user:clue_kind(Where, Pattern).
kind(Where, Pattern, Options) :- user:clue_kind(Where, Pattern, Options).

% pattern_clue(+Pattern, -Clue, -Numbers): Clue has a variable for each range or list in Pattern, and
% Numbers are Variable-Range.
pattern_clue(Pattern, Clue, Numbers) :- phrase(pattern_clue(Pattern, Clue), Numbers).

pattern_clue(Pattern, Number) --> { Pattern = _.._ ; Pattern = list(_) }, !, [Number-Pattern].
pattern_clue(Pattern, Clue) -->
    { Pattern =.. [Name|Patterns] }, foldl(pattern_clue, Patterns, Parts), { Clue =.. [Name|Parts] }.

% What stands for the Index'th number of the clue at Place while it is not known.
untold_number(Place, Index, Least..Most, untold(Place, Index, Least, Greatest)) :-
    ( Most == sup -> size(Rows, Columns), Greatest is max(Least, Rows * Columns) ; Greatest = Most ).
untold_number(Place, Index, list(_), untold(Place, Index)).

% The kind of a clue that is at Place.
kind_at(Place, Clue, Pattern, Options) :-
    ( Place = _-_ -> member(Where, [cell, region]) ; functor(Place, Where, _) ),
    kind(Where, Pattern, Options),
    pattern_clue(Pattern, Clue, _),
    !.

% Its clue is its answer, which therefore goes without saying.
is_given(Cell) :-
    clue(Cell, Clue), \+ ( sub_term(Part, Clue), subsumes_term(untold(_, _, _, _), Part) ),
    kind_at(Cell, Clue, _, Options), memberchk(given, Options).
