% Arithmetic functions defined by predicates. is/2 itself never learns of them: as a clause is
% loaded, each use becomes a call that runs before the arithmetic goal.
:- module(arithmetic, [arithmetic_expression_value/2, arithmetic_function/1]).

:- meta_predicate arithmetic_function(:), arithmetic_expression_value(:, -).

:- dynamic function/3.

%!  arithmetic_function(:Indicator) is det.
%
%   In the clauses that follow, Name/Arity is a function. Its value is the last argument of the
%   predicate with that name and one more argument.
arithmetic_function(Qualified) :-
    strip_module(Qualified, Module, Indicator),
    must_be(nonvar, Indicator),
    (   Indicator = Name/Arity -> true ; type_error(predicate_indicator, Indicator) ),
    must_be(atom, Name),
    must_be(nonneg, Arity),
    (   function(Name, Arity, Module) -> true ; assertz(function(Name, Arity, Module)) ).

%!  arithmetic_expression_value(:Expression, -Value) is semidet.
%
%   Like Value is Expression, for an expression with declared functions that is made at run time.
%
%       ?- assertz((half(N, Half) :- Half is N / 2)), arithmetic_function(half/1),
%          arithmetic_expression_value(half(8) + 1, Value).
%          Value = 5.
arithmetic_expression_value(Qualified, Value) :-
    strip_module(Qualified, Module, Expression),
    lifted(Module, Expression, Plain, Goal, Value is Plain),
    call(Module:Goal).

% Plain is Expression with variables for the declared functions. Goal finds them, then runs Next.
lifted(Module, Expression, Plain, Goal, Next) :-
    (   declared(Module, Expression, Owner)
    ->  (   atom(Expression) -> Name = Expression, Arguments = []
        ;   compound_name_arguments(Expression, Name, Arguments)
        ),
        foldl(evaluated(Module), Arguments, Values, Goal, (Owner:Call, Next)),
        append(Values, [Plain], All),
        Call =.. [Name|All]
    ;   compound(Expression)
    ->  compound_name_arguments(Expression, Name, Arguments),
        foldl(lifted(Module), Arguments, Plains, Goal, Next),
        compound_name_arguments(Plain, Name, Plains)
    ;   Plain = Expression, Goal = Next
    ).

evaluated(Module, Expression, Value, Goal, Next) :-
    lifted(Module, Expression, Plain, Goal, (Value is Plain, Next)).

declared(Module, Expression, Owner) :-
    callable(Expression),
    (   atom(Expression) -> Name = Expression, Arity = 0
    ;   compound_name_arity(Expression, Name, Arity)
    ),
    (   Owner = Module ; Owner = user ),
    function(Name, Arity, Owner).

evaluating(_ is _).
evaluating(_ =:= _).
evaluating(_ =\= _).
evaluating(_ < _).
evaluating(_ =< _).
evaluating(_ > _).
evaluating(_ >= _).

expansion(Goal0, Goal) :-
    evaluating(Goal0),
    prolog_load_context(module, Module),
    Goal0 =.. [Relation,Left0,Right0],
    (   Relation == is -> Left = Left0, Goal = Middle ; lifted(Module, Left0, Left, Goal, Middle) ),
    lifted(Module, Right0, Right, Middle, Last),
    Last =.. [Relation,Left,Right],
    Goal \== Goal0.

:- multifile system:goal_expansion/2.
:- dynamic system:goal_expansion/2.

system:goal_expansion(Goal0, Goal) :- once(function(_, _, _)), expansion(Goal0, Goal).
