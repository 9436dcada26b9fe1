same(X, X).
wraps(X, f(X)).
tie(X) :- X = f(X).
:- dynamic twin/2.
twin(X, X).

under(Value, Goal) :-
    setup_call_cleanup(set_prolog_flag(occurs_check, Value), once(Goal), set_prolog_flag(occurs_check, false)).

cycle(Goal) :-
    member(Goal, [ same(X, f(X)), wraps(X, X), tie(X), twin(X, f(X)), clause(twin(X, f(X)), _), X = f(X),
                   f(X, Y) = f(g(Y), g(X)), member(X, [f(X)]), memberchk(X, [f(X)]), X =.. [f, X], arg(1, f(g(X)), X),
                   \+ X \= f(X), unifiable(X, f(X), _), findall(Z-Z, true, [X-f(X)]) ]).

% These have been compiled without the check by the time that it is set.
?- forall(cycle(_Goal), _Goal).
   true.
?- cycle(Goal), under(true, Goal).
   false.
?- cycle(Goal), catch(( ignore(under(error, Goal)) ), error(occurs_check(_, _), _), fail).
   false.
?- catch(under(error, wraps(_X, _X)), error(Formal, _), true).
   Formal = occurs_check(A, f(A)).
?- under(true, ( same(f(A, b), f(a, B)), append([A], [B], Both) )).
   A = a, B = b, Both = [a, b].
% A term that is cyclic already may still be unified.
?- tie(_X), under(true, same(_X, _Y)), cyclic_term(_Y).
   true.
?- forall(cycle(_Goal), _Goal).
   true.
?- set_prolog_flag(occurs_check, perhaps).
   domain_error(occurs_check, perhaps).
