% Text as lines, and templates for it.
:- module(strings,
          [ dedent_lines/3, indent_lines/3, indent_lines/4, interpolate_string/4, string/4,
            string_lines/2
          ]).

:- meta_predicate indent_lines(1, +, +, -), interpolate_string(:, -, +, +).

:- quasi_quotation_syntax(string).

%!  string_lines(?String, ?Lines) is det.
%
%   Lines are the strings between the newlines of String. A newline at the end starts no line.
%
%       ?- string_lines("a\nb\n", Lines).
%          Lines = ["a","b"].
string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        append(Lines, [""], Fields),
        atomics_to_string(Fields, "\n", String)
    ;   split_string(String, "\n", "", Fields),
        ( append(Lines, [""], Fields) -> true ; Lines = Fields )
    ).

%!  indent_lines(+Prefix, +Text, -Indented) is det.
%!  indent_lines(:Filter, +Prefix, +Text, -Indented) is det.
%
%   Puts Prefix before each line that Filter accepts; by default, each that is not blank.
%
%       ?- indent_lines("> ", "a\n\nb", Indented).
%          Indented = "> a\n\n> b".
indent_lines(Prefix, Text, Indented) :- indent_lines(has_text, Prefix, Text, Indented).

indent_lines(Filter, Prefix, Text, Indented) :-
    string_lines(Text, Lines),
    maplist(indented(Filter, Prefix), Lines, New),
    joined_like(Text, New, Indented).

indented(Filter, Prefix, Line, New) :-
    ( call(Filter, Line) -> string_concat(Prefix, Line, New) ; New = Line ).

has_text(Line) :- \+ split_string(Line, "", " \t", [""]).

% The result ends in a newline if Text does.
joined_like(Text, Lines, Joined) :-
    (   sub_string(Text, _, 1, 0, "\n")
    ->  string_lines(String, Lines), Joined = String
    ;   atomics_to_string(Lines, "\n", Joined)
    ).

%!  dedent_lines(+Text, -Dedented, +Options) is det.
%
%   Removes the indentation that the lines of Text share, not counting blank ones. Options are
%   `chars(Chars)`, what indentation is made of, by default space and tab; and `tab(Width)`, to
%   measure it in columns.
%
%       ?- dedent_lines("  a\n   b", Dedented, []).
%          Dedented = "a\n b".
dedent_lines(Text, Dedented, Options) :-
    option(chars(Padding), Options, " \t"),
    option(tab(Width), Options, 0),
    string_chars(Padding, Blanks),
    string_lines(Text, Lines),
    maplist(margin(Blanks, Width), Lines, Splits),
    findall(Margin, member(Margin-[_|_], Splits), Margins),
    ( Margins = [First|Others] -> foldl(shared_prefix, Others, First, Shared) ; Shared = [] ),
    maplist(dedented(Shared), Splits, New),
    joined_like(Text, New, Dedented).

margin(Blanks, Width, Line, Margin-Rest) :-
    string_chars(Line, Chars),
    margin(Chars, Blanks, Width, 0, Margin, Rest).

margin(Chars, Blanks, Width, Column, Margin, Rest) :-
    (   Chars = [Char|Later], memberchk(Char, Blanks)
    ->  (   Char == '\t', Width > 0
        ->  Size is Width - Column mod Width,
            findall(' ', between(1, Size, _), Margin, More)
        ;   Size = 1, Margin = [Char|More]
        ),
        Next is Column + Size,
        margin(Later, Blanks, Width, Next, More, Rest)
    ;   Margin = [], Rest = Chars
    ).

shared_prefix(Left, Right, Shared) :-
    (   Left = [Char|Lefts], Right = [Char|Rights]
    ->  Shared = [Char|More], shared_prefix(Lefts, Rights, More)
    ;   Shared = []
    ).

dedented(Shared, Margin-Rest, Line) :-
    ( append(Shared, Kept, Margin) -> append(Kept, Rest, Chars) ; Chars = Rest ),
    string_chars(Line, Chars).

