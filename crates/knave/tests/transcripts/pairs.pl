% library(pairs).
?- pairs_keys_values([a-1,b-2], K, V).
   K = [a,b], V = [1,2], det.
?- pairs_keys_values(P, [a,b], [1,2]).
   P = [a-1,b-2], det.
?- pairs_keys_values(P, [a], V).
   P = [a-_A], V = [_A], det.
?- pairs_keys(P, [a]).
   P = [a-_], det.
?- pairs_values([a-1,b-2], V).
   V = [1,2], det.
?- pairs_keys([a], _).
   false.
?- group_pairs_by_key([a-1,a-2,b-3,a-4,X-5,Y-6], G).
   G = [a-[1,2],b-[3],a-[4],X-[5],Y-[6]], det.
?- transpose_pairs([a-2,b-1,c-1], T).
   T = [1-b,1-c,2-a], det.
?- map_list_to_pairs(length, [[a],[]], P).
   P = [1-[a],0-[]], det.
