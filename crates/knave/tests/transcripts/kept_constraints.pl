% Constraints come back with a term that has been kept past backtracking.
:- use_module(library(clpfd)).

?- X in 1..3, setof(_V, (member(_V, [1,2,3,4]), \+ \+ X = _V), Values).
   Values = [1,2,3], X in 1..3.
?- dif(_Y, z), bagof(_X, (member(_X, [1,2]), _Y = _Y), Bag), \+ _Y = z.
   Bag = [1,2].
?- dif(Y, z), bagof(_X, member(_X-Y, [1-a,2-b,3-a,4-z]), Bag).
   Y = a, Bag = [1,3] ; Y = b, Bag = [2].

?- _X in 1..3, recorda(kept, _X, _Reference), recorded(kept, _Y), instance(_Reference, _Z),
   fd_dom(_Y, First), fd_dom(_Z, Second).
   First = 1..3, Second = 1..3.
?- dif(_X, a), recordz(apart, f(_X)), member(Value, [a,b]), recorded(apart, f(Value)).
   Value = b.
?- findnsols(2, _X, (member(_N, [2,3,4]), _X in 1.._N), _Xs), maplist(fd_dom, _Xs, Domains).
   Domains = [1..2,1..3] ; Domains = [1..4].
?- aggregate_all(max(_N, _X), (member(_N, [2,3,1]), _X in 0.._N), max(Most, _Y)), fd_dom(_Y, Domain).
   Most = 3, Domain = 0..3.
?- distinct(_X, (member(N, [2,3,3]), _X in 0..N)).
   N = 2 ; N = 3.
