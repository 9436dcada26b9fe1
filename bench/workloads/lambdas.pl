% A pipeline of list operations, each given a lambda. library(yall) is autoloaded,
% as in most programs, so swipl copies each lambda before it calls it.
% Stresses: >>, maplist/3,4, foldl/4, include/3, partition/4.

:- use_module(library(apply)).

rounds(400).

main :-
    rounds(N),
    numlist(1, N, Rounds),
    numlist(1, 200, Xs),
    foldl(round(Xs), Rounds, 0, Sum),
    write(lambdas(N, Sum)), nl.

round(Xs, I, Sum0, Sum) :-
    maplist([X, Y]>>(Y is (X * X + I) mod 101), Xs, Ys),
    maplist([A, B, A-B]>>true, Xs, Ys, Pairs),
    include([K-V]>>((K + V) mod 3 =\= 0), Pairs, Kept),
    partition([_-W]>>(W < 50), Kept, Low, High),
    length(High, Count),
    foldl([P-Q, S0, S]>>(S is (S0 * 31 + P * Q + Count) mod 1000000007), Low, Sum0, Sum).
