% library(terms).
step(X, Y) :- integer(X), Y is X + 1.
total(X, S0, S) :- integer(X), S is S0 + X.
number_leaf(a, N, N0, N) :- N is N0 + 1.
?- mapargs(succ, f(1,2), T).
   T = f(2,3), det.
?- mapargs(succ, T, f(1,2)).
   T = f(0,1), det.
?- mapargs(succ, a, T).
   T = a, det.
?- mapsubterms(step, f(1,[2,a],X), T).
   T = f(2,[3,a],X), det.
?- mapsubterms([_X,v]>>var(_X), f(X), T).
   T = f(X), det.
?- mapsubterms_var([_X,v]>>var(_X), f(X), T).
   T = f(v), det.
?- foldsubterms(total, f(1,g(2,_)), 0, S).
   S = 3, det.
?- foldsubterms(number_leaf, f(a,g(a,X)), T, 0, S).
   X = a, T = f(1,g(2,3)), S = 3, det.
?- same_functor(f(a), T).
   T = f(_), det.
?- same_functor(T, f(a,b), N).
   T = f(_,_), N = 2, det.
?- same_functor(A, B, f, 2).
   A = f(_,_), B = f(_,_), det.
?- same_functor(f(), T).
   T = f(), det.
?- same_functor(a, T, N, A).
   T = a, N = a, A = 0, det.
?- same_functor(_, _).
   instantiation_error.
?- subsumes(f(X), f(a)).
   X = a, det.
?- subsumes_chk(f(a), f(_)).
   false.
?- variant(f(X,Y), f(Y,X)).
   det.
?- term_subsumer(f(a,a,b,g(1)), f(c,c,d,g(1)), T).
   T = f(_A,_A,_,g(1)), det.
?- term_factorized(f(g(a),g(a),h(b)), T, S).
   T = f(_A,_A,h(b)), S = [_A=g(a)], det.
?- term_factorized(f(g(h(1)),g(h(1)),h(1)), T, S).
   T = f(_A,_A,_B), S = [_A=g(_B),_B=h(1)], det.
?- _X = f(_X), term_factorized(_X, T, S).
   S = [T=f(T)], det.
?- term_size(a, N), term_size(f(a,b), M).
   N = 0, M = 3, det.
?- _X = g(a), term_size(f(_X,_X,_), N).
   N = 6, det.

% A tail that is no list is an error, if all before it matches.
?- f(x) =.. [_|a].
   type_error(list,a).
?- f(x) =.. [_,_|a].
   type_error(list,a).
?- f(x) =.. [g|a].
   false.

% The quick way to hash a flat term agrees with the general one.
?- forall(member(_Term, [a, 7, "text", 1.5, key(1, b), [x]]), ( term_hash(_Term, _Hash), term_hash(_Term, 9, 16777216, _Hash) )).
   true.
