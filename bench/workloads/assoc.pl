% Tallies pseudo-random keys in a balanced tree, then deletes them again.
% Stresses: library(assoc), compare/3 on compound keys, garbage from rebuilt paths.

:- use_module(library(assoc)).

draws(150000).

main :-
    draws(N),
    empty_assoc(Empty),
    tally(N, 1, Empty, Tally),
    assoc_to_keys(Tally, Keys),
    length(Keys, Size),
    drain(Keys, Tally, 0, Sum),
    write(assoc(Size, Sum)), nl.

tally(0, _, Tally, Tally) :- !.
tally(N, Seed0, Tally0, Tally) :-
    Seed is Seed0 * 48271 mod 2147483647,
    X is Seed mod 199,
    Y is Seed mod 151,
    ( get_assoc(X-Y, Tally0, Old) -> New is Old + 1 ; New = 1 ),
    put_assoc(X-Y, Tally0, New, Tally1),
    Left is N - 1,
    tally(Left, Seed, Tally1, Tally).

drain([], Tally, Sum, Sum) :- empty_assoc(Tally).
drain([Key|Keys], Tally0, Sum0, Sum) :-
    del_assoc(Key, Tally0, Count, Tally),
    Sum1 is (Sum0 * 31 + Count) mod 1000000007,
    drain(Keys, Tally, Sum1, Sum).
