% Reachability, shortest paths and edit distance, each by tabling.
% Stresses: left recursion, many answers in one table, mode-directed tables, many small tables.

:- table reaches/2.
:- table distance(_, _, min).
:- table edits/3.

nodes(400).

main :-
    findall(x, reaches(_, _), Pairs),
    length(Pairs, Count),
    findall(D, (between(1, 60, From), distance(From, _, D)), Distances),
    sum_list(Distances, Total),
    edits(200, 200, Edits),
    write(tabling(Count, Total, Edits)), nl.

edge(From, To, Weight) :-
    nodes(N),
    Last is N - 1,
    between(0, Last, From),
    between(1, 3, K),
    To is (From * (2 * K + 1) + K * K) mod N,
    Weight is 1 + (From + To) mod 9.

reaches(From, To) :- reaches(From, Via), edge(Via, To, _).
reaches(From, To) :- edge(From, To, _).

distance(From, To, D) :- edge(From, To, D).
distance(From, To, D) :- distance(From, Via, D0), edge(Via, To, W), D is D0 + W.

% Between the first I letters of one made-up word and the first J of another.
edits(0, J, J).
edits(I, 0, I) :- I > 0.
edits(I, J, D) :-
    I > 0, J > 0,
    I1 is I - 1, J1 is J - 1,
    edits(I1, J, Deleted),
    edits(I, J1, Inserted),
    edits(I1, J1, Kept),
    ( I * I mod 7 =:= J * J * J mod 5 -> Cost = 0 ; Cost = 1 ),
    D is min(Kept + Cost, 1 + min(Deleted, Inserted)).
