% What claims and their trial share: constrained answers as cases, and the reason for a failure.
:- module(law_cases,
          [ labelled/1, settled/1, can_hold/2, refuted/2, forget_reason/0, reason/1 ]).

:- meta_predicate settled(0).

% A constrained answer stands for many, or for none, so each of its solutions is taken as one.
% With no finite domain they cannot all be tried.
labelled(Term) :-
    label_bounded(Term, Left),
    (   Left == [] -> true
    ;   '$settle'(Left, _),
        copy_term(Left, _, Goals), '$doubts_text'(Goals, Text),
        throw(error(unsettled_constraints(Goals), context(_, Text)))
    ).

% The answers of Goal whose pending constraints can hold. It is an error if there is no telling.
settled(Goal) :- '$residue_mark'(Mark), call(Goal), can_hold(Goal, Mark).

% In doubt, labeling the goal's own variables runs whatever waits on them, which settling would not dare.
can_hold(Goal, Mark) :-
    (   '$none_pending_since'(Mark) -> true
    ;   catch('$settled_since'(Mark), error(unsettled_constraints(_), _),
              \+ \+ ( label_bounded(Goal, _), '$settled_since'(Mark) ))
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
