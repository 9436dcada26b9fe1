pair(A, B) :- between(1, 3, A), B is 4 - A.

main :- forall(pair(A, B), writeln(A-B)).

law(pairs_can_be_swapped, pair(A, B), pair(B, A)).

:- begin_tests(puzzle).
test(first, B == 3) :- once(pair(_, B)).
:- end_tests(puzzle).
