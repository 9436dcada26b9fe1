% A puzzle of knights and knaves:  knave run examples/island.pl
:- use_module(library(clpfd)).

% A says "we are both knaves". Knights (1) tell the truth and knaves (0) lie.
island(A, B) :- [A, B] ins 0..1, A #<==> (#\ A #/\ #\ B), label([A, B]).

main :- forall(island(A, B), format("A = ~d, B = ~d~n", [A, B])).
