% Cuts, conditions, meta-calls, exceptions and cleanup.

digit(1). digit(2). digit(3).

first(X) :- digit(X), !.
cut_in_branch(X) :- ( digit(X), X > 1, ! ; X = none ).
cut_in_branch(other).
cut_in_else(X) :- ( digit(7) -> X = then ; digit(X), ! ).
cut_in_else(other).
cut_in_condition(X) :- ( digit(X), !, X > 1 -> true ; X = else ).
cut_in_call(X) :- call((digit(X), !)).
cut_in_call(other).
cut_in_negation :- \+ ( digit(X), !, X > 1 ).
soft(List, X) :- ( member(X, List) *-> true ; X = none ).

?- first(X).
   X = 1, det.
?- cut_in_branch(X).
   X = 2.
?- cut_in_else(X).
   X = 1.
?- cut_in_condition(X).
   X = else.
?- cut_in_call(X).
   X = 1 ; X = other.
?- cut_in_negation.
   true.
?- soft([a, b], X).
   X = a ; X = b.
?- soft([], X).
   X = none.
?- Cut = !, ( digit(X), call(Cut) ).
   X = 1 ; X = 2 ; X = 3.

% A variable that only some branches mention.
partly(N, X, Y) :- ( N > 1 -> A = big, B = A ; N > 0 -> A = small ; true ), X = A, Y = B.

?- partly(2, X, Y).
   X = big, Y = big.
?- partly(1, X, Y), var(Y).
   X = small.
?- partly(0, X, Y), X \== Y.
   true.

% A condition that fails binds nothing.
same_or_not(X, Y, Result) :- ( X = Y -> Result = same ; Result = different ).
rotate(A, B, C, Result) :- triple(B, C, A, Result).
triple(A, B, C, A-B-C).

?- same_or_not(f(X, a), f(1, b), Result), var(X).
   Result = different.
?- same_or_not(f(X, a), f(1, a), Result).
   X = 1, Result = same.
?- rotate(1, 2, 3, Result).
   Result = 2-3-1.

% Meta-calls
?- call(triple(1), 2, 3, Result).
   Result = 1-2-3.
?- call(',', digit(X), X > 2).
   X = 3.
?- call(call, call, digit, 2).
   true.
?- call((fail, 1)).
   type_error(callable, (fail, 1)).
?- call(_).
   instantiation_error.
?- no_such_predicate(1).
   existence_error(procedure, no_such_predicate/1).
?- findall(X, 1, _).
   type_error(callable, 1).

conjunction(0, Goal, Goal) :- !.
conjunction(N, Last, (succ_or_zero(N), Rest)) :- M is N - 1, conjunction(M, Last, Rest).
succ_or_zero(_).

?- conjunction(5000, digit(X), _Goal), call(_Goal).
   X = 1 ; X = 2 ; X = 3.
?- conjunction(700, (digit(X), !), _Goal), call(_Goal).
   X = 1.

% Exceptions
?- catch(( X = 1, throw(ball(X)) ), ball(Y), true), var(X).
   Y = 1.
?- catch(catch(throw(a), b, X = inner), a, X = outer).
   X = outer.
?- catch(digit(X), _, true), X > 1, throw(late).
   throws(late).
?- catch(( digit(X), ( X == 2 -> throw(again) ; true ) ), again, X = caught).
   X = 1 ; X = caught.
?- catch(true, _, fail).
   det.
?- findall(Xs, ( digit(N), catch(findall(X, ( digit(X), X > N, throw(out) ), Xs), out, Xs = out) ), All).
   All = [out, out, []].

% Cleanup
?- setup_call_cleanup(true, write(goal), write(' done')).
   outputs("goal done"), det.
?- setup_call_cleanup(true, fail, write(done)).
   outputs("done"), false.
?- catch(setup_call_cleanup(true, throw(x), write(done)), x, write(' caught')).
   outputs("done caught").
?- findall(X, ( setup_call_cleanup(true, digit(X), write(done)), write(X) ), _).
   outputs("12done3").
?- once(( call_cleanup(digit(_), write(outer)), call_cleanup(digit(_), write(inner)) )).
   outputs("innerouter").
?- setup_call_catcher_cleanup(true, digit(_), Reason, write(Reason)), !.
   outputs("!").

% Rules that match without binding
size([], N) => N = 0.
size([_|Tail], N) => size(Tail, M), N is M + 1.
twin(X, X, Result) => Result = yes.
twin(_, Y, Result), atom(Y) => Result = atom.

?- size([a, b], N).
   N = 2, det.
?- size(_, _).
   existence_error(matching_rule, size(_, _)).
?- twin(X, a, Result), var(X).
   Result = atom.
?- twin(f(X), f(X), Result).
   Result = yes.

% A cut from outside a condition leaves that condition's own cut nothing stale to go back to.
cut_past_condition(X) :-
    prolog_current_choice(Choice), digit(_),
    ( prolog_cut_to(Choice), between(1, 3, X), digit(_) -> true ; X = else ).

?- cut_past_condition(X).
   X = 1.

% A catch/3 that has been left takes no later ball.
?- catch(setup_call_cleanup(true, digit(_), true), _, write(wrong)), throw(late).
   throws(late).
?- reset(catch(shift(a), _, write(wrong)), a, _), throw(late).
   throws(late).

% A goal that is a variable until findall/3 starts is part of the construct around it.
until(Stop, Digits) :- findall(X, ( digit(X), Stop ), Digits).

?- until(!, Digits).
   Digits = [1].
?- _Goal = ( digit(X), user:! ), call(_Goal).
   X = 1.
?- assertz((late_rule(a) => true)), late_rule(a), late_rule(b).
   existence_error(matching_rule, late_rule(b)).
