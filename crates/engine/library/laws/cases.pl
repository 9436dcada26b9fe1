% What claims and their trial share: constrained answers as cases, and the reason for a failure.
:- module(law_cases, [labelled/1, label_bounded/2, refuted/2, forget_reason/0, reason/1]).

% A constrained answer stands for many, or for none, so each of its solutions is taken as one.
labelled(Term) :-
    label_bounded(Term, Left),
    (   Left == [] -> true
    ;   throw(error(instantiation_error,
                    context(_, 'an answer has constraints on a variable with no finite domain')))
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
