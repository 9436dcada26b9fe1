% A meta-interpreter that counts its steps, running a sort and a permutation search.
% Stresses: clause/2, dispatch on the shape of a goal, call/1 of built-ins.

:- dynamic(sorted/2).
:- dynamic(split/4).
:- dynamic(joined/3).
:- dynamic(arrangement/2).
:- dynamic(pick/3).
:- dynamic(zigzag/1).

rounds(60).

main :-
    rounds(N),
    findall(Steps, (between(1, N, I), round(I, Steps)), Counts),
    mix(Counts, 0, Sum),
    write(interpreter(N, Sum)), nl.

mix([], S, S).
mix([X|Xs], S0, S) :- S1 is (S0 * 31 + X) mod 1000000007, mix(Xs, S1, S).

round(I, Steps) :-
    findall(X, (between(1, 300, K), X is (K * K * 7919 + I * K) mod 1009), Xs),
    solve(sorted(Xs, _), 0, Steps).
round(_, Steps) :-
    solve((arrangement([1,2,3,4,5,6], Ps), zigzag(Ps)), 0, Steps).

solve(true, S, S) :- !.
solve((A, B), S0, S) :- !, solve(A, S0, S1), solve(B, S1, S).
solve(Goal, S, S) :- primitive(Goal), !, call(Goal).
solve(Goal, S0, S) :- S1 is S0 + 1, clause(Goal, Body), solve(Body, S1, S).

primitive(_ < _).
primitive(_ >= _).

sorted([], []).
sorted([P|Xs], Ys) :-
    split(Xs, P, Low, High), sorted(Low, Ls), sorted(High, Hs), joined(Ls, [P|Hs], Ys).

split([], _, [], []).
split([X|Xs], P, [X|Ls], Hs) :- X < P, split(Xs, P, Ls, Hs).
split([X|Xs], P, Ls, [X|Hs]) :- X >= P, split(Xs, P, Ls, Hs).

joined([], Ys, Ys).
joined([X|Xs], Ys, [X|Zs]) :- joined(Xs, Ys, Zs).

arrangement([], []).
arrangement(Xs, [Y|Ys]) :- pick(Y, Xs, Rest), arrangement(Rest, Ys).

pick(X, [X|Xs], Xs).
pick(X, [Y|Xs], [Y|Ys]) :- pick(X, Xs, Ys).

zigzag([_, _]).
zigzag([A,B,C|Xs]) :- A < B, C < B, zigzag([C|Xs]).
