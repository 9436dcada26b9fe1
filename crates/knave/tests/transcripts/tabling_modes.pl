% Mode-directed tabling.

answers(Template, Goal, Sorted) :- findall(Template, Goal, Found), msort(Found, Sorted).

score(ann, 2). score(ann, 1). score(bob, 7). score(ann, 5). score(ann, 2). score(ann, 3).

:- table earliest(_, first), dashed(+, -), latest(index, last), least(_, min), most(_, max),
         total(_, sum), range(_, min, max), overall(max).
earliest(Who, N) :- score(Who, N).
dashed(Who, N) :- score(Who, N).
latest(Who, N) :- score(Who, N).
least(Who, N) :- score(Who, N).
most(Who, N) :- score(Who, N).
total(Who, N) :- score(Who, N).
range(Who, N, N) :- score(Who, N).
overall(N) :- score(_, N).

?- earliest(ann, A), dashed(ann, B), latest(ann, C), least(ann, D), most(ann, E), total(ann, F).
   A = 2, B = 2, C = 3, D = 1, E = 5, F = 13, det.
?- answers(Who-Low-High, range(Who, Low, High), Ranges).
   Ranges = [ann-1-5, bob-7-7].
?- overall(N).
   N = 7.
?- least(eve, _).
   false.
?- least(ann, 1).
   uninstantiation_error(1).

:- table smallest(min), bad_total(sum).
smallest(X) :- member(X, [f(x), b, 2, 1, 1.0, "s"]).
bad_total(X) :- member(X, [1, tea]).

?- smallest(X).
   X = 1.0.
?- bad_total(_).
   type_error(evaluable, tea/0).

road(a, b, 1). road(b, c, 2). road(a, c, 9). road(c, a, 1). road(c, d, 1). road(a, d, 7).

:- table distance(_, _, min), onward(_, _, min).
distance(X, Y, D) :- road(X, Y, D).
distance(X, Y, D) :- distance(X, Z, D0), road(Z, Y, W), D is D0 + W.
onward(X, Y, D) :- road(X, Z, W), onward(Z, Y, D0), D is D0 + W.
onward(X, Y, D) :- road(X, Y, D).

?- answers(Y-D, distance(a, Y, D), Left), answers(Y-D, onward(a, Y, D), Right).
   Left = [a-4, b-1, c-3, d-4], Right = [a-4, b-1, c-3, d-4].

:- table route(_, _, lattice(shorter/3)), beyond(_, lattice(ord_union)), picky(lattice(unless_three/3)),
         best(po(lower/2)).
route(X, Y, [X, Y]) :- road(X, Y, _).
route(X, Y, Path) :- route(X, Z, Start), road(Z, Y, _), append(Start, [Y], Path).
shorter(Old, New, Kept) :- length(Old, M), length(New, N), ( N < M -> Kept = New ; Kept = Old ).
beyond(X, [Y]) :- road(X, Y, _).
beyond(X, Ys) :- road(X, Z, _), beyond(Z, Ys).
picky(N) :- between(1, 4, N).
unless_three(Old, New, Old+New) :- New =\= 3.
best(N) :- member(N, [2, 1, 3]).
lower(Old, New) :- Old < New.

?- route(b, d, Path).
   Path = [b, c, d].
?- beyond(b, Ys).
   Ys = [a, b, c, d].
?- picky(X), best(Y).
   X = 1+2+4, Y = 1.

?- table(odd(_, largest)).
   domain_error(tabled_mode, largest).
?- table(odd(lattice(join/2))).
   domain_error(lattice_arity, 2).
