% What claims and their trial share: constrained answers as cases, and the reason for a failure.
:- module(law_cases,
          [ labelled/1, settled/1, can_hold/2, with_settling/2, refuted/2, forget_reason/0, reason/1 ]).

:- meta_predicate settled(0).

% A constrained answer stands for many, or for none, so each of its solutions is taken as one.
labelled(Term) :-
    label_bounded(Term, Left),
    (   Left == [] -> true
    ;   '$settle'(Left, _),
        throw(error(instantiation_error,
                    context(_, 'an answer has constraints on a variable with no finite domain')))
    ).

% The answers of Goal whose pending constraints can hold. It is an error if there is no telling.
settled(Goal) :- '$residue_mark'(Mark), call(Goal), can_hold(Goal, Mark).

% A negation or a condition takes success for truth, so within Goal each gets settled answers.
with_settling(Goal0, Goal) :-
    (   var(Goal0) -> Goal = Goal0
    ;   Goal0 = Module:Inner0 -> with_settling(Inner0, Inner), Goal = Module:Inner
    ;   construct(Goal0, Roles)
    ->  Goal0 =.. [Name|Parts0], maplist(part, Roles, Parts0, Parts), Goal =.. [Name|Parts]
    ;   Goal = Goal0
    ).

construct((_, _), [goal, goal]).
construct((_ ; _), [goal, goal]).
construct((_ -> _), [test, goal]).
construct((_ *-> _), [test, goal]).
construct(\+ _, [test]).
construct(not(_), [test]).
construct(once(_), [test]).
construct(forall(_, _), [test, test]).
construct(findall(_, _, _), [term, test, term]).
construct(aggregate_all(_, _, _), [term, test, term]).

part(term, Term, Term).
part(goal, Goal0, Goal) :- with_settling(Goal0, Goal).
part(test, Goal0, ( '$residue_mark'(Mark), Goal, law_cases:can_hold(Goal0, Mark) )) :-
    with_settling(Goal0, Goal).

% Labeling the goal's own variables runs whatever waits on them, which settling would not dare.
can_hold(Goal, Mark) :-
    (   '$none_pending_since'(Mark) -> true
    ;   \+ \+ ( label_bounded(Goal, _), '$settled_since'(Mark) )
    ).

label_bounded(Term, Left) :-
    term_attvars(Term, Constrained),
    (   Constrained \== [], current_predicate(clpfd:fd_size/2),
        include(is_bounded, Constrained, Bounded), Bounded \== []
    ->  clpfd:label(Bounded), label_bounded(Term, Left)
    ;   Left = Constrained
    ).

is_bounded(Variable) :- clpfd:fd_size(Variable, Size), integer(Size).

% Fails, and leaves the reason for `knave check` to show.
refuted(Format, Terms) :- nb_setval('$law_reason', Format-Terms), fail.

forget_reason :- nb_setval('$law_reason', none).

% Reason is Format-Terms, or `none`.
reason(Reason) :- nb_getval('$law_reason', Reason).
