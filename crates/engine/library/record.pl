% Terms whose arguments have names.
:- module(record,
          [ current_record/2, current_record_predicate/2, (record)/1, op(1150, fx, record)
          ]).

:- meta_predicate current_record(?, :), current_record_predicate(?, :).

% known(Name, Module, Declaration, Predicates) belongs to the file that declares it.
:- multifile known/4.

%!  record(+Declarations) is det.
%
%   A directive. `:- record point(x:integer=0, y).` gives each field a name, and perhaps a type for
%   must_be/2 and a default. It defines default_point/1, is_point/1, make_point/2,3 and
%   set_point_fields/3,4 over lists such as `[x(1)]`, set_point_field/3, point_data/3, and for each
%   field point_x/2, set_x_of_point/2,3 and nb_set_x_of_point/2.
record(Declarations) :-
    comma_list(Declarations, Records),
    forall(member(Record, Records),
           ( declared(Record, Name, Fields),
             findall(Clause, definition(Name, Fields, Clause), Clauses),
             maplist(defined, Clauses, Indicators), list_to_set(Indicators, Predicates),
             prolog_load_context(module, Module),
             compile_aux_clauses([(record):known(Name, Module, Record, Predicates)|Clauses])
           )).

defined(Clause, Name/Arity) :- ( Clause = (Head :- _) -> true ; Head = Clause ), functor(Head, Name, Arity).

%!  current_record(?Name, :Declaration) is nondet.
%!  current_record_predicate(?Name, :Indicator) is nondet.
%
%   The module has declared the record Name, which defines the predicate Indicator.
%
%       :- record square(file, rank=1).
%       ?- current_record(square, Declaration).
%          Declaration = square(file, rank=1).
current_record(Name, Module:Declaration) :- known(Name, Module, Declaration, _).

current_record_predicate(Name, Module:Indicator) :-
    known(Name, Module, _, Predicates), member(Indicator, Predicates).

declared(Record, Name, Fields) :-
    must_be(compound, Record),
    compound_name_arguments(Record, Name, Written),
    foldl(field, Written, Fields, 1, _).

field(Written, field(Position, Name, Type, Default), Position, Next) :-
    Next is Position + 1,
    must_be(nonvar, Written),
    (   Written = (Typed = Default) -> true ; Typed = Written ),
    (   nonvar(Typed), Typed = Name:Type -> true ; Name = Typed, Type = any ),
    must_be(atom, Name).

definition(Name, Fields, Fact) :-
    findall(Default, member(field(_, _, _, Default), Fields), Defaults),
    Record =.. [Name|Defaults],
    goal([default_,Name], [Record], Fact).
definition(Name, Fields, (Head :- nonvar(Term), Term = Record, Tests)) :-
    blank(Name, Fields, Record, Values),
    foldl(and_test, Fields, Values, true, Tests),
    goal([is_,Name], [Term], Head).
definition(Name, Fields, Fact) :-
    selected(Name, Fields, field(_, Field, _, _), Record, Value),
    goal([Name,'_',Field], [Record,Value], Fact).
definition(Name, Fields, Fact) :-
    selected(Name, Fields, field(_, Field, _, _), Record, Value),
    goal([Name,'_data'], [Field,Record,Value], Fact).
definition(Name, Fields, (Head :- Check)) :-
    replaced(Name, Fields, Field, Value, Check, Old, New),
    goal([set_,Field,'_of_',Name], [Value,Old,New], Head).
definition(Name, Fields, (Head :- Check)) :-
    replaced(Name, Fields, Field, Value, Check, Old, New),
    Setting =.. [Field,Value],
    goal([set_,Name,'_field'], [Setting,Old,New], Head).
definition(Name, Fields, (Head :- Check, call(Setter, Position, Record, Value))) :-
    member(Prefix-Setter, [set_-setarg,nb_set_-nb_setarg]),
    member(field(Position, Field, Type, _), Fields),
    check(Type, Value, Check),
    goal([Prefix,Field,'_of_',Name], [Value,Record], Head).
definition(Name, _, (Head :- (record):Change)) :-
    Change = with_fields(Settings, Module:Setter, Old, New, Others),
    prolog_load_context(module, Module),
    goal([set_,Name,'_field'], [], Setter),
    unknown_fields(Others, Extra),
    goal([set_,Name,'_fields'], [Settings,Old,New|Extra], Head).
definition(Name, _, (Head :- Default, Change)) :-
    unknown_fields(Others, Extra),
    goal([make_,Name], [Settings,New|Extra], Head),
    goal([default_,Name], [Old], Default),
    goal([set_,Name,'_fields'], [Settings,Old,New,Others], Change).

% A predicate either allows no unknown fields, or returns them in an extra argument.
unknown_fields([], []).
unknown_fields(Others, [Others]).

goal(Parts, Arguments, Goal) :- atomic_list_concat(Parts, Name), Goal =.. [Name|Arguments].

blank(Name, Fields, Record, Values) :- same_length(Fields, Values), Record =.. [Name|Values].

selected(Name, Fields, Field, Record, Value) :-
    blank(Name, Fields, Record, Values),
    nth1(Position, Fields, Field),
    nth1(Position, Values, Value).

replaced(Name, Fields, Field, Value, Check, Old, New) :-
    member(field(Position, Field, Type, _), Fields),
    check(Type, Value, Check),
    blank(Name, Fields, Old, Olds),
    nth1(Position, Olds, _, Kept),
    nth1(Position, News, Value, Kept),
    New =.. [Name|News].

check(Type, Value, Check) :-
    (   Type == any -> Check = true
    ;   record_test(Type, Value, Test) -> Check = ( Test -> true ; type_error(Type, Value) )
    ;   Check = must_be(Type, Value)
    ).

and_test(field(_, _, Type, Default), Value, Tests0, Tests) :-
    (   record_test(Type, Value, Test) -> true ; Test = is_of_type(Type, Value) ),
    (   Type == any -> Tests = Tests0
    ;   var(Default) -> Tests = (Tests0, ( var(Value) -> true ; Test ))
    ;   Tests = (Tests0, Test)
    ).

% A type may be a record declared earlier, or a list of those.
record_test(list(Type), Values, ( is_list(Values), maplist(Test, Values) )) :-
    !,
    record_tester(Type, Test).
record_test(Type, Value, call(Test, Value)) :- record_tester(Type, Test).

record_tester(Type, Test) :-
    atom(Type),
    prolog_load_context(module, Module),
    atom_concat(default_, Type, Default),
    current_predicate(Module:Default/1),
    atom_concat(is_, Type, Test).

with_fields([], _, Record, Record, []).
with_fields([Setting|Settings], Setter, Record0, Record, Others) :-
    must_be(nonvar, Setting),
    (   call(Setter, Setting, Record0, Record1) -> Others = Rest
    ;   Record1 = Record0, Others = [Setting|Rest]
    ),
    with_fields(Settings, Setter, Record1, Record, Rest).
