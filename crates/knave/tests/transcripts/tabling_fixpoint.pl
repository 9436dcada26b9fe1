% Tabled programs over seeded random graphs, against plain iteration to a fixpoint.

:- dynamic edge/3.

random_below(Limit, Value, Seed0, Seed) :-
    Seed is (Seed0 * 48271 + 11) mod 2147483647,
    Value is (Seed >> 8) mod Limit.

new_graph(Seed) :-
    abolish_all_tables,
    retractall(edge(_, _, _)),
    Count is 3 + Seed mod 14,
    Start is Seed * 7919,
    add_edges(Count, Start).

add_edges(0, _) :- !.
add_edges(Count, Seed0) :-
    foldl(random_below, [8, 8, 9], [From, To, Weight], Seed0, Seed),
    assertz(edge(From, To, Weight)),
    Left is Count - 1,
    add_edges(Left, Seed).

% Each From-To-Distance, by relaxing every edge until nothing changes.
distances(Known, Distances) :-
    findall(X-Y-D, ( edge(X, Y, D) ; member(X-Z-D0, Known), edge(Z, Y, W), D is D0 + W ), Found),
    sort(Found, Sorted),
    nearest(Sorted, Next),
    ( Next == Known -> Distances = Known ; distances(Next, Distances) ).

nearest([], []).
nearest([Pair-D, Pair-_|Rest], Nearest) :- !, nearest([Pair-D|Rest], Nearest).
nearest([First|Rest], [First|Nearest]) :- nearest(Rest, Nearest).

:- table left/2, right/2, double/2, odd/2, even/2, proved/2.
left(X, Y) :- left(X, Z), edge(Z, Y, _).
left(X, Y) :- edge(X, Y, _).
right(X, Y) :- edge(X, Y, _).
right(X, Y) :- edge(X, Z, _), right(Z, Y).
double(X, Y) :- double(X, Z), double(Z, Y).
double(X, Y) :- edge(X, Y, _).
odd(X, Y) :- edge(X, Z, _), ( Y = Z ; even(Z, Y) ).
even(X, Y) :- odd(X, Z), edge(Z, Y, _).
proved(X, Y) :- between(0, 7, X), between(0, 7, Y), ( edge(X, Z, _), proved(Z, Y) ; edge(X, Y, _) ).

:- table mutual/2, negated/2, apart/2.
mutual(X, Y) :- odd(X, Y) ; even(X, Y).
negated(X, Y) :- between(0, 7, X), between(0, 7, Y), tnot(apart(X, Y)).
apart(X, Y) :- tnot(right(X, Y)).

:- table leftward(_, _, min), rightward(_, _, min), halved(_, _, min).
leftward(X, Y, D) :- edge(X, Y, D) ; leftward(X, Z, D0), edge(Z, Y, W), D is D0 + W.
rightward(X, Y, D) :- edge(X, Z, W), rightward(Z, Y, D0), D is D0 + W ; edge(X, Y, D).
halved(X, Y, D) :- edge(X, Y, D) ; halved(X, Z, D0), halved(Z, Y, D1), D is D0 + D1.

% The ways of calling: each leaves different tables for the next.
bound(neither, _, _).
bound(from, X, _) :- between(0, 7, X).
bound(to, _, Y) :- between(0, 7, Y).
bound(both, X, Y) :- between(0, 7, X), between(0, 7, Y).

verdict(Seed, Verdict) :-
    new_graph(Seed),
    distances([], Distances),
    findall(Pair, member(Pair-_, Distances), Pairs),
    member(Bound, [both, from, neither, to]),
    (   member(Name, [left, right, double, mutual, proved, negated]),
        findall(X-Y, (bound(Bound, X, Y), call(Name, X, Y)), Found),
        Expected = Pairs
    ;   member(Name, [leftward, rightward, halved]),
        findall(X-Y-D, (bound(Bound, X, Y), call(Name, X, Y, D)), Found),
        Expected = Distances
    ),
    ( msort(Found, Expected) -> Verdict = same ; Verdict = differs(Seed, Name, Bound) ).

?- findall(Verdict, (between(1, 28, Seed), verdict(Seed, Verdict)), All), length(All, N), sort(All, Verdicts).
   N = 1008, Verdicts = [same].
