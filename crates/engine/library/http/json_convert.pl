% Between a program's own terms and those of library(http/json).
:- module(json_convert,
          [(json_object)/1, json_to_prolog/2, prolog_to_json/2, op(1150, fx, json_object)]).

:- meta_predicate json_object(:), json_to_prolog(+, :), prolog_to_json(:, -).

% object(Name, Module, Fields, Extra), where a field is field(Key, Type, Defaults), with one or none.
:- dynamic object/4.

%!  json_object(+Declarations) is det.
%
%   Declares terms that stand for JSON objects, each as `name(Key:Type, Key:Type=Default, ...)`, and
%   perhaps `+[Key=Value, ...]` for fixed fields. A Type is one of must_be/2, `any`, `boolean`,
%   `null`, `list(Type)`, `Name/Arity` of another declaration, or `(Type|Type)`.
json_object(Module:Declarations) :-
    must_be(callable, Declarations),
    (   Declarations = (First, Rest) -> json_object(Module:First), json_object(Module:Rest)
    ;   Declarations = Record+Extra -> declare(Module, Record, Extra)
    ;   declare(Module, Declarations, [])
    ).

declare(Module, Record, Extra) :-
    must_be(list, Extra),
    Record =.. [Name|Arguments],
    maplist(field, Arguments, Fields),
    retractall(object(Name, Module, Fields, Extra)),
    assertz(object(Name, Module, Fields, Extra)).

field(Argument, field(Key, Type, Defaults)) :-
    must_be(callable, Argument),
    ( Argument = (Typed=Default) -> Defaults = [Default] ; Typed = Argument, Defaults = [] ),
    ( Typed = Key:Type -> true ; Key = Typed, Type = any ),
    must_be(atom, Key).

% A module sees its own declarations, and then those of `user`.
declared(Module, Name, Fields, Extra) :-
    ( Owner = Module ; Module \== user, Owner = user ),
    object(Name, Owner, Fields, Extra).

%!  prolog_to_json(:Term, -JSON) is det.
%
%   JSON is Term with an object for each declared term in it.
%
%       ?- json_object(point(x:integer, y:integer)), prolog_to_json([point(1, 2)], JSON).
%          JSON = [json([x=1, y=2])].
prolog_to_json(Module:Term, JSON) :- to_json(Module, Term, JSON).

to_json(Module, Term, JSON) :-
    (   var(Term) -> instantiation_error(Term)
    ;   is_list(Term) -> maplist(to_json(Module), Term, JSON)
    ;   compound(Term), record_json(Module, Term, Object) -> JSON = Object
    ;   ( atomic(Term) ; Term = @(_) ; Term = json(_) ; is_dict(Term) ) -> JSON = Term
    ;   type_error(json_term, Term)
    ).

record_json(Module, Term, json(Pairs)) :-
    compound_name_arguments(Term, Name, Values),
    declared(Module, Name, Fields, Extra),
    foldl(field_json(Module), Fields, Values, Pairs, Extra).

field_json(Module, field(Key, Type, Defaults), Value, Pairs, Rest) :-
    (   Defaults == [null], Value == null -> Pairs = Rest
    ;   nonvar(Value), once(typed_json(Type, Module, Value, JSON)), Pairs = [Key=JSON|Rest]
    ).

typed_json(any, Module, Value, JSON) :- !, to_json(Module, Value, JSON).
typed_json(boolean, _, Value, @(Truth)) :- !, truth(Value, Truth).
typed_json(null, _, Value, @(null)) :- !, memberchk(Value, [null, @(null)]).
typed_json(list, Module, Values, JSON) :- !, typed_json(list(any), Module, Values, JSON).
typed_json(list(Type), Module, Values, JSON) :-
    !, is_list(Values), maplist(typed_json(Type, Module), Values, JSON).
typed_json(Name/Arity, Module, Value, JSON) :-
    !, functor(Value, Name, Arity), record_json(Module, Value, JSON).
typed_json(Type, Module, Value, JSON) :-
    (   choice(Type, Choices) -> member(Choice, Choices), typed_json(Choice, Module, Value, JSON)
    ;   is_of_type(Type, Value), JSON = Value
    ).

choice('|'(One, Other), [One, Other]).
choice((One ; Other), [One, Other]).

truth(Value, true) :- memberchk(Value, [true, @(true), on, yes, 1]).
truth(Value, false) :- memberchk(Value, [false, @(false), off, no, fail, 0]).

%!  json_to_prolog(+JSON, :Term) is det.
%
%   Term is JSON with a declared term for each object that has just its keys, with their types.
%
%       ?- json_object(point(x:integer, y:integer)), json_to_prolog(json([y=2, x=1]), Term).
%          Term = point(1, 2).
json_to_prolog(JSON, Module:Term) :- to_prolog(Module, JSON, Term).

to_prolog(Module, JSON, Term) :-
    (   var(JSON) -> instantiation_error(JSON)
    ;   is_list(JSON) -> maplist(to_prolog(Module), JSON, Term)
    ;   json_record(Module, _, JSON, Record) -> Term = Record
    ;   Term = JSON
    ).

json_record(Module, Name, JSON, Record) :-
    ( is_dict(JSON) -> findall(Key=Value, get_dict(Key, JSON, Value), Pairs) ; JSON = json(Pairs) ),
    is_list(Pairs),
    declared(Module, Name, Fields, Extra),
    foldl(selectchk, Extra, Pairs, Own),
    % The keys are checked first, since converting the values of a misfit would be done again.
    foldl(field_given, Fields, Given, Own, []),
    maplist(field_value(Module), Fields, Given, Values),
    Record =.. [Name|Values].

field_given(field(Key, _, Defaults), Given, Pairs, Rest) :-
    (   selectchk(Key=JSON, Pairs, Others) -> Given = given(JSON), Rest = Others
    ;   Defaults = [Default], Given = default(Default), Rest = Pairs
    ).

field_value(Module, field(_, Type, _), Given, Value) :-
    ( Given = given(JSON) -> once(typed_value(Type, Module, JSON, Value)) ; Given = default(Value) ).

typed_value(any, Module, JSON, Value) :- !, to_prolog(Module, JSON, Value).
typed_value(boolean, _, JSON, Truth) :- !, truth(JSON, Truth).
typed_value(null, _, JSON, null) :- !, memberchk(JSON, [null, @(null)]).
typed_value(list, Module, JSON, Values) :- !, typed_value(list(any), Module, JSON, Values).
typed_value(list(Type), Module, JSON, Values) :-
    !, is_list(JSON), maplist(typed_value(Type, Module), JSON, Values).
typed_value(Name/Arity, Module, JSON, Value) :-
    !, json_record(Module, Name, JSON, Value), functor(Value, _, Arity).
typed_value(Type, Module, JSON, Value) :-
    (   choice(Type, Choices) -> member(Choice, Choices), typed_value(Choice, Module, JSON, Value)
    ;   is_of_type(Type, JSON), Value = JSON
    ).
