% Counters, a queue and a memo table, all kept in the dynamic database.
% Stresses: retract/1 then assertz/1 on one fact, reclaiming erased clauses, a growing index.

:- dynamic(counter/2).
:- dynamic(waiting/1).
:- dynamic(known/2).

main :-
    count(200000, Counts),
    queue(150000, Served),
    findall(Steps, (between(1, 60000, N), collatz(N, Steps)), Lengths),
    mix(Lengths, 0, Sum),
    retractall(known(_, _)),
    write(database(Counts, Served, Sum)), nl.

mix([], S, S).
mix([X|Xs], S0, S) :- S1 is (S0 * 31 + X) mod 1000000007, mix(Xs, S1, S).

bump(Key, Amount) :-
    ( retract(counter(Key, Old)) -> true ; Old = 0 ),
    New is Old + Amount,
    assertz(counter(Key, New)).

count(N, _) :- between(1, N, I), Key is I * I mod 7, bump(Key, 1), fail.
count(_, Counts) :- findall(Key-Count, retract(counter(Key, Count)), Pairs), msort(Pairs, Counts).

queue(_, _) :- between(1, 100, I), assertz(waiting(I)), fail.
queue(N, _) :- between(1, N, _), serve, fail.
queue(_, Served) :- counter(served, Served).

serve :-
    retract(waiting(Job)), !,
    bump(served, Job),
    Next is (Job * 17 + 5) mod 1009,
    assertz(waiting(Next)).

collatz(1, 0) :- !.
collatz(N, Steps) :- known(N, Steps), !.
collatz(N, Steps) :-
    ( N mod 2 =:= 0 -> Next is N // 2 ; Next is 3 * N + 1 ),
    collatz(Next, Rest),
    Steps is Rest + 1,
    assertz(known(N, Steps)).
