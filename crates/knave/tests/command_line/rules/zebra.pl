:- use_module(library(clpfd)).

next_to(A, B) :- abs(A - B) #= 1.

street(Zebra, Water) :-
    Groups = [[English, Spaniard, Ukrainian, Norwegian, Japanese],
              [Red, Green, Ivory, Yellow, Blue],
              [Dog, Snails, Fox, Horse, Zebra],
              [Coffee, Tea, Milk, Juice, Water],
              [OldGold, Kools, Chesterfield, Lucky, Parliament]],
    append(Groups, Houses),
    Houses ins 1..5,
    maplist(all_different, Groups),
    English #= Red,
    Spaniard #= Dog,
    Coffee #= Green,
    Ukrainian #= Tea,
    Green #= Ivory + 1,
    OldGold #= Snails,
    Kools #= Yellow,
    Milk #= 3,
    Norwegian #= 1,
    next_to(Chesterfield, Fox),
    next_to(Kools, Horse),
    Lucky = Juice,
    Japanese #= Parliament,
    next_to(Norwegian, Blue),
    Japanese #= Tea + 1,
    label(Houses).

queens(N, Qs) :- length(Qs, N), Qs ins 1..N, safe(Qs), labeling([ff], Qs).
safe([]).
safe([Q|Qs]) :- apart(Qs, Q, 1), safe(Qs).
apart([], _, _).
apart([R|Rs], Q, D) :- Q #\= R, abs(Q - R) #\= D, E #= D + 1, apart(Rs, Q, E).

late(X) :- X #> 5, X #< 3, X in 0..4.

parent(ann, bob).
parent(bob, cy).
parent(cy, di).
grandparent(A, C) :-
    parent(A, B),
    parent(B, C).
ancestor(A, C) :- parent(A, C).
ancestor(A, C) :- parent(A, B), ancestor(B, C).
greeting --> [hello], name.
name --> [world].
name --> [ann].
