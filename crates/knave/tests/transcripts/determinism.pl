% det/1: a declared predicate must succeed once, and leave no choice point.

:- det((colour/2, count_down/1, even/1, odd/1, run/1, stored/1)).
:- dynamic stored/1.
:- meta_predicate run(0).

colour(X, Y) :- X == grass, !, Y = green.
colour(X, Y) :- X == sky, member(Y, [blue,grey]).

count_down(N) :- ( N =:= 0 -> true ; M is N - 1, count_down(M) ).

even(N) :- ( N =:= 0 -> true ; M is N - 1, odd(M) ).
odd(N) :- N > 0, M is N - 1, even(M).

run(Goal) :- call(Goal).

?- colour(grass, X).
   X = green, det.
?- colour(sky, _).
   determinism_error(colour/2, det, nondet, property).
?- colour(sea, _).
   determinism_error(colour/2, det, fail, property).
?- run(throw(up)).
   throws(up).
?- run(( colour(sea, _) ; true )).
   determinism_error(colour/2, det, fail, property).
?- elsewhere:run(context_module(Module)).
   Module = elsewhere.
?- stored(_).
   determinism_error(stored/1, det, fail, property).
?- assertz(stored(1)), stored(X).
   X = 1.
?- even(3).
   determinism_error(_, det, fail, property).
?- predicate_property(even(_), det), \+ predicate_property(member(_, _), det).
   true.
?- det(atom_length/2).
   permission_error(modify, static_procedure, atom_length/2).

% Last calls still take no stack.
?- set_prolog_flag(stack_limit, 2 000 000), count_down(100 000), even(100 000).
   true.
