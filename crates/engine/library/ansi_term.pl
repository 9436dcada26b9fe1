% Colour and emphasis on a terminal.
:- module(ansi_term, [ansi_format/3]).

:- meta_predicate ansi_format(+, +, :).

:- create_prolog_flag(color_term, true, [keep(true)]).

%!  ansi_format(+Attributes, +Format, +Arguments) is det.
%
%   As format/2, and if the output is a terminal, with Attributes: `bold`, `faint`, `italic`,
%   `underline`, `negative`, `crossed_out`, and `fg(C)`, `bg(C)`, `hfg(C)` or `hbg(C)` for one of
%   the eight colours. `fg` and `bg` also take a number up to 255, or red, green and blue.
%
%       ?- ansi_format([bold,fg(red)], "~w", [check]).
%          outputs("check").
ansi_format(Attributes, Format, Arguments) :-
    current_output(Stream),
    (   stream_property(Stream, tty(true)), current_prolog_flag(color_term, true)
    ->  flatten([Attributes], List),
        convlist(code, List, Codes),
        atomic_list_concat(Codes, ;, Start),
        setup_call_cleanup(select_style(Stream, Start),
                           format(Format, Arguments),
                           select_style(Stream, 0))
    ;   format(Format, Arguments)
    ).

select_style(Stream, Codes) :-
    line_position(Stream, Column),
    format(Stream, "\e[~wm", [Codes]),
    set_stream(Stream, line_position(Column)).

code(Emphasis, Code) :-
    memberchk(Emphasis-Code, [ reset-0, bold-1, faint-2, italic-3, underline-4, blink(_)-5,
                               negative-7, conceal-8, crossed_out-9 ]).
code(Attribute, Code) :-
    Attribute =.. [Layer|Colour],
    memberchk(Layer-Base, [fg-30, bg-40, hfg-90, hbg-100, fg8-30, bg8-40]),
    colour(Colour, Base, Code).

colour([Name], Base, Code) :-
    nth0(Index, [black, red, green, yellow, blue, magenta, cyan, white, -, default], Name),
    Code is Base + Index.
colour([Index], Base, Code) :- integer(Index), format(atom(Code), "~d;5;~d", [Base + 8, Index]).
colour([Red, Green, Blue], Base, Code) :-
    format(atom(Code), "~d;2;~d;~d;~d", [Base + 8, Red, Green, Blue]).
