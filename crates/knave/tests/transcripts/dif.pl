% dif/2.
?- dif(a, b).
   det.
?- dif(X, X).
   false.
?- dif(X, a).
   dif(X,a), det.
?- dif(a, X).
   dif(X,a), det.
?- dif(X, Y).
   dif(X,Y), det.
?- dif(X, a), X = a.
   false.
?- dif(X, a), X = b.
   X = b, det.
?- dif(X, a), X = f(Y).
   X = f(Y), det.
?- dif(X, Y), X = Y.
   false.
?- dif(X, Y), Y = X.
   false.
?- dif(X, Y), X = Z, Y = W, Z = W.
   false.
?- dif(X, Y), X = 1.
   X = 1, dif(1,Y), det.
?- dif(X, Y), Y = 1.
   Y = 1, dif(X,1), det.
?- dif(X, Y), freeze(Z, true), Y = Z, X = Z.
   false.
?- dif(f(X,Y), f(1,2)).
   dif(f(X,Y),f(1,2)), det.
?- dif(f(X,Y), f(1,2)), X = 1.
   X = 1, dif(Y,2), det.
?- dif(f(X,Y), f(1,2)), Y = 2.
   Y = 2, dif(X,1), det.
?- dif(f(X,Y), f(1,2)), Y = 3.
   Y = 3, det.
?- dif(f(X,Y), f(1,2)), X = Y.
   Y = X, det.
?- dif(f(X,Y), f(1,2)), Y = 2, X = 1.
   false.
?- dif(f(X,Y), f(1,2)), X-Y = 1-2.
   false.
?- dif([X,Y], [Y,X]), X = Y.
   false.
?- dif(X, f(Y)), X = f(Z), Z = Y.
   false.
?- dif(X, f(X)), X = f(X).
   false.
?- dif(X, a), dif(X, b), member(X, [a,b,c]).
   X = c, det.
?- dif(X, a), dif(X, a).
   dif(X,a), dif(X,a), det.
?- dif(X, 1), dif(Y, 2), X = Y.
   Y = X, dif(X,1), dif(X,2), det.
?- dif(X, a), copy_term(X, Y), Y = a.
   false.
?- dif(X, 1), X = 1.0.
   X = 1.0, det.
?- dif(X, Y), X = f(X), Y = f(Y).
   false.
?- length(_L, 3), maplist(dif(_X), _L), _L = [_A,_B,_C], dif(_A, _B), dif(_B, _C), dif(_A, _C), aggregate_all(count, maplist(between(1, 4), [_X|_L]), N).
   N = 24, det.

% Long terms, made equal from either end, or different in the middle.
?- numlist(1, 50, Ns), same_length(Ns, Xs), dif(Xs, Ns), ( maplist(=, Xs, Ns) ; reverse(Xs, Ys), reverse(Ns, Ms), maplist(=, Ys, Ms) ).
   false.
?- numlist(1, 50, Ns), same_length(Ns, Xs), dif(Xs, Ns), nth1(25, Xs, 0), maplist([X, N]>>ignore(X = N), Xs, Ns).
   true.

% Once it is decided, whichever pair decides it, no variable is constrained.
?- length(_X, 9), length(_Y, 9), forall(between(1, 9, _N), ( dif(_X, _Y), nth1(_N, _X, 1), nth1(_N, _Y, 2), term_attvars(_X-_Y, []) )).
   true.
