% library(clpb).
:- use_module(library(clpb)).
pigeons(N, M) :- length(Rows, N), maplist(pigeon(M), Rows), numlist(1, M, Is), maplist(hole(Rows), Is).
pigeon(M, Row) :- length(Row, M), sat(+(Row)).
hole(Rows, I) :- maplist(nth1(I), Rows, Column), sat(card([0,1], Column)).
?- sat(X*Y).
   X = 1, Y = 1, det.
?- sat(X * ~X).
   false.
?- sat(X + ~X).
   sat(X=:=X), det.
?- sat(X+Y).
   sat(X=\=X*Y#Y), det.
?- sat(X+Y), X = 0.
   X = 0, Y = 1, det.
?- sat(X+Y), X = Y.
   X = 1, Y = 1, det.
?- sat(X#Y).
   sat(X=\=Y), det.
?- sat(X#Y), X = Y.
   false.
?- sat(X=:=Y).
   Y = X, sat(X=:=X), det.
?- sat(X=<Y).
   sat(X=:=X*Y), det.
?- sat(X=<Y), sat(Y=<X).
   Y = X, sat(X=:=X), det.
?- sat(X=:=Y*Z).
   sat(X=:=Y*Z), det.
?- sat(X+Y+Z).
   sat(X=\=X*Y#X*Y*Z#X*Z#Y#Y*Z#Z), det.
?- sat(X+Y), sat(Z+W).
   sat(X=\=X*Y#Y), sat(Z=\=Z*W#W), det.
?- sat(X<Y).
   X = 0, Y = 1, det.
?- sat(X>Y).
   X = 1, Y = 0, det.
?- sat(X>=Y), Y = 1.
   X = 1, Y = 1, det.
?- sat(X=\=Y), X = 1.
   X = 1, Y = 0, det.
?- sat(X+Y), labeling([X,Y]).
   X = 0, Y = 1
;  X = 1, Y = 0
;  X = 1, Y = 1, det.
?- sat(X+Y+Z), labeling([Z,Y,X]), X+Y+Z =:= 1.
   X = 0, Y = 0, Z = 1
;  X = 0, Y = 1, Z = 0
;  X = 1, Y = 0, Z = 0.
?- labeling([X]).
   X = 0
;  X = 1, det.
?- labeling([2]).
   domain_error(clpb_variable,2).
?- labeling(foo).
   type_error(list,foo).
?- sat(A =:= (~A + B)).
   A = 1, B = 1, det.
?- sat(card([2], [X,Y,Z])), labeling([X,Y,Z]).
   X = 0, Y = 1, Z = 1
;  X = 1, Y = 0, Z = 1
;  X = 1, Y = 1, Z = 0, det.
?- sat(card([0,2-3], [X,Y,X*Y])), labeling([X,Y]).
   X = 0, Y = 0
;  X = 1, Y = 1, det.
?- sat(card([1], [X,X,Y])).
   X = 0, Y = 1, det.
?- sat(+[X,Y]), sat(*([~X,Z])).
   X = 0, Y = 1, Z = 1, det.
?- sat(+[]).
   false.
?- sat(*([])).
   det.
?- sat(X^(X*Y)).
   Y = 1, sat(X=:=X), det.
?- taut(_X + ~_X, T).
   T = 1, det.
?- taut(_X * ~_X, T).
   T = 0, det.
?- taut(_+_, _).
   false.
?- taut(_X^_Y^(_X+_Y), T).
   T = 1, det.
?- sat(_X=<_Y), sat(_Y=<_Z), taut(_X=<_Z, T).
   T = 1, det.
?- sat(X =:= a).
   X = a, det.
?- sat(a).
   false.
?- sat(a + ~a).
   det.
?- taut(a + ~a, T).
   T = 1, det.
?- taut(a, T).
   T = 0, det.
?- sat_count(_+_, N).
   N = 3, det.
?- sat_count(1, N).
   N = 1, det.
?- sat_count(_X + ~_X, N).
   N = 2, det.
?- sat(_X=<_Y), sat_count(+[1,_X,_Y], N), sat_count(_X, M).
   N = 3, M = 1, det.
?- sat(_X+_Y+_Z), sat_count(+[1,_X], N).
   N = 2, det.
?- length(_L, 100), sat_count(+_L, N).
   N = 1267650600228229401496703205375, det.
?- findall([_X,_Y,_Z]-_M, (sat(_X#_Y), weighted_maximum([5,7,-3], [_X,_Y,_Z], _M)), All).
   All = [[0,1,0]-7], det.
?- sat(X#Y), weighted_maximum([1,1], [X,Y], M).
   X = 0, Y = 1, M = 1
;  X = 1, Y = 0, M = 1, det.
?- weighted_maximum([2,3], [1,X], M).
   uninstantiation_error(1).
?- sat(_X#_Y), random_labeling(1, [_X,_Y]), S is _X+_Y.
   S = 1, det.
?- sat(X+Y), X = 2.
   domain_error(clpb_expr,2).
?- sat(X+Y), X = Z*W, labeling([Y,Z,W]).
   X = 1*1, Y = 0, Z = 1, W = 1
;  X = 0*0, Y = 1, Z = 0, W = 0
;  X = 0*1, Y = 1, Z = 0, W = 1
;  X = 1*0, Y = 1, Z = 1, W = 0
;  X = 1*1, Y = 1, Z = 1, W = 1, det.
?- sat(2).
   domain_error(clpb_expr,2).
?- sat(f(_)).
   domain_error(clpb_expr,f(_)).
?- sat(card(a, [])).
   type_error(list(ground),a).
?- sat(card([1], foo)).
   type_error(list,foo).
?- sat(_X+_Y), copy_term([_X,_Y], [_A,_B]), _A = 0, B = _B.
   B = 1, det.
?- findall([_X,_Y], sat(_X#_Y), [[A,B]]), A = 1.
   A = 1, B = 0, det.
?- pigeons(5, 4).
   false.
?- pigeons(4, 4).
   det.
?- length(_L, 12), sat(card([3], _L)), copy_term(_L, _M, _Goals), maplist(call, _Goals), sat_count(+[1|_M], N).
   N = 220, det.
% Random formulas, held against their truth tables.
formula(0, Vs, F) :- !, random_member(F, [0,1|Vs]).
formula(Depth, Vs, F) :- D is Depth - 1, formula(D, Vs, A), formula(D, Vs, B), random_member(F, [A*B, A+B, A#B, A=<B, ~A, A, card([1], [A,B])]).
truth(F, F) :- integer(F).
truth(A*B, T) :- truth(A, X), truth(B, Y), T is X /\ Y.
truth(A+B, T) :- truth(A, X), truth(B, Y), T is X \/ Y.
truth(A#B, T) :- truth(A, X), truth(B, Y), T is X xor Y.
truth(A=<B, T) :- truth(~A + B, T).
truth(~A, T) :- truth(A # 1, T).
truth(card(_, [A,B]), T) :- truth(A # B, T).
agrees(Seed) :- set_random(seed(Seed)), Vs = [A,B,_,_,_], formula(3, Vs, F), formula(2, Vs, G), random_member(Link, [true, A = B, A = 1]), findall(Vs, (Link, maplist(between(0, 1), Vs), truth(F*G, 1)), Table), findall(Vs, (sat(F), sat(G), Link, labeling(Vs)), Found), msort(Found, Table).
?- findall(_Seed, (between(1, 60, _Seed), \+ agrees(_Seed)), Failures).
   Failures = [], det.
