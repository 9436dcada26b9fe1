% The Mandelbrot set's area, an orbit, and an integral. Results are rounded,
% so that they do not depend on the last digit of a mathematics library.
% Stresses: float arithmetic and comparison, floats passed as arguments, sqrt, sin and exp.

main :-
    findall(x, (between(0, 199, Column), between(0, 199, Row), inside(Column, Row)), Points),
    length(Points, Area),
    orbit(500000, 1.0, 0.0, 0.0, 1.1, X),
    Place is round(X * 1000),
    integral(500000, 0.00002, 0.0, Sum),
    Integral is round(Sum * 1000000),
    write(floats(Area, Place, Integral)), nl.

inside(Column, Row) :-
    A is Column / 80.0 - 2.0,
    B is Row / 80.0 - 1.25,
    bounded(200, 0.0, 0.0, A, B).

bounded(0, _, _, _, _) :- !.
bounded(N, X, Y, A, B) :-
    X * X + Y * Y =< 4.0,
    X1 is X * X - Y * Y + A,
    Y1 is 2.0 * X * Y + B,
    Left is N - 1,
    bounded(Left, X1, Y1, A, B).

orbit(0, X, _, _, _, X) :- !.
orbit(N, X, Y, U, V, Final) :-
    Square is X * X + Y * Y,
    Pull is 0.001 / (Square * sqrt(Square)),
    U1 is U - X * Pull,
    V1 is V - Y * Pull,
    X1 is X + 0.001 * U1,
    Y1 is Y + 0.001 * V1,
    Left is N - 1,
    orbit(Left, X1, Y1, U1, V1, Final).

integral(0, _, Sum, Sum) :- !.
integral(N, Width, Sum0, Sum) :-
    X is (N - 0.5) * Width,
    Sum1 is Sum0 + Width * sin(X) * exp(-X / 3.0),
    Left is N - 1,
    integral(Left, Width, Sum1, Sum).
