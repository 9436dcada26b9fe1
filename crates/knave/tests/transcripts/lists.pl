% library(lists): answer order, determinism and errors.
?- member(X, [a,b,c]).
   X = a
;  X = b
;  X = c, det.
?- member(a, L).
   L = [a|_]
;  L = [_,a|_]
;  L = [_,_,a|_]
;  ... .
?- member(_, foo).
   false.
?- append(X, Y, [1,2]).
   X = [], Y = [1,2]
;  X = [1], Y = [2]
;  X = [1,2], Y = [].
?- append([1], [2], L).
   L = [1,2], det.
?- append([[1],[],[2,3]], L).
   L = [1,2,3], det.
?- append([X,Y], [1]).
   X = [], Y = [1]
;  X = [1], Y = [].
?- append(_, [1]).
   instantiation_error.
?- append(foo, _).
   type_error(list,foo).
?- prefix(P, [1,2]).
   P = []
;  P = [1]
;  P = [1,2].
?- select(X, [1,2,3], R).
   X = 1, R = [2,3]
;  X = 2, R = [1,3]
;  X = 3, R = [1,2], det.
?- select(x, L, [1,2]).
   L = [x,1,2]
;  L = [1,x,2]
;  L = [1,2,x].
?- select(b, [a,b,c,b], x, L).
   L = [a,x,c,b]
;  L = [a,b,c,x].
?- selectchk(b, [a,b,c,b], L).
   L = [a,c,b], det.
?- selectchk(b, [a,b,c,b], x, L).
   L = [a,x,c,b], det.
?- nextto(X, Y, [1,2,3]).
   X = 1, Y = 2
;  X = 2, Y = 3.
?- delete([a,f(X),b,f(1)], f(_), L).
   L = [a,b], det.
?- delete([a,X,b], a, L).
   L = [b], det.
?- nth0(I, [a,b,c], E).
   I = 0, E = a
;  I = 1, E = b
;  I = 2, E = c, det.
?- findall(_E, (between(1, 11, _I), nth1(_I, [a,b,c,d,e,f,g,h,i,j], _E)), L).
   L = [a,b,c,d,e,f,g,h,i,j], det.
?- nth1(I, [a,b,a], a).
   I = 1
;  I = 3, det.
?- nth0(7, [a,b,c,d,e,f,g,h,i], E).
   E = h, det.
?- nth1(2, L, x).
   L = [_,x|_], det.
?- nth1(0, [a], _).
   false.
?- nth0(-1, [a], _).
   false.
?- nth1(-1, [a], _).
   false.
?- nth0(a, [a], _).
   type_error(integer,a).
?- nth1(1.0, [a], _).
   type_error(integer,1.0).
?- nth1(I, L, x).
   I = 1, L = [x|_]
;  I = 2, L = [_,x|_]
;  I = 3, L = [_,_,x|_]
;  ... .
?- nth0(I, [a,b], E, R).
   I = 0, E = a, R = [b]
;  I = 1, E = b, R = [a].
?- nth1(2, L, x, [a,b]).
   L = [a,x,b], det.
?- nth1(I, L, x, [a,b]).
   I = 1, L = [x,a,b]
;  I = 2, L = [a,x,b]
;  I = 3, L = [a,b,x].
?- nth1(0, [a], _, _).
   type_error(positive_integer,0).
?- nth0(-1, [a], _, _).
   type_error(nonneg,-1).
?- nth1(-1, [a], _, _).
   type_error(positive_integer,-1).
?- nth1(a, [a], _, _).
   type_error(positive_integer,a).
?- last([1,2,3], X).
   X = 3, det.
?- last([], _).
   false.
?- last(L, x).
   L = [x]
;  L = [_,x]
;  L = [_,_,x]
;  ... .
?- proper_length([a,b], N).
   N = 2, det.
?- proper_length([a|_], _).
   false.
?- same_length([1,2], L).
   L = [_,_], det.
?- same_length(L, [1,2]).
   L = [_,_], det.
?- reverse([1,2,3], L).
   L = [3,2,1], det.
?- reverse(L, [1,2,3]).
   L = [3,2,1], det.
?- reverse(L, R).
   L = [], R = []
