% Clause selection keeps the order of clauses, and leaves no choice point that cannot succeed.

colour(red, 1). colour(green, 2). colour(blue, 3). colour(1.5, 4). colour("text", 5).
colour(f(_), 6). colour([_|_], 7). colour(100000000000000000000, 8).

?- colour(green, N).
   N = 2, det.
?- colour(Colour, 3).
   Colour = blue, det.
?- colour(1.5, A), colour("text", B), colour(100000000000000000000, C), colour([x], D).
   A = 4, B = 5, C = 8, D = 7.
?- colour(g(1), _).
   false.

mixed(a, 1). mixed(_, 2). mixed(b, 3). mixed(a, 4).

?- mixed(a, N).
   N = 1 ; N = 2 ; N = 4.
?- mixed(z, N).
   N = 2.

token([0'a|_], letter). token([0'1|_], digit). token([], end).

?- token(`1x`, Kind).
   Kind = digit.
?- token([_], Kind).
   Kind = letter ; Kind = digit.

sign(X, negative) :- X < 0.
sign(X, zero) :- 0 =:= X.
sign(X, positive) :- 0 < X.

?- sign(-1, A), sign(0, B), sign(5, C), sign(0.5, D), sign(1 - 2, E).
   A = negative, B = zero, C = positive, D = positive, E = negative.
?- sign(_, _).
   instantiation_error.

kind(X, variable) :- var(X).
kind(X, number) :- number(X).
kind(a, a).
kind(1, one).

?- kind(1, Kind).
   Kind = number ; Kind = one.
?- kind(2.0, Kind).
   Kind = number.
?- kind(_, Kind).
   Kind = variable ; Kind = a ; Kind = one.
