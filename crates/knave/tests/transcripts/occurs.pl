% library(occurs).
?- sub_term(S, f(a,g(X))).
   S = f(a,g(X))
;  S = a
;  S = g(X)
;  X = S.
?- sub_var(X, f(g(X))).
   true.
?- sub_var(_, f(_)).
   false.
?- sub_var(a, f(a,a)).
   true
;  true.
?- contains_term(g(Y), f(g(1),g(2))).
   Y = 1, det.
?- contains_var(a, f(_)).
   false.
?- free_of_term(g(_), f(a)).
   det.
?- free_of_term(a, f(_)).
   false.
?- free_of_var(X, f(Y)).
   det.
?- occurrences_of_term(a, f(a,_,b), N).
   N = 2, det.
?- occurrences_of_var(a, f(a,_,g(a)), N).
   N = 2, det.
?- _S = g(X,Y), sub_term_shared_variables(_S, f(_S,Y,Z), Vs).
   Vs = [Y], det.
