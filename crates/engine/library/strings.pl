% Text as lines.
:- module(strings, [dedent_lines/3, indent_lines/3, indent_lines/4, string_lines/2]).

:- meta_predicate indent_lines(1, +, +, -).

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
