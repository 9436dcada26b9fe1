% Command-line options, read by a specification: a list with a list of properties for each option.
:- module(optparse, [opt_arguments/3, opt_help/2, opt_parse/4, opt_parse/5]).

% parse_type(+Type, +Codes, -Value) lets a program add types.
:- multifile parse_type/3.

%!  opt_parse(+Specification, +Arguments, -Options, -Positional) is det.
%!  opt_parse(+Specification, +Arguments, -Options, -Positional, +Settings) is det.
%!  opt_arguments(+Specification, -Options, -Positional) is det.
%
%   Options has Key(Value) for each option of Specification, by default or as Arguments give it, and
%   Positional has the other arguments. opt_arguments/3 takes those of the command line.
%
%   An option's properties are `opt(Key)`, `shortflags(Letters)`, `longflags(Names)`, `default(Value)`,
%   `help(Text)`, `meta(Name)` and `type(Type)`: `boolean`, `atom`, `integer`, `float` or `term`.
%   Settings are `output_functor(Name)`, for Name(Key, Value), and `duplicated_flags(Keep)`, which is
%   `keeplast`, `keepfirst` or `keepall`.
%
%       ?- opt_parse([[opt(depth),type(integer),shortflags([d])],[opt(quiet),type(boolean),default(false)]],
%                    ['-d5','maze.txt'], Options, Positional).
%          Options = [quiet(false),depth(5)], Positional = ['maze.txt'].
opt_arguments(Specification, Options, Positional) :-
    current_prolog_flag(argv, Arguments), opt_parse(Specification, Arguments, Options, Positional).

opt_parse(Specification, Arguments, Options, Positional) :-
    opt_parse(Specification, Arguments, Options, Positional, []).

opt_parse(Specification, Arguments, Options, Positional, Settings) :-
    check_specification(Specification),
    (   option(allow_empty_flag_spec(false), Settings), member(Properties, Specification), flags(Properties, [])
    ->  domain_error(option_with_flags, Properties)
    ;   true
    ),
    must_be(list(atomic), Arguments), maplist(atom_string, Atoms, Arguments),
    scanned(Atoms, Specification, Given, Others),
    option(duplicated_flags(Keep), Settings, keeplast), must_be(oneof([keeplast,keepfirst,keepall]), Keep),
    kept(Keep, Given, Kept),
    findall(Key-Default,
            ( member(Each, Specification), memberchk(opt(Key), Each), \+ memberchk(Key-_, Kept), default(Each, Default) ),
            Pairs, Kept),
    option(output_functor(Functor), Settings, 'OPTION'),
    maplist(shaped(Functor), Pairs, Shaped),
    Options-Positional = Shaped-Others.

check_specification(Specification) :-
    must_be(list(list(compound)), Specification),
    maplist(check_option, Specification),
    findall(Flag, ( member(Properties, Specification), flags(Properties, Flags), member(Flag, Flags) ), All),
    msort(All, Sorted),
    ( nextto(Same, Same, Sorted) -> domain_error(unique_atom, Same) ; true ).

check_option(Properties) :-
    forall(( member(Property, Properties), functor(Property, Name, _) ),
           ( memberchk(Name, [opt,shortflags,longflags,default,help,meta,type]) -> true
           ; domain_error(opt_spec, Name)
           )),
    ( findall(Key, member(opt(Key), Properties), [Only]), atom(Only) -> true ; domain_error(unique_atom, Properties) ),
    type(Properties, Type), default(Properties, Default),
    ( nonvar(Default), memberchk(Type, [boolean,atom,integer,float]) -> must_be(Type, Default) ; true ).

type(Properties, Type) :- option(type(Type), Properties, term).

default(Properties, Default) :- ( option(default(Given), Properties), Given \== '_' -> Default = Given ; true ).

flags(Properties, Flags) :-
    option(shortflags(Short), Properties, []), option(longflags(Long), Properties, []), append(Short, Long, All),
    Flags = All.

scanned([], _, [], []).
scanned([Argument|Arguments], Specification, Given, Others) :-
    (   flag_parts(Argument, Flag, Attached)
    ->  Given = [Pair|More], flag_pair(Flag, Attached, Specification, Pair, Arguments, Rest), Others = Later
    ;   Given = More, Rest = Arguments, Others = [Argument|Later]
    ),
    scanned(Rest, Specification, More, Later).

