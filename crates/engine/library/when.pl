% Goals that wait for a condition. A variable's attribute lists, newest first, the records
% waiting(Woken, Condition, Goal) that its binding may advance. A woken record is spent: if its
% condition is still not met, a new one is made for what is left of it.
:- module(when, [when/2]).

:- meta_predicate when(+, 0).

%!  when(@Condition, :Goal) is nondet.
%
%   Runs Goal as soon as Condition holds. Condition is nonvar(X), ground(X), ?=(X, Y), or a
%   conjunction or disjunction of conditions.
%
%       ?- when(ground(X+Y), Sum is X+Y), X = 1, Y = 2.
%          Sum = 3.
when(Written, Goal) :-
    (   junction(Written, _, _), cyclic_term(Written), endless(Written, [])
    ->  type_error(acyclic_term, Written)
    ;   condition(Written, Condition) -> await(Condition, Goal)
    ;   domain_error(when_condition, Written)
    ).

junction(Written, A, B) :- nonvar(Written), ( Written = (A, B) -> true ; Written = (A ; B) ).

% The terms that a condition tests may be cyclic, but it may not be part of itself.
endless(Written, Enclosing) :-
    junction(Written, A, B),
    (   member(Outer, Enclosing), same_term(Outer, Written)
    ;   endless(A, [Written|Enclosing])
    ;   endless(B, [Written|Enclosing])
    ).

% A groundness test carries the parts that were not yet ground, so that no part is scanned twice.
condition(Written, _) :- var(Written), !, instantiation_error(Written).
condition(nonvar(X), nonvar(X)).
condition(ground(X), ground(X, [X])).
condition(?=(X, Y), ?=(X, Y)).
condition((A0, B0), (A, B)) :- condition(A0, A), condition(B0, B).
condition((A0 ; B0), (A ; B)) :- condition(A0, A), condition(B0, B).

written(nonvar(X), nonvar(X)).
written(ground(X, _), ground(X)).
written(?=(X, Y), ?=(X, Y)).
written((A0, B0), (A, B)) :- written(A0, A), written(B0, B).
written((A0 ; B0), (A ; B)) :- written(A0, A), written(B0, B).

await(Condition, Goal) :-
    (   unmet(Condition, Rest, Triggers)
    ->  term_variables(Triggers, Variables),
        watch(Variables, waiting(_, Rest, Goal))
    ;   call(Goal)
    ).

% The condition does not hold. Rest is left of it, and only a binding in Triggers can advance it.
unmet(nonvar(X), nonvar(X), X) :- var(X).
unmet(ground(X, Parts), ground(X, [Variable|Rest]), Variable) :- unbound(Parts, Variable, Rest).
unmet(?=(X, Y), ?=(X, Y), Unifier) :- unifiable(X, Y, Unifier), Unifier \== [].
unmet((A0, B), Rest, Triggers) :-
    (   unmet(A0, A, Triggers) -> Rest = (A, B) ; unmet(B, Rest, Triggers) ).
unmet((A0 ; B0), (A ; B), Left-Right) :- unmet(A0, A, Left), unmet(B0, B, Right).

unbound([Part|Parts], Variable, Rest) :-
    (   term_variables(Part, [Variable|Others]) -> append(Others, Parts, Rest)
    ;   unbound(Parts, Variable, Rest)
    ).

watch([], _).
watch([Variable|Variables], Record) :-
    (   get_attr(Variable, when, Records) -> true ; Records = [] ),
    put_attr(Variable, when, [Record|Records]),
    watch(Variables, Record).

attr_unify_hook(Records, _) :- wake(Records).

wake([]).
wake([waiting(Woken, Condition, Goal)|Older]) :-
    wake(Older),
    (   var(Woken) -> Woken = true, await(Condition, Goal) ; true ).

attribute_goals(Variable) --> { get_attr(Variable, when, Records) }, residuals(Records).

% Marking a record shows it once only; copy_term/3 undoes the mark.
residuals([]) --> [].
residuals([waiting(Woken, Condition, Goal)|Older]) -->
    residuals(Older),
    (   { var(Woken) } -> { Woken = shown, written(Condition, Written) }, [when(Written, Goal)]
    ;   []
    ).
