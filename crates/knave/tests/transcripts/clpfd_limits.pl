% Constraints on extreme input. SWI-Prolog does not finish some of these, and differs on others.
:- use_module(library(clpfd)).

nested(0, X, X) :- !.
nested(N, X, abs(E) + 0) :- M is N - 1, nested(M, X, E).

negated(0, P, P) :- !.
negated(N, P, #\ Q) :- M is N - 1, negated(M, P, Q).

endless :- _ #< _, endless.

% Constraints count toward the stack limit.
?- current_prolog_flag(stack_limit, Limit),
   setup_call_cleanup(set_prolog_flag(stack_limit, 4000000), endless, set_prolog_flag(stack_limit, Limit)).
   resource_error(_).

% Depth needs no native stack.
?- \+ \+ ( nested(100000, -2, E), Y #= E, Y == 2 ).
   true.
?- \+ \+ ( negated(20000, X #= 1, P), call(P), X == 1 ).
   true.

?- \+ \+ ( X = X + 1, catch(_ #= X, error(domain_error(clpfd_expression, _), _), true) ).
   true.
?- _ #= 3 ^ X, X = 1000000000000000.
   resource_error(memory).
?- [X,Y] ins 0..1000000000000000, X #< Y, call_with_time_limit(0.02, Y #< X).
   throws(time_limit_exceeded).

% A function with no value is false inside a formula, and fails outside one.
?- _ #= 0 ^ Y, Y = -1.
   false.
?- _ #= 2 ^ Y #<==> B, Y = -1.
   B = 0.
?- _ #= msb(X) #<==> B, X = 0.
   B = 0.

?- cumulative([job]).
   type_error(task, job).
?- disjoint2([square(1, 1)]).
   type_error(rectangle, square(1, 1)).
?- automaton([_], [source(a)], [a-b]).
   type_error(arc, a-b).