% Attached lists the value, if the same argument has it.
flag_parts(Argument, Flag, Attached) :-
    (   atom_concat(--, Long, Argument)
    ->  Long \== '',
        (   sub_atom(Long, Before, _, After, =)
        ->  sub_atom(Long, 0, Before, _, Flag), sub_atom(Long, _, After, 0, Value), Attached = [Value]
        ;   Flag = Long, Attached = []
        )
    ;   atom_chars(Argument, [-,Flag|Chars]), char_type(Flag, csymf),
        (   Chars == [] -> Attached = []
        ;   Chars = [=|_] -> throw(error(syntax_error('disallowed: <shortflag>=<value>'), context(_, Argument)))
        ;   atom_chars(Value, Chars), Attached = [Value]
        )
    ).

flag_pair(Flag, Attached, Specification, Key-Value, Arguments, Rest) :-
    (   flagged(Specification, Flag, Key, Type)
    ->  (   Attached = [Text] -> Rest = Arguments
        ;   Arguments = [Text|Rest], ( Type == boolean -> memberchk(Text, [true,false]) ; \+ flag_parts(Text, _, _) )
        ->  true
        ;   Rest = Arguments, ( Type == boolean -> Text = true ; Text = '' )
        ),
        (   parsed(Type, Text, Value) -> true
        ;   format(atom(Words), "the option `~w` takes ~w, and not `~w`", [Flag,Type,Text]),
            throw(error(type_error(flag_value, Type), context(_, Words)))
        )
    ;   Attached == [], atom_concat('no-', Positive, Flag), flagged(Specification, Positive, Key, boolean)
    ->  Value = false, Rest = Arguments
    ;   existence_error(commandline_option, Flag)
    ).

flagged(Specification, Flag, Key, Type) :-
    member(Properties, Specification), flags(Properties, Flags), memberchk(Flag, Flags), !, memberchk(opt(Key), Properties), type(Properties, Type).

parsed(Type, Text, Value) :- atom_codes(Text, Codes), parse_type(Type, Codes, Value).
parsed(boolean, Text, Text) :- memberchk(Text, [true,false]).
parsed(atom, Text, Text).
parsed(integer, Text, Value) :- atom_number(Text, Value), integer(Value).
parsed(float, Text, Value) :- atom_number(Text, Number), Value is float(Number).
parsed(term, Text, Value) :- Text \== '', term_to_atom(Value, Text).

kept(keepall, Pairs, Pairs).
kept(keepfirst, Pairs, Kept) :- findall(Key-Value, distinct(Key, member(Key-Value, Pairs)), Kept).
kept(keeplast, Pairs, Kept) :- reverse(Pairs, Backward), kept(keepfirst, Backward, Last), reverse(Last, Kept).

shaped(Functor, Key-Value, Option) :-
    ( Functor == 'OPTION' -> Option =.. [Key,Value] ; Option =.. [Functor,Key,Value] ).

%!  opt_help(+Specification, -Help) is det.
%
%   Help is an atom with a table of the options that have flags.
%
%       ?- opt_help([[opt(depth),type(integer),default(3),longflags([depth]),shortflags([d]),help(plies)]], Help).
%          Help = '--depth  -d  integer=3  plies\n'.
opt_help(Specification, Help) :-
    check_specification(Specification),
    findall(Cells-Lines, ( member(Properties, Specification), \+ flags(Properties, []), help_row(Properties, Cells, Lines) ), Rows),
    findall(Width,
            ( between(1, 3, Column),
              aggregate_all(max(Length + 2), ( member(Cells-_, Rows), nth1(Column, Cells, Cell), atom_length(Cell, Length) ), Width)
            ),
            Widths),
    with_output_to(atom(Help), maplist(write_row(Widths), Rows)).

help_row(Properties, [Long,Short,Value], Lines) :-
    dashed(longflags(_), --, ', ', Properties, Long), dashed(shortflags(_), -, ',', Properties, Short),
    ( option(meta(Meta), Properties) -> atom_concat(Meta, :, Label) ; Label = '' ),
    type(Properties, Type), default(Properties, Default), ignore(Default = '_'),
    format(atom(Value), "~w~w=~w", [Label,Type,Default]),
    option(help(Text), Properties, ''), ( Text = [_|_] -> Lines = Text ; Lines = [Text] ).

dashed(Property, Dashes, Separator, Properties, Text) :-
    option(Property, Properties, []), arg(1, Property, Flags),
    maplist(atom_concat(Dashes), Flags, Dashed), atomic_list_concat(Dashed, Separator, Text).

write_row(Widths, Cells-[First|Lines]) :-
    maplist([Cell,Width]>>format("~|~w~t~*+", [Cell,Width]), Cells, Widths),
    writeln(First), sum_list([2|Widths], Margin),
    forall(member(Line, Lines), format("~*c~w~n", [Margin,0' ,Line])).
