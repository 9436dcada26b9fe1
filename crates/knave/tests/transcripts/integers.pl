% Relations on numbers that are predicates and not functions.

?- succ(3, X).
   X = 4.
?- succ(X, 4).
   X = 3.
?- succ(_, 0).
   false.
?- succ(1, 3).
   false.
?- succ(1152921504606846975, X).
   X = 1152921504606846976.
?- succ(X, 9223372036854775808).
   X = 9223372036854775807.
?- succ(_, _).
   instantiation_error.
?- succ(a, _).
   type_error(integer,a).
?- succ(1, a).
   type_error(integer,a).
?- succ(-1, _).
   domain_error(not_less_than_zero,-1).
?- succ(_, -1).
   domain_error(not_less_than_zero,-1).
?- plus(1, 2, X).
   X = 3.
?- plus(1, X, -3).
   X = -4.
?- plus(X, 100000000000000000000, 1).
   X = -99999999999999999999.
?- plus(1, 2, 4).
   false.
?- plus(_, _, 3).
   instantiation_error.
?- plus(1.0, 2, _).
   type_error(integer,1.0).
?- divmod(-7, 2, Q, R).
   Q = -4, R = 1.
?- divmod(100000000000000000000, -7, Q, R).
   Q = -14285714285714285715, R = -5.
?- divmod(1, 0, _, _).
   evaluation_error(zero_divisor).
?- divmod(1+1, 1, _, _).
   type_error(integer,1+1).
?- nth_integer_root_and_remainder(2, 17, Root, Rest).
   Root = 4, Rest = 1.
?- nth_integer_root_and_remainder(3, -28, Root, Rest).
   Root = -3, Rest = -1.
?- nth_integer_root_and_remainder(2, -4, _, _).
   evaluation_error(undefined).
?- nth_integer_root_and_remainder(0, 4, _, _).
   domain_error(not_less_than_one,0).
?- rational(-2r6, N, D).
   N = -1, D = 3.
?- rational(5, N, D).
   N = 5, D = 1.
?- rational(0.5, _, _).
   false.
?- maplist(float_class, [0.0,1.0,5.0e-324,1.0Inf,1.5NaN], Classes).
   Classes = [zero,normal,subnormal,infinite,nan].
?- float_class(1, _).
   type_error(float,1).
?- float_parts(8.5, Mantissa, Base, Exponent).
   Mantissa = 0.53125, Base = 2, Exponent = 4.
?- bounded_number(Low, High, 2).
   Low = 1, High = 3.
?- bounded_number(Low, High, 2.5).
   Low = 2.4999999999999996, High = 2.5000000000000004.

% A seed or a saved state repeats the draws.
draws(Xs) :- findall(X, (between(1, 20, _), X is random(1000000)), Xs).

?- set_random(seed(7)), draws(_Xs), draws(_Ys), set_random(seed(7)), draws(_Xs), _Xs \== _Ys.
   true.
?- random_property(state(_State)), draws(_Xs), set_random(state(_State)), draws(_Xs).
   true.
?- set_random(seed(1)), draws(_Xs), set_random(seed(random)), draws(_Ys), _Xs \== _Ys.
   true.
?- set_random(foo).
   type_error(random_option,foo).
?- set_random(foo(1)).
   domain_error(random_option,foo(1)).
?- set_random(seed(a)).
   type_error(seed,a).
