% Named values that configure a module, with types and defaults, which can be saved to a file.
:- module(settings,
          [ convert_setting_text/3, current_setting/1, list_settings/0, list_settings/1,
            load_settings/1, load_settings/2, restore_setting/1, save_settings/0, save_settings/1,
            set_setting/2, set_setting_default/2, setting/2, setting/4, setting_property/2
          ]).

:- use_module(library(persistency/terms)).

:- meta_predicate current_setting(:), restore_setting(:), set_setting(:, +), set_setting_default(:, +),
                  setting(:, ?), setting(:, +, +, +), setting_property(:, ?).

% declared(Name, Module, Type, Default, Comment, Place) belongs to the file that declares it.
:- multifile declared/6.
% Each has a Name, a Module and a value.
:- dynamic changed/3, new_default/3.
:- dynamic last_file/1.

%!  setting(:Name, +Type, +Default, +Comment) is det.
%
%   A directive, which declares a setting with a Type of must_be/2. Default may be `env(Variable)`,
%   `env(Variable, Otherwise)` or `setting(Other)`. For a number it may be an expression of those, and
%   for an atom they may be joined with `+`.
%
%       :- setting(depth, integer, 2 * 4, 'How far to search').
%       ?- setting(depth, Depth).
%          Depth = 8.
setting(Module:Name, Type, Default, Comment) :-
    must_be(atom, Name),
    (   source_location(File, Line) -> true
    ;   throw(error(context_error(nodirective, setting(Module:Name, Type, Default, Comment)), _))
    ),
    (   declared(Name, Module, OldType, OldDefault, _, _)
    ->  ( OldType-OldDefault =@= Type-Default -> true ; permission_error(redefine, setting, Module:Name) )
    ;   evaluated(Default, Module, Type, _),
        compile_aux_clauses([settings:declared(Name, Module, Type, Default, Comment, File:Line)]),
        check_loaded(Module, Name, Type)
    ).

% A value that was loaded before its declaration had no type to be checked against.
check_loaded(Module, Name, Type) :-
    (   changed(Name, Module, Value), \+ is_of_type(Type, Value)
    ->  retractall(changed(Name, Module, _)), must_be(Type, Value)
    ;   true
    ).

%!  setting(:Name, ?Value) is nondet.
%!  current_setting(:Name) is nondet.
%
%   Name is a setting, which has Value.
setting(Qualified, Value) :-
    parts(Qualified, Module, Name),
    ( ground(Module:Name) -> type_of(Module, Name, _) ; declared(Name, Module, _, _, _, _) ),
    ( changed(Name, Module, Found) -> true ; default(Module, Name, Found) ),
    Value = Found.

current_setting(Qualified) :- parts(Qualified, Module, Name), declared(Name, Module, _, _, _, _).

% The module may be unbound, to range over them all.
parts(Outer:Inner, Module, Name) :-
    ( nonvar(Inner), Inner = _:_ -> parts(Inner, Module, Name) ; Module = Outer, Name = Inner ).

type_of(Module, Name, Type) :-
    must_be(atom, Name),
    ( declared(Name, Module, Found, _, _, _) -> Type = Found ; existence_error(setting, Module:Name) ).

default(Module, Name, Value) :-
    once(declared(Name, Module, Type, Declared, _, _)),
    ( new_default(Name, Module, Default) -> true ; Default = Declared ),
    evaluated(Default, Module, Type, Value).

evaluated(Default, Module, Type, Value) :-
    (   looked_up(Default, Module, Type, Found) -> Value = Found
    ;   is_numeric(Type) -> substituted(Module, Default, Expression), Value is Expression
    ;   Type == atom, subsumes_term(_+_, Default)
    ->  Default = Left+Right, maplist(atom_part(Module), [Left,Right], Parts), atomic_list_concat(Parts, Value)
    ;   Value = Default
    ),
    must_be(Type, Value).

atom_part(Module, Part, Value) :- ( atomic(Part) -> Value = Part ; evaluated(Part, Module, atom, Value) ).

substituted(Module, Term, Expression) :-
    (   looked_up(Term, Module, number, Value) -> Expression = Value
    ;   compound(Term) -> mapargs(substituted(Module), Term, Expression)
    ;   Expression = Term
    ).

looked_up(env(Variable), _, Type, Value) =>
    (   getenv(Variable, Text) -> convert_setting_text(Type, Text, Value)
    ;   existence_error(environment_variable, Variable)
    ).
looked_up(env(Variable, Otherwise), _, Type, Value) =>
    ( getenv(Variable, Text) -> convert_setting_text(Type, Text, Value) ; Value = Otherwise ).
looked_up(setting(Name), Module, _, Value) => setting(Module:Name, Value).
looked_up(_, _, _, _) => fail.

is_numeric(Type) :- memberchk(Type, [integer,nonneg,positive_integer,number,float,between(_, _)]).

