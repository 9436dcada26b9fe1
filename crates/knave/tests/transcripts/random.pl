% library(random). The draws are seeded, and checked for what must hold of any sequence.
draws(X, Goal, Set) :- set_random(seed(1)), findall(X, (between(1, 300, _), Goal), Xs), sort(Xs, Set).
?- draws(_X, random_between(-1, 2, _X), Set).
   Set = [-1,0,1,2], det.
?- random_between(2, 1, _).
   false.
?- random_between(a, 1, _).
   type_error(integer,a).
?- random_between(1, _, _).
   instantiation_error.
?- random_between(1, 2.0, _).
   type_error(integer,2.0).
?- draws(_X, random(1, 4, _X), Set).
   Set = [1,2,3], det.
?- random(1, 1, _).
   domain_error(not_less_than_one,0).
?- random(a, 1, _).
   type_error(number,a).
?- draws(_X, random(1, 2.0, _X), _Xs), forall(member(_Y, _Xs), (float(_Y), _Y >= 1, _Y < 2)).
   det.
?- draws(_X, random(_X), _Xs), length(_Xs, N), forall(member(_Y, _Xs), (_Y > 0, _Y < 1)).
   N = 300, det.
?- draws(_X, random_member(_X, [a,b,c]), Set).
   Set = [a,b,c], det.
?- random_member(_, []).
   false.
?- random_member(_, foo).
   type_error(list,foo).
?- random_member(_, _).
   instantiation_error.
?- draws(_X-_R, random_select(_X, [a,b], _R), Set).
   Set = [a-[b],b-[a]], det.
?- draws(_L, random_select(x, _L, [a]), Set).
   Set = [[a,x],[x,a]], det.
?- random_select(_, [], _).
   false.
?- random_select(_, _, _).
   instantiation_error.
?- draws(_P, random_permutation([1,2,3], _P), Set).
   Set = [[1,2,3],[1,3,2],[2,1,3],[2,3,1],[3,1,2],[3,2,1]], det.
?- draws(_P, random_permutation(_P, [1,2]), Set).
   Set = [[1,2],[2,1]], det.
?- random_permutation(_, _).
   instantiation_error.
?- random_permutation(foo, _).
   type_error(list,foo).
?- draws(_X-_Y, random_perm2(a, b, _X, _Y), Set).
   Set = [a-b,b-a], det.
?- draws(_S-_R, random_subseq([a,b], _S, _R), Set).
   Set = [[]-[a,b],[a]-[b],[a,b]-[],[b]-[a]], det.
?- draws(_L, random_subseq(_L, [a], [b,c]), Set).
   Set = [[a,b,c],[b,a,c],[b,c,a]], det.
?- draws(_L, random_numlist(0.5, 1, 2, _L), Set).
   Set = [[],[1],[1,2],[2]], det.
?- random_numlist(1, 1, 3, L).
   L = [1,2,3], det.
?- draws(_L, randset(2, 3, _L), Set).
   Set = [[1,2],[1,3],[2,3]], det.
?- draws(_L, randseq(2, 3, _L), Set).
   Set = [[1,2],[1,3],[2,1],[2,3],[3,1],[3,2]], det.
?- randset(4, 3, _).
   false.
?- randseq(4, 3, _).
   false.
?- randset(0, 0, L).
   L = [], det.
?- randset(a, 3, _).
   type_error(nonneg,a).
?- draws(_X, (maybe -> _X = y ; _X = n), Set).
   Set = [n,y], det.
?- maybe(1.0), \+ maybe(0.0), maybe(3, 3), \+ maybe(0, 3).
   det.
?- maybe(2.0).
   type_error(between(0.0,1.0),2.0).
?- maybe(4, 3).
   domain_error(not_less_than_zero,3-4).
?- getrand(_S), random(_X), setrand(_S), random(_Y), _X == _Y.
   det.
?- set_random(seed(7)), numlist(1, 9, _L), random_permutation(_L, _P), set_random(seed(7)), random_permutation(_L, _P).
   det.
