:- initialization(main).

main :- lenght([a], N), maplist(show, [N]), findall(X, member(X), _), halt(3).

colour(_, grey) :- !.
colour(sky, blue).
colour(ash, grey).

size(N, Size) :- N = 0, !, Size = none.
size(0, Zero).
size(_, some).

remember(X) :- assertz(seen(X)), seen(X), forall(member(Y, X), phrase(word, Y)).
