% library(aggregate).
age(ann, 30, a).
age(bob, 25, b).
age(cy, 30, a).
age(di, 25, a).
?- aggregate_all(count, age(_,_,_), N).
   N = 4, det.
?- aggregate_all(count, fail, N).
   N = 0, det.
?- aggregate_all(count, age(_,_,_), 3).
   false.
?- aggregate_all(sum(_A*2), age(_,_A,_), N).
   N = 220, det.
?- aggregate_all(sum(_), fail, N).
   N = 0, det.
?- aggregate_all(sum(_X), member(_X, [a]), _).
   type_error(evaluable,a/0).
?- aggregate_all(max(_A), age(_,_A,_), N).
   N = 30, det.
?- aggregate_all(min(_A+1), age(_,_A,_), N).
   N = 26, det.
?- aggregate_all(max(_), fail, _).
   false.
?- aggregate_all(min(_,_), fail, _).
   false.
?- aggregate_all(max(_X), member(_X, [a,c,b]), M).
   type_error(evaluable,a/0).
?- aggregate_all(min(_X), member(_X, [b,1,a]), M).
   type_error(evaluable,b/0).
?- aggregate_all(max(_X), member(_X, [1+1]), M).
   M = 2, det.
?- aggregate_all(max(_X), member(_X, [1,1.0]), M).
   M = 1.0, det.
?- aggregate_all(max(_A-_N), age(_N,_A,_), M).
   type_error(evaluable,ann/0).
?- aggregate_all(max(_A,_N), age(_N,_A,_), M).
   M = max(30,ann), det.
?- aggregate_all(min(_A,_N), age(_N,_A,_), M).
   M = min(25,bob), det.
?- aggregate_all(bag(_A), age(_,_A,_), L).
   L = [30,25,30,25], det.
?- aggregate_all(set(_A), age(_,_A,_), L).
   L = [25,30], det.
?- aggregate_all(bag(_), fail, L).
   L = [], det.
?- aggregate_all(r(count,sum(_A),max(_A),min(_A,_N),set(_A)), age(_N,_A,_), R).
   R = r(4,110,30,min(25,bob),[25,30]), det.
?- aggregate_all(count-sum(_), fail, R).
   R = 0-0, det.
?- aggregate_all(r(max(_)), fail, R).
   false.
?- aggregate_all(r(max(_N),min(_N,_A)), age(_N,_A,_), R).
   type_error(evaluable,ann/0).
?- aggregate_all(r(max(_X)), member(_X, [1+1]), R).
   R = r(2), det.
?- aggregate_all(r(count,foo), true, _).
   domain_error(aggregate_template,foo).
?- aggregate_all(r(r(count)), true, _).
   domain_error(aggregate_template,r(count)).
?- aggregate_all(foo, true, _).
   domain_error(aggregate_template,foo).
?- aggregate_all(_, true, _).
   instantiation_error.
?- aggregate_all(count, _A, age(_,_A,_), N).
   N = 2, det.
?- aggregate_all(sum(_A), _G, age(_,_A,_G), N).
   N = 80, det.
?- aggregate_all(bag(_N), _A, age(_N,_A,_), N).
   N = [bob,di,ann,cy], det.
?- aggregate_all(max(_), _, fail, N).
   false.
?- aggregate(count, _N^_G^age(_N,A,_G), C).
   A = 25, C = 2
;  A = 30, C = 2, det.
?- aggregate(count, fail, _).
   false.
?- aggregate(max(_A,_N), age(_N,_A,G), M).
   G = a, M = max(30,ann)
;  G = b, M = max(25,bob), det.
?- aggregate(max(_N), _A^age(_N,_A,G), M).
   type_error(evaluable,ann/0).
?- aggregate(min(_A+1), _N^age(_N,_A,G), M).
   G = a, M = 26
;  G = b, M = 26, det.
?- aggregate(r(bag(_N),sum(_A)), age(_N,_A,G), M).
   G = a, M = r([ann,cy,di],85)
;  G = b, M = r([bob],25), det.
?- aggregate(count, _A, _N^age(_N,_A,G), C).
   G = a, C = 2
;  G = b, C = 1, det.
?- aggregate(sum(_A), _N, age(_N,_A,G), C).
   G = a, C = 85
;  G = b, C = 25, det.
?- foreach(member(_X, [1,2]), member(_X, [1,2,3])).
   true.
?- foreach(member(_X, [1,2]), dif(_X, Y)).
   dif(Y,1), dif(Y,2), det.
?- foreach(member(_X, [1,2]), _X = _).
   false.
?- foreach(member(_X, [1,2]), member(_X, L)), length(L, 2), !.
   L = [1,2], det.
?- foreach(fail, fail).
   det.
?- free_variables(_A^f(_A,B,C), C, [], Vs).
   Vs = [B], det.
?- free_variables((p(A), \+ q(B), setof(_X, r(_X,C), D), findall(E,s(E,F),G)), [], [], Vs).
   Vs = [A,C,D,E,F,G], det.
?- free_variables(f(A,B), [], [C,D], Vs).
   Vs = [A,B,C,D], det.
?- aggregate(min(_A+1,_N), _G^age(_N,_A,_G), M).
   M = min(26,bob), det.
?- Box = box(0, _), foreach(between(1, 3, _X), setarg(1, Box, _X)).
   Box = box(3,_), det.
