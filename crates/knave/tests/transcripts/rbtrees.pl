% library(rbtrees).
abc(T) :- list_to_rbtree([b-2,a-1,c-3], T).
put(K, T0, T) :- rb_insert_new(T0, K, K, T), is_rbtree(T).
delete_key(K, T0, T) :- rb_delete(T0, K, K, T), is_rbtree(T).
scrambled(Step, Keys) :- findall(K, (between(1, 210, I), K is I*Step mod 211), Keys).
?- rb_new(_T), rb_empty(_T), rb_size(_T, N).
   N = 0, det.
?- abc(_T), rb_empty(_T).
   false.
?- abc(_T), rb_visit(_T, L), rb_keys(_T, K), rb_size(_T, N).
   L = [a-1,b-2,c-3], K = [a,b,c], N = 3, det.
?- abc(_T), rb_lookup(c, V, _T).
   V = 3, det.
?- abc(_T), rb_lookup(d, _, _T).
   false.
?- abc(_T), rb_in(K, V, _T).
   K = a, V = 1
;  K = b, V = 2
;  K = c, V = 3.
?- abc(_T), rb_min(_T, K, V), rb_max(_T, J, W).
   K = a, V = 1, J = c, W = 3, det.
?- abc(_T), rb_next(_T, a, K, V), rb_previous(_T, c, J, W).
   K = b, V = 2, J = b, W = 2, det.
?- abc(_T), rb_next(_T, c, _, _).
   false.
?- abc(_T), rb_next(_T, aa, K, _).
   false.
?- abc(_T), rb_previous(_T, bb, K, _).
   false.
?- abc(_T), rb_insert(_T, a, 9, _U), rb_visit(_U, L).
   L = [a-9,b-2,c-3], det.
?- abc(_T), rb_insert_new(_T, a, 9, _).
   false.
?- abc(_T), rb_update(_T, a, 9, _U), rb_update(_U, b, O, 8, _V), rb_visit(_V, L).
   O = 2, L = [a-9,b-8,c-3], det.
?- abc(_T), rb_update(_T, d, 9, _).
   false.
?- abc(_T), rb_apply(_T, c, succ, _U), rb_visit(_U, L).
   L = [a-1,b-2,c-4], det.
?- abc(_T), rb_delete(_T, b, _U), rb_visit(_U, L).
   L = [a-1,c-3], det.
?- abc(_T), rb_delete(_T, d, _).
   false.
?- abc(_T), rb_del_min(_T, K, V, _U), rb_del_max(_U, J, W, _V), rb_visit(_V, L).
   K = a, V = 1, J = c, W = 3, L = [b-2], det.
?- abc(_T), rb_map(_T, integer), rb_map(_T, succ, _U), rb_visit(_U, L).
   L = [a-2,b-3,c-4], det.
?- abc(_T), rb_partial_map(_T, [a,c], succ, _U), rb_visit(_U, L).
   L = [a-2,b-2,c-4], det.
?- abc(_T), rb_partial_map(_T, [a,d], succ, _U), rb_visit(_U, L).
   false.
?- abc(_T), rb_fold([_P,_S,[_P|_S]]>>true, _T, [], L).
   L = [c-3,b-2,a-1], det.
?- abc(_T), rb_clone(_T, _U, P), rb_visit(_U, L).
   P = [a-_A,b-_B,c-_C], L = [a-_A,b-_B,c-_C], det.
?- list_to_rbtree([a-2,a-1], _T), rb_visit(_T, L).
   L = [a-1,a-2], det.
?- forall((between(1, 40, _N), findall(_K-_K, between(1, _N, _K), _Ps)), (ord_list_to_rbtree(_Ps, _T), is_rbtree(_T), rb_visit(_T, _Ps))).
   det.
?- is_rbtree(_).
   false.
?- is_rbtree(foo).
   false.
?- scrambled(37, _Ks), rb_new(_E), foldl(put, _Ks, _E, _T), rb_keys(_T, _Sorted), numlist(1, 210, _Sorted), scrambled(101, _Ds), foldl(delete_key, _Ds, _T, _U), rb_size(_U, N).
   N = 0, det.
?- rb_visit(_, _).
   existence_error(matching_rule,rbtrees:rb_visit(_,_)).
?- abc(_T), rb_partial_map(_T, [c,a], succ, _).
   false.
?- list_to_rbtree([a-1], _T), rb_map(_T, [_X,_Y]>>between(0, _X, _Y), _U), rb_lookup(a, V, _U).
   V = 0
;  V = 1, det.

% Changes in place keep the balance, outlast backtracking, and leave each node with its key.
?- rb_new(_Tree), nb_rb_insert(_Tree, 0, first), nb_rb_get_node(_Tree, 0, _Node),
   forall(( between(1, 100, N), Key is N * 37 mod 101 ), ( nb_rb_insert(_Tree, Key, f(N)), is_rbtree(_Tree) )),
   nb_rb_set_node_value(_Node, changed), rb_lookup(0, Value, _Tree), rb_size(_Tree, Size).
   Value = changed, Size = 101.
?- list_to_rbtree([a-1,c-2,e-3], _Tree), rb_partial_map(_Tree, [b,c], succ, _).
   false.
?- rb_visit(_, _).
   throws(error(existence_error(matching_rule, _), context(rbtrees:rb_visit/2, _))).
