% library(assoc).
abc(A) :- list_to_assoc([b-2,a-1,c-3], A).
put(K, A0, A) :- put_assoc(K, A0, K, A), is_assoc(A).
delete_key(K, A0, A) :- del_assoc(K, A0, K, A), is_assoc(A).
scrambled(Step, Keys) :- findall(K, (between(1, 210, I), K is I*Step mod 211), Keys).
?- empty_assoc(A).
   A = t, det.
?- abc(A).
   A = t(b,2,-,t(a,1,-,t,t),t(c,3,-,t,t)), det.
?- list_to_assoc([a-1,b-2], A).
   A = t(b,2,<,t(a,1,-,t,t),t), det.
?- list_to_assoc([1-a,2-a,3-a,4-a,5-a], A).
   A = t(3,a,-,t(2,a,<,t(1,a,-,t,t),t),t(5,a,<,t(4,a,-,t,t),t)), det.
?- list_to_assoc([1-a,2-a,3-a,4-a], A).
   A = t(3,a,<,t(2,a,<,t(1,a,-,t,t),t),t(4,a,-,t,t)), det.
?- foldl(put, [1,2,3,4], t, A).
   A = t(2,2,>,t(1,1,-,t,t),t(3,3,>,t,t(4,4,-,t,t))), det.
?- foldl(put, [5,1,3,2], t, A).
   A = t(3,3,<,t(1,1,>,t,t(2,2,-,t,t)),t(5,5,-,t,t)), det.
?- list_to_assoc([a-1,a-2], _).
   domain_error(unique_key_pairs,[a-1,a-2]).
?- list_to_assoc(foo, _).
   type_error(list,foo).
?- list_to_assoc([a], _).
   type_error(pair,a).
?- ord_list_to_assoc([b-1,a-2], _).
   domain_error(key_ordered_pairs,[b-1,a-2]).
?- ord_list_to_assoc([], A).
   A = t, det.
?- abc(_A), assoc_to_list(_A, L), assoc_to_keys(_A, K), assoc_to_values(_A, V).
   L = [a-1,b-2,c-3], K = [a,b,c], V = [1,2,3], det.
?- abc(_A), get_assoc(c, _A, V).
   V = 3, det.
?- abc(_A), get_assoc(d, _A, _).
   false.
?- get_assoc(a, _, _).
   instantiation_error.
?- get_assoc(a, foo, _).
   type_error(btree,foo).
?- assoc_to_keys(foo, _).
   false.
?- abc(_A), put_assoc(a, _A, 9, _B), assoc_to_list(_B, L).
   L = [a-9,b-2,c-3], det.
?- abc(_A), get_assoc(c, _A, V, _B, 9), assoc_to_list(_B, L).
   V = 3, L = [a-1,b-2,c-9], det.
?- abc(_A), gen_assoc(K, _A, V).
   K = a, V = 1
;  K = b, V = 2
;  K = c, V = 3.
?- abc(_A), gen_assoc(a, _A, V).
   V = 1, det.
?- abc(_A), max_assoc(_A, K, V), min_assoc(_A, J, W).
   K = c, V = 3, J = a, W = 1, det.
?- max_assoc(t, _, _).
   false.
?- abc(_A), map_assoc(integer, _A), map_assoc(succ, _A, _B), assoc_to_values(_B, L).
   L = [2,3,4], det.
?- abc(_A), map_assoc(write, _A).
   outputs("123"), det.
?- abc(_A), del_min_assoc(_A, K, V, _B), del_max_assoc(_B, J, W, C).
   K = a, V = 1, J = c, W = 3, C = t(b,2,-,t,t), det.
?- abc(_A), del_assoc(b, _A, V, B).
   V = 2, B = t(a,1,>,t,t(c,3,-,t,t)), det.
?- abc(_A), del_assoc(d, _A, _, _).
   false.
?- del_min_assoc(t, _, _, _).
   false.
?- is_assoc(_).
   false.
?- is_assoc(t(a,1,<,t(b,1,<,t,t),t)).
   false.
?- scrambled(37, _Ks), foldl(put, _Ks, t, _A), assoc_to_keys(_A, _Sorted), numlist(1, 210, _Sorted), scrambled(101, _Ds), foldl(delete_key, _Ds, _A, B).
   B = t, det.
