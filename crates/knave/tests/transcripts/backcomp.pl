% Older names that programs still use.
?- sumlist([1,2], S).
   S = 3, det.
?- string_to_list("ab", L).
   L = [97,98], det.
?- string_to_list(S, [0'a]).
   S = "a", det.
?- string_to_atom("ab", A).
   A = ab, det.
?- string_to_atom(S, ab).
   S = "ab", det.
?- concat_atom([a,1], A).
   A = a1, det.
?- concat_atom(L, -, 'a-b').
   L = [a,b], det.
?- concat(a, b, A).
   A = ab, det.
?- checklist(integer, [1]).
   det.
?- sublist(integer, [1,a], L).
   L = [1], det.
?- write_ln(a), flush.
   outputs("a\n"), det.
?- merge([1,3], [1,2], L).
   L = [1,1,2,3], det.
?- merge_set([1,3], [1,2], L).
   L = [1,2,3], det.
?- proper_list([a]).
   det.
?- free_variables(f(X,Y), L).
   L = [X,Y], det.
?- substring("hello", 2, 3, S).
   S = "ell", det.
?- sformat(S, "~w!", [a]).
   S = "a!", det.
?- 'C'([a,b], X, T).
   X = a, T = [b], det.