;  L = [_A], R = [_A]
;  L = [_A,_B], R = [_B,_A]
;  ... .
?- permutation([1,2,3], P).
   P = [1,2,3]
;  P = [1,3,2]
;  P = [2,1,3]
;  P = [2,3,1]
;  P = [3,1,2]
;  P = [3,2,1].
?- permutation(P, [1,2,3]).
   P = [1,2,3]
;  P = [1,3,2]
;  P = [2,1,3]
;  P = [3,1,2]
;  P = [2,3,1]
;  P = [3,2,1].
?- permutation([1|T], [2,1]).
   T = [2].
?- permutation(A, B).
   A = [], B = []
;  A = [_A], B = [_A]
;  A = [_A,_B], B = [_A,_B]
;  ... .
?- permutation([1,2], [1]).
   false.
?- permutation(foo, _).
   type_error(list,foo).
?- permutation([1], foo).
   type_error(list,foo).
?- flatten([a,[b,[X,[]],c],[d|T]], L).
   L = [a,b,X,c,d,T], det.
?- flatten(a, L).
   L = [a], det.
?- flatten(X, L).
   L = [X], det.
?- flatten([[a]], [[a]]).
   false.
?- flatten([X], []).
   false.
?- clumped([a,a,b,X,X,a], L).
   L = [a-2,b-1,X-2,a-1], det.
?- clumped([], L).
   L = [], det.
?- sum_list([1,2.5,1+1], S).
   S = 5.5, det.
?- sum_list([], S).
   S = 0, det.
?- sum_list([a], _).
   type_error(evaluable,a/0).
?- sum_list(_, _).
   existence_error(matching_rule,lists:sum_list(_,0,_)).
?- sum_list(foo, _).
   existence_error(matching_rule,lists:sum_list(foo,0,_)).
?- max_list([1,3.0,2], M).
   M = 3.0, det.
?- max_list([1+1], M).
   M = 1+1, det.
?- max_list([], _).
   false.
?- max_list(_, _).
   existence_error(matching_rule,lists:max_list(_,_)).
?- min_list([2,1,3], M).
   M = 1, det.
?- min_list([], _).
   false.
?- max_member(M, [1,a,f(x),"s"]).
   M = f(x), det.
?- min_member(M, [b,2,1.0]).
   M = 1.0, det.
?- max_member(_, []).
   false.
?- max_member(_, _).
   existence_error(matching_rule,lists:max_member(_,_)).
?- max_member(=<, M, [1,2.0,2]).
   M = 2.0, det.
?- min_member(=<, M, [3,1.0,1]).
   M = 1.0, det.
?- numlist(1, 4, L).
   L = [1,2,3,4], det.
?- numlist(2, 2, L).
   L = [2], det.
?- numlist(2, 1, _).
   false.
?- numlist(a, 1, _).
   type_error(integer,a).
?- numlist(1, _, _).
   instantiation_error.
?- is_set([a,X,Y]).
   det.
?- is_set([a,b,a]).
   false.
?- is_set([a|_]).
   false.
?- list_to_set([b,X,a,1,b,X,1.0,Y], L).
   L = [b,X,a,1,1.0,Y], det.
?- list_to_set([a|_], _).
   instantiation_error.
?- list_to_set(foo, _).
   type_error(list,foo).
?- intersection([a,b,c,a], [c,a], L).
   L = [a,c,a], det.
?- union([a,b,c], [c,d], L).
   L = [a,b,c,d], det.
?- subtract([a,b,c,b], [b], L).
   L = [a,c], det.
?- subtract([X,b], [a], L).
   X = a, L = [b], det.
?- subset([a,c], [c,b,a]).
   det.
?- subset([d], [a]).
   false.
?- subset(_, [a]).
   existence_error(matching_rule,lists:subset(_,[a])).
?- subtract(_, [a], _).
   existence_error(matching_rule,lists:subtract(_,[a],_)).
?- union(_, [a], _).
   existence_error(matching_rule,lists:union(_,[a],_)).
?- intersection(foo, [a], _).
   existence_error(matching_rule,lists:intersection(foo,[a],_)).

?- '$skip_list'(Length, [a,b|c], Rest).
   Length = 2, Rest = c.
