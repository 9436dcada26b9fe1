% Names from Quintus Prolog.
?- abs(-2, X).
   X = 2, det.
?- pow(2, 3, X).
   X = 8, det.
?- pow(2, 0.5, X).
   X = 1.4142135623730951, det.
?- sqrt(4, X), sin(0, S), cos(0, C), log(1, L), log10(100, T), atan2(0, 1, A).
   X = 2.0, S = 0.0, C = 1.0, L = 0.0, T = 2.0, A = 0.0, det.
?- floor(1.5, F), ceiling(1.5, C), round(1.5, R), sign(-3, S).
   F = 1, C = 2, R = 2, S = -1, det.
?- otherwise.
   det.
?- simple(a), simple(_), \+ simple(f(x)).
   det.
?- genarg(N, f(a,b), A).
   N = 1, A = a
;  N = 2, A = b, det.
?- on_exception(E, raise_exception(oops), true).
   E = oops, det.

?- midstring(Whole, b, ac).
   Whole = bac
;  Whole = abc
;  Whole = acb.
?- midstring(abc, Middle, ac).
   Middle = b.
?- current_stream(0, Mode, _).
   Mode = read.
