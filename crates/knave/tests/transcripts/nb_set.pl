% library(nb_set).
?- empty_nb_set(_S), forall(member(_X, [c,a,c,b]), add_nb_set(_X, _S)), nb_set_to_list(_S, L), size_nb_set(_S, N).
   L = [a,b,c], N = 3, det.
?- empty_nb_set(_S), add_nb_set(f(_), _S, A), add_nb_set(f(_), _S, B), add_nb_set(f(a), _S, C).
   A = true, B = false, C = true, det.
?- empty_nb_set(_S), add_nb_set(a, _S, false).
   false.
?- empty_nb_set(_S), add_nb_set(b, _S), add_nb_set(a, _S), gen_nb_set(_S, X).
   X = a
;  X = b, det.
?- empty_nb_set(_S), forall((between(1, 2, _), between(1, 300, _X)), add_nb_set(k(_X), _S)), size_nb_set(_S, N).
   N = 300, det.
?- empty_nb_set(_S), add_nb_set(a, _S), empty_nb_set(_S).
   false.
