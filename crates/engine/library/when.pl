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
written(shadowed(X, Y, _), ?=(X, Y)).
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
unmet(?=(X, Y), Rest, Triggers) :-
    unifiable(X, Y, Unifier), Unifier \== [],
    (   small([X, Y], 64) -> Rest = ?=(X, Y), Triggers = Unifier
    ;   Rest = shadowed(X, Y, Decided), Triggers = Decided,
        shadow_of(Unifier, comparison(Decided, Unifier), Equations), maplist(call, Equations)
    ).
unmet(shadowed(X, Y, Decided), shadowed(X, Y, Decided), Decided) :- var(Decided).
unmet((A0, B), Rest, Triggers) :-
    (   unmet(A0, A, Triggers) -> Rest = (A, B) ; unmet(B, Rest, Triggers) ).
unmet((A0 ; B0), (A ; B), Left-Right) :- unmet(A0, A, Left), unmet(B0, B, Right).

unbound([Part|Parts], Variable, Rest) :-
    (   term_variables(Part, [Variable|Others]) -> append(Others, Parts, Rest)
    ;   unbound(Parts, Variable, Rest)
    ).

% Terms have at most Room arguments, at all depths together.
small([], _).
small([Term|Terms], Room) :-
    (   compound(Term)
    ->  compound_name_arity(Term, _, Arity), Left is Room - Arity, Left >= 0,
        compound_name_arguments(Term, _, Arguments), append(Arguments, Terms, Rest), small(Rest, Left)
    ;   small(Terms, Room)
    ).

% To test ?=/2 on large terms at each binding would be quadratic. So their variables get shadows,
% in which the terms are already unified, and each binding is repeated there: the first that fails
% shows that the terms cannot unify. The attribute has shadow(Shadow, Comparison) for this.
%
% Shadow is Term with the shadows that its variables have, or now get, in Comparison.
shadow_of(Term, Comparison, Shadow) :-
    term_variables(Term, Variables),
    copy_term_nat(Variables-Term, Shadows-Shadow),
    maplist(variable_shadow(Comparison), Variables, Shadows).

variable_shadow(Comparison, Variable, Shadow) :-
    (   get_attr(Variable, when, Records), arg(1, Comparison, Decided),
        member(shadow(Known, comparison(Other, _)), Records), Other == Decided
    ->  Shadow = Known
    ;   watch([Variable], shadow(Shadow, Comparison))
    ).

% Repeats a binding on the shadows. The comparison keeps the equations that may not hold yet.
follow(Shadow, Value, Comparison) :-
    Comparison = comparison(Decided, Equations0),
    (   nonvar(Decided) -> true
    ;   shadow_of(Value, Comparison, Bound), Bound = Shadow, undecided(Equations0, Equations)
    ->  setarg(2, Comparison, Equations)
    ;   Decided = true
    ).

% Drops equations up to the first that does not hold yet. Fails if all hold, or if that one cannot.
undecided([Left=Right|Later], Equations) :-
    unifiable(Left, Right, Unifier),
    ( Unifier == [] -> undecided(Later, Equations) ; append(Unifier, Later, Equations) ).

watch([], _).
watch([Variable|Variables], Record) :-
    (   get_attr(Variable, when, Records) -> true ; Records = [] ),
    put_attr(Variable, when, [Record|Records]),
    watch(Variables, Record).

attr_unify_hook([], _).
attr_unify_hook([Record|Older], Value) :- attr_unify_hook(Older, Value), wake(Record, Value).

wake(waiting(Woken, Condition, Goal), _) :-
    (   var(Woken) -> Woken = true, await(Condition, Goal) ; true ).
wake(shadow(Shadow, Comparison), Value) :- follow(Shadow, Value, Comparison).

attribute_goals(Variable) --> { get_attr(Variable, when, Records) }, residuals(Records).

% Marking a record shows it once only; copy_term/3 undoes the mark.
residuals([]) --> [].
residuals([Record|Older]) --> residuals(Older), residual(Record).

residual(shadow(_, comparison(Decided, _))) -->
    (   { get_attr(Decided, when, Records) } -> residuals(Records) ; [] ).
residual(waiting(Woken, Condition, Goal)) -->
    (   { var(Woken) } -> { Woken = shown, written(Condition, Written) }, [when(Written, Goal)]
    ;   []
    ).
