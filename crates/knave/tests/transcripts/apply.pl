% library(apply).
sum(X, S0, S) :- S is S0 + X.
sum(X, Y, S0, S) :- S is S0 + X*Y.
sum(X, Y, Z, S0, S) :- S is S0 + X*Y*Z.
sum(X, Y, Z, W, S0, S) :- S is S0 + X*Y*Z*W.
half(X, Y) :- X mod 2 =:= 0, Y is X // 2.
bit(0).
bit(1).
?- maplist(bit, [X,Y]).
   X = 0, Y = 0
;  X = 0, Y = 1
;  X = 1, Y = 0
;  X = 1, Y = 1, det.
?- maplist(=(a), L).
   L = []
;  L = [a]
;  L = [a,a]
;  ... .
?- maplist(succ, L, [1,2]).
   L = [0,1], det.
?- maplist(plus, [1,2], [3,4], L).
   L = [4,6], det.
?- maplist(sum, [1,2], [3,4], [5,6], L).
   L = [8,14], det.
?- maplist(succ, [1], [_,_]).
   false.
?- maplist(_, [1]).
   instantiation_error.
?- include(bit, [0,2,X], L).
   X = 0, L = [0,0], det.
?- exclude(bit, [0,2,X], L).
   X = 0, L = [2], det.
?- include(bit, foo, _).
   false.
?- partition(bit, [0,2,1], I, E).
   I = [0,1], E = [2], det.
?- partition(compare(_), [], L, E, G).
   L = [], E = [], G = [], det.
?- partition([X,O]>>compare(O, X, 2), [1,2,3,0], L, E, G).
   L = [1,0], E = [2], G = [3], det.
?- partition([_,odd]>>true, [1], _, _, _).
   type_error(oneof([<,=,>]),odd).
?- convlist(half, [1,2,3,4], L).
   L = [1,2], det.
?- foldl(sum, [1,2,3], 0, S).
   S = 6, det.
?- foldl(sum, [1,2], [3,4], 0, S).
   S = 11, det.
?- foldl(sum, [1,2], [3,4], [5,6], 0, S).
   S = 63, det.
?- foldl(sum, [1,2], [3,4], [5,6], [7,8], 0, S).
   S = 489, det.
?- scanl(sum, [1,2,3], 0, S).
   S = [0,1,3,6], det.
?- scanl(sum, [1,2], [3,4], 0, S).
   S = [0,3,11], det.
?- scanl(sum, [1,2], [3,4], [5,6], 0, S).
   S = [0,15,63], det.
?- scanl(sum, [1,2], [3,4], [5,6], [7,8], 0, S).
   S = [0,105,489], det.
