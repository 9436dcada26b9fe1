% library(option).
?- option(a(X), [b(1),a(2),a(3)]).
   X = 2, det.
?- option(a(3), [a(2),a(3)]).
   false.
?- option(a(X), [a=1]).
   X = 1, det.
?- option(a(X), [a=1,a(2)]).
   X = 2, det.
?- option(a(X), [a]).
   false.
?- option(a, [a]).
   det.
?- option(a(X,Y), [a(1,2)]).
   X = 1, Y = 2, det.
?- option(a(_), []).
   false.
?- option(a(X), [], 7).
   X = 7, det.
?- option(a(X), [a=1], 7).
   X = 1, det.
?- option(a(7), [a(1)], 7).
   false.
?- select_option(a(X), [b(1),a(2),a(3)], R).
   X = 2, R = [b(1),a(3)], det.
?- select_option(a(X), [a=1,b(2)], R).
   X = 1, R = [b(2)], det.
?- select_option(a(X), [b(2)], R, 7).
   X = 7, R = [b(2)], det.
?- merge_options([c(1),a=2], [b(3),a(4)], L).
   L = [a(2),b(3),c(1)], det.
?- merge_options([], [b=3,a(4)], L).
   L = [b(3),a(4)], det.
?- merge_options([b=3,a(4)], [], L).
   L = [b(3),a(4)], det.
?- meta_options(=(a), m:[a(g),a=h,b(i),a(n:j)], L).
   L = [a(m:g),a=m:h,b(i),a(n:j)], det.