%!  interpolate_string(:Template, -String, +Values, +Options) is det.
%
%   String is Template with each `{Name}` or `{Name,Default}` replaced as the `Name=Value` pairs of Values
%   say. Name is spelt as a variable. With `goals(true)`, `{@Goal}` is replaced by what Goal writes. Nothing
%   is escaped, so this is no way to make HTML, SQL or a command.
%
%       ?- interpolate_string("{Who} is a {Kind,knight}", String, ['Who'=ann], []).
%          String = "ann is a knight".
interpolate_string(Module:Template, String, Values, Options) :-
    option(goals(AllowsGoals), Options, false),
    template_parts(Template, AllowsGoals, Parts),
    filled(Parts, Module, Values, String).

template_parts(Template, AllowsGoals, [First|Parts]) :-
    split_string(Template, "{", "", [First|Pieces]),
    foldl(piece_parts(AllowsGoals), Pieces, Parts, []).

% Piece is the text from just after one `{` up to the next.
piece_parts(AllowsGoals, Piece, Parts, Tail) :-
    (   once(sub_string(Piece, Length, _, After, "}")), sub_string(Piece, 0, Length, _, Inside),
        gap(Inside, AllowsGoals, Gap)
    ->  sub_string(Piece, _, After, 0, Text), Parts = [Gap,Text|Tail]
    ;   Parts = ["{",Piece|Tail]
    ).

gap(Inside, AllowsGoals, Gap) :-
    (   string_concat("@", Goal, Inside) -> AllowsGoals == true, Gap = goal(Goal)
    ;   sub_string(Inside, Length, _, After, ",")
    ->  sub_atom(Inside, 0, Length, _, Name), sub_string(Inside, _, After, 0, Default),
        is_variable_name(Name), Gap = value(Name, Default)
    ;   atom_string(Name, Inside), is_variable_name(Name), Gap = value(Name)
    ).

is_variable_name(Name) :-
    atom_chars(Name, [First|Rest]), char_type(First, prolog_var_start),
    forall(member(Char, Rest), char_type(Char, prolog_identifier_continue)).

filled(Parts, Module, Values, String) :-
    must_be(list, Values), with_output_to(string(String), maplist(write_part(Module, Values), Parts)).

write_part(_, Values, value(Name)) =>
    ( memberchk(Name=Value, Values) -> write(Value) ; existence_error(template_var, Name) ).
write_part(_, Values, value(Name, Default)) => ( memberchk(Name=Value, Values) -> write(Value) ; write(Default) ).
write_part(Module, _, goal(Text)) => term_string(Goal, Text), once(Module:Goal).
write_part(_, _, Text) => write(Text).

%!  string(+Content, +Arguments, +Names, -Result) is det.
%
%   The quasi-quotation `{|string(Variables...)||Template|}`, which stands for the string that
%   interpolate_string/4 makes with those Variables. A Template that starts on a new line loses its
%   indentation, which may end in `|`.
%
%       greeting(Name, Text) :- Text = {|string(Name)||Dear {Name}|}.
%       ?- greeting(ann, Text).
%          Text = "Dear ann".
string(Content, Arguments, Names, Result) :-
    with_quasi_quotation_input(Content, Stream, read_string(Stream, _, Written)),
    (   string_concat("\n", Indented, Written) -> dedent_lines(Indented, Template, [chars(" \t|"),tab(8)])
    ;   Template = Written
    ),
    (   Arguments == [] -> Result = Template
    ;   include(is_among(Arguments), Names, Values),
        template_parts(Template, false, Parts),
        compound_name_arguments(Result, '$dot', [strings{},filled_in(Parts, Values)])
    ).

is_among(Arguments, _=Variable) :- member(Argument, Arguments), Argument == Variable, !.

% A function on dicts, so that the string is made just before the goal that has it.
filled_in(Parts, Values, _, String) :- filled(Parts, user, Values, String).
