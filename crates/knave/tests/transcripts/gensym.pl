% library(gensym).
?- gensym(a, X), gensym(a, Y), gensym(b, Z).
   X = a1, Y = a2, Z = b1, det.
?- (gensym(a, _), fail ; gensym(a, X)).
   X = a4, det.
?- reset_gensym(a), gensym(a, X), gensym(b, Y).
   X = a1, Y = b2, det.
?- reset_gensym, gensym(b, X).
   X = b1, det.
?- gensym(_, _).
   instantiation_error.
?- gensym("s", X).
   X = s1, det.
?- gensym(1, X).
   X = '11', det.