%!  convert_setting_text(+Type, +Text, -Value) is det.
%
%   Value is Text, read as a term of Type.
%
%       ?- convert_setting_text(integer, '1+2', Value).
%          Value = 3.
convert_setting_text(Type, Text, Value) :-
    (   memberchk(Type, [atom,boolean,oneof(_)]) -> atom_string(Found, Text)
    ;   Type == string -> text_to_string(Text, Found)
    ;   term_string(Term, Text), ( is_numeric(Type) -> Found is Term ; Found = Term )
    ),
    must_be(Type, Found),
    Value = Found.

%!  set_setting(:Name, +Value) is det.
%!  restore_setting(:Name) is det.
%!  set_setting_default(:Name, +Default) is det.
%
%   Give a setting a value, its default again, or another default. A change by the first two is
%   broadcast as `settings(changed(Module:Name, Old, New))`.
%
%       :- setting(colour, oneof([black,white]), white, 'Who starts').
%       ?- set_setting(colour, black), setting(colour, Now), restore_setting(colour), setting(colour, Then).
%          Now = black, Then = white.
set_setting(Qualified, Value) :-
    parts(Qualified, Module, Name),
    type_of(Module, Name, Type),
    must_be(Type, Value),
    announcing(Module:Name, replace(changed, Module, Name, Value)).

restore_setting(Qualified) :-
    parts(Qualified, Module, Name),
    type_of(Module, Name, _),
    announcing(Module:Name, retractall(changed(Name, Module, _))).

set_setting_default(Qualified, Default) :-
    parts(Qualified, Module, Name),
    must_be(atom, Name),
    replace(new_default, Module, Name, Default).

% No other thread may see the default in between.
replace(Table, Module, Name, Value) :-
    Old =.. [Table,Name,Module,_], New =.. [Table,Name,Module,Value], transaction(( retractall(Old), assertz(New) )).

announcing(Setting, Change) :-
    setting(Setting, Old), call(Change), setting(Setting, New),
    ( Old =@= New -> true ; broadcast(settings(changed(Setting, Old, New))) ).

%!  setting_property(:Name, ?Property) is nondet.
%
%   The setting has `comment(Text)`, `type(Type)`, `default(Default)` and `source(File:Line)`.
setting_property(Qualified, Property) :-
    parts(Qualified, Module, Name),
    declared(Name, Module, Type, Declared, Comment, Place),
    ( new_default(Name, Module, Default) -> true ; Default = Declared ),
    member(Property, [comment(Comment),type(Type),default(Default),source(Place)]).

%!  list_settings is det.
%!  list_settings(?Module) is det.
%
%   Prints the settings, or those of Module. A star marks a value that is not the default.
list_settings :- list_settings(_).

list_settings(Module) :-
    format("~w~t~25| ~w~t~44| ~w~n~`=t~72|~n", ['Name','Value (*=modified)','Comment']),
    forall(declared(Name, Module, _, _, Comment, _),
           ( setting(Module:Name, Value),
             ( is_modified(Module, Name, _) -> Mark = (*) ; Mark = '' ),
             format("~w~t~25| ~q~w~t~44| ~w~n", [Module:Name,Value,Mark,Comment])
           )).

% A value that was loaded before its declaration counts, so that saving does not lose it.
is_modified(Module, Name, Value) :-
    changed(Name, Module, Value), \+ ( default(Module, Name, Default), Default =@= Value ).

%!  save_settings is det.
%!  save_settings(+File) is det.
%!  load_settings(+File) is det.
%!  load_settings(+File, +Options) is det.
%
%   Write the settings that differ from their defaults, or read them if File exists. save_settings/0
%   uses the file that was last loaded. A value for a setting that is not declared waits for its
%   declaration, or with `undefined(error)` is reported.
save_settings :-
    ( last_file(File) -> save_settings(File) ; throw(error(context_error(settings, no_default_file), _)) ).

% The text comes first, so that a bad value leaves the file as it was.
save_settings(File) :-
    findall(Line, ( is_modified(Module, Name, Value), stored_line(setting(Module:Name, Value), Line) ), Lines),
    absolute_file_name(File, Path),
    setup_call_cleanup(open(Path, write, Stream, [encoding(utf8)]), maplist(write(Stream), Lines), close(Stream)).

load_settings(File) :- load_settings(File, []).

load_settings(File, Options) :-
    absolute_file_name(File, Path),
    retractall(last_file(_)), assertz(last_file(Path)),
    read_stored(Path, Terms),
    forall(member(Term, Terms),
           catch(load_setting(Term, Options), error(Formal, _),
                 print_message(error, error(Formal, context(load_settings/2, Path))))).

load_setting(Term, Options) :-
    (   Term = setting(Module:Name, Value), atom(Module), atom(Name)
    ->  (   ( declared(Name, Module, _, _, _, _) ; option(undefined(error), Options) )
        ->  set_setting(Module:Name, Value)
        ;   replace(changed, Module, Name, Value)
        )
    ;   type_error(setting, Term)
    ).
