% A comment.
:- dynamic seen/1.
walk([H|T], N) :- \+ seen(H), ( N > 0 -> M is N - 1 ; M = -1 ), walk(T, M).
greeting --> [hello], { true }, !, "you".
