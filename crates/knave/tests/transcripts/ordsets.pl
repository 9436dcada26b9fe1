% library(ordsets).
?- is_ordset([a,b]).
   det.
?- is_ordset([a,a]).
   false.
?- is_ordset([a|_]).
   false.
?- list_to_ord_set([c,a,c], S).
   S = [a,c], det.
?- ord_empty(S).
   S = [], det.
?- ord_add_element([a,c], b, S).
   S = [a,b,c], det.
?- ord_add_element([a,c], c, S).
   S = [a,c], det.
?- ord_del_element([a,b,c], b, S).
   S = [a,c], det.
?- ord_del_element([a,c], b, S).
   S = [a,c], det.
?- ord_selectchk(b, [a,b,c], S).
   S = [a,c], det.
?- ord_selectchk(b, [a,c], _).
   false.
?- ord_selectchk(b, S, [a,c]).
   S = [a,b,c], det.
?- ord_memberchk(e, [a,b,c,d,e,f]).
   det.
?- ord_memberchk(_, [a]).
   false.
?- ord_disjoint([a,c], [b,d]).
   det.
?- ord_disjoint([a,c], [c]).
   false.
?- ord_intersect([a,c], [b,c]).
   det.
?- ord_intersect([a,c], [b,c], S).
   S = [c], det.
?- ord_intersection([[a,b,c],[b,c],[a,c]], S).
   S = [c], det.
?- ord_intersection([], S).
   false.
?- ord_intersection([a,b], [c], []).
   det.
?- ord_intersection([a,b,d], [b,c,e], I, D).
   I = [b], D = [c,e], det.
?- ord_seteq([a], [a]).
   det.
?- ord_subset([a,c], [a,b,c]).
   det.
?- ord_subset([a,d], [a,b,c]).
   false.
?- ord_subtract([a,b,c,e], [b,d], S).
   S = [a,c,e], det.
?- ord_symdiff([a,b,d], [b,c,e], S).
   S = [a,c,d,e], det.
?- ord_union([a,c], [b,c,d], S).
   S = [a,b,c,d], det.
?- ord_union([[c],[a,d],[],[b,c]], S).
   S = [a,b,c,d], det.
?- ord_union([], S).
   S = [], det.
?- ord_union([a,c], [b,c,d], S, N).
   S = [a,b,c,d], N = [b,d], det.
?- ord_union([1], [1.0], S).
   S = [1.0,1], det.
