% library(hashtable).
square(Table, N) :- Square is N*N, ht_put(Table, N, Square).
drop(Table, N) :- ht_del(Table, N, _).
?- ht_new(_H), ht_is_hashtable(_H), ht_size(_H, N), ht_pairs(_H, P).
   N = 0, P = [], det.
?- ht_is_hashtable(_).
   false.
?- ht_new(_H), ht_put(_H, a, 1), ht_put(_H, a, 2), ht_get(_H, a, V), ht_size(_H, N).
   V = 2, N = 1, det.
?- ht_new(_H), (ht_put(_H, a, 1), fail ; ht_get(_H, a, _)).
   false.
?- ht_new(_H), ht_put_new(_H, a, 1), ht_put_new(_H, a, 2).
   false.
?- ht_new(_H), ht_put(_H, a, 1), ht_update(_H, a, O, 2), ht_get(_H, a, V).
   O = 1, V = 2, det.
?- ht_new(_H), ht_update(_H, a, _, 2).
   false.
?- ht_new(_H), ht_put(_H, k, [a|_T], [], _T), ht_put(_H, k, [b|_U], [], _U), ht_get(_H, k, V).
   V = [b,a], det.
?- ht_new(_H), ht_put(_H, b, 1), ht_put(_H, a, X), ht_pairs(_H, P), ht_keys(_H, _K), msort(_K, K).
   P = [a-X,b-1], K = [a,b], det.
?- ht_pairs(_H, [b-1,a-2]), ht_get(_H, a, V).
   V = 2, det.
?- ht_pairs(_H, [b-1,a-2]), setof(_K-_V, ht_gen(_H, _K, _V), P).
   P = [a-2,b-1], det.
?- ht_new(_H), numlist(1, 200, _L), maplist(square(_H), _L), numlist(3, 199, _D), maplist(drop(_H), _D), ht_pairs(_H, P), ht_size(_H, N).
   P = [1-1,2-4,200-40000], N = 3, det.
?- ht_new(_H), ht_del(_H, a, _).
   false.
?- ht_new(_H), ht_put(_H, f(_), 1).
   det.
?- ht_new(_H), ht_put(_H, _, 1).
   instantiation_error.
?- ht_new(_H), ht_get(_H, _, 1).
   false.
