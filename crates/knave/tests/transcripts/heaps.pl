% library(heaps). Equal priorities leave in swipl's order, since searches depend on it.
add(P-K, H0, H) :- add_to_heap(H0, P, K, H).
ties(Pairs) :- findall(P-I, (between(1, 14, I), P is I*I mod 3), Pairs).
?- empty_heap(H).
   H = heap(nil,0), det.
?- singleton_heap(H, 1, a).
   H = heap(t(a,1,[]),1), det.
?- empty_heap(_H), foldl(add, [1-a,1-b], _H, H).
   H = heap(t(b,1,[t(a,1,[])]),2), det.
?- empty_heap(_H), foldl(add, [1-a,2-b,3-c,4-d,5-e,6-f], _H, H), get_from_heap(H, _, _, G).
   H = heap(t(a,1,[t(f,6,[]),t(e,5,[]),t(d,4,[]),t(c,3,[]),t(b,2,[])]),6), G = heap(t(b,2,[t(e,5,[t(f,6,[])]),t(c,3,[t(d,4,[])])]),5), det.
?- empty_heap(_H), foldl(add, [1-a,2-b,2-c,2-d,2-e,2-f], _H, H), get_from_heap(H, _, _, G).
   H = heap(t(a,1,[t(f,2,[]),t(e,2,[]),t(d,2,[]),t(c,2,[]),t(b,2,[])]),6), G = heap(t(b,2,[t(e,2,[t(f,2,[])]),t(c,2,[t(d,2,[])])]),5), det.
?- list_to_heap([1-a,1-b,1-c], H).
   H = heap(t(c,1,[t(b,1,[t(a,1,[])])]),3), det.
?- list_to_heap([1-a], _A), list_to_heap([1-b], _B), merge_heaps(_A, _B, H).
   H = heap(t(b,1,[t(a,1,[])]),2), det.
?- ties(_Ps), list_to_heap(_Ps, _H), heap_to_list(_H, L), heap_size(_H, N).
   L = [0-12,0-9,0-6,0-3,1-2,1-1,1-4,1-5,1-7,1-8,1-10,1-11,1-13,1-14], N = 14, det.
?- ties(_Ps), empty_heap(_E), foldl(add, _Ps, _E, _H), heap_to_list(_H, L).
   L = [0-12,0-9,0-6,0-3,1-2,1-1,1-4,1-5,1-7,1-8,1-10,1-11,1-13,1-14], det.
?- list_to_heap([2-b,1-a,3-c], _H), min_of_heap(_H, P, K), min_of_heap(_H, _, _, Q, J).
   P = 1, K = a, Q = 2, J = b, det.
?- list_to_heap([2-b,1-a,3-c], _H), delete_from_heap(_H, P, b, _G), heap_to_list(_G, L).
   P = 2, L = [1-a,3-c], det.
?- list_to_heap([2-b,1-a,3-b], _H), delete_from_heap(_H, P, K, _G), heap_to_list(_G, L).
   P = 1, K = a, L = [2-b,3-b], det.
?- list_to_heap([2-b,1-a,3-b], _H), delete_from_heap(_H, 3, b, _G), heap_to_list(_G, L).
   L = [1-a,2-b], det.
?- list_to_heap([2-b], _H), delete_from_heap(_H, _, z, _).
   false.
?- empty_heap(_H), get_from_heap(_H, _, _, _).
   false.
?- ties(_Ps), list_to_heap(_Ps, _H), is_heap(_H).
   det.
?- is_heap(_).
   false.
