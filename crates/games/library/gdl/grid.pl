% GDL says nothing of how a game looks, but most games keep a board as facts like (cell 1 2 x).
:- module(gdl_grid, [find_grid/0]).

:- use_module(library(gdl/compile)).
:- use_module(library(gdl/play)).
:- use_module(library(gdl/relations)).

% grid(Name, Columns, Rows, Blank): the fluents Name/3 are drawn. Rows go from the top, and the piece
% Blank, if there is one, is an empty square.
:- dynamic grid/4.

% The squares must be known to fill a rectangle, from `base` or from the first state.
find_grid :-
    gdl_game:templates(Templates), gdl_game:first_fluents(Fluents),
    member(Template, Templates), nonvar(Template), Template =.. [Name, Column, Row, Piece],
    findall(Column-Row, ( member(Template, Fluents) ; base_fluent(Template) ), Found), sort(Found, Squares),
    pairs_keys_values(Squares, Lefts, Rights), axis(Lefts, Columns), axis(Rights, Upward),
    length(Columns, Width), length(Upward, Height), length(Squares, Count), Count =:= Width * Height,
    !,
    (   member(Piece, [blank, empty, b]), aggregate_all(count, member(Template, Fluents), Blanks), Blanks * 4 > Count
    ->  Blank = [Piece]
    ;   Blank = []
    ),
    reverse(Upward, Rows), assertz(grid(Name, Columns, Rows, Blank)).

base_fluent(Fluent) :- level(base/1, 0), few_constants(base(Fluent), Atoms), member(base(Fluent), Atoms).

% The board's own labels must not mislead, so an axis is 1, 2, 3… or a, b, c…
axis(Values, Axis) :-
    sort(Values, Axis), length(Axis, Length), between(2, 26, Length),
    numlist(1, Length, Numbers),
    sub_atom(abcdefghijklmnopqrstuvwxyz, 0, Length, _, Word), atom_chars(Word, Letters),
    memberchk(Axis, [Numbers, Letters]).

board(Width, Height, checkered) :- grid(_, Columns, Rows, _), length(Columns, Width), length(Rows, Height).

cell(State, Across-Down, Piece) :-
    grid(Name, Columns, Rows, Blank), nth1(Across, Columns, Column), nth1(Down, Rows, Row),
    Fluent =.. [Name, Column, Row, Own],
    findall(Own, ( fluent(State, Fluent), Blank \== [Own] ), [First|Others]),
    maplist(kif_text, [First|Others], Texts), atomic_list_concat(Texts, +, Piece).

% All that the board does not show.
state_caption(State, Text) :-
    grid(Name, Columns, Rows, _), Drawn =.. [Name, Column, Row, _],
    findall(Fact, ( fact(State, Fact), \+ ( Fact = Drawn, memberchk(Column, Columns), memberchk(Row, Rows) ) ), Facts),
    facts_text(Facts, Text).
