% library(solution_sequences).
?- limit(2, member(X, [a,b,c])).
   X = a
;  X = b, det.
?- limit(0, true).
   false.
?- limit(infinite, member(X, [a,b])).
   X = a
;  X = b, det.
?- limit(inf, member(X, [a,b])).
   X = a
;  X = b, det.
?- limit(a, true).
   type_error(evaluable,a/0).
?- limit(_, true).
   instantiation_error.
?- offset(1, member(X, [a,b,c])).
   X = b
;  X = c, det.
?- offset(0, member(X, [a])).
   X = a, det.
?- offset(-1, true).
   domain_error(not_less_than_zero,-1).
?- call_nth(member(X, [a,b]), N).
   X = a, N = 1
;  X = b, N = 2, det.
?- call_nth(member(X, [a,b,c]), 2).
   X = b, det.
?- call_nth(true, 0).
   domain_error(not_less_than_one,0).
?- call_nth(true, -1).
   domain_error(not_less_than_one,-1).
?- call_nth(true, a).
   type_error(integer,a).
?- distinct(member(X, [a,b,a,f(_),f(_)])).
   X = a
;  X = b
;  X = f(_)
;  X = f(_), det.
?- distinct(X, member(X-Y, [1-a,2-b,1-c])).
   X = 1, Y = a
;  X = 2, Y = b.
?- reduced(member(X, [a,b,a])).
   X = a
;  X = b.
?- reduced(X, member(X, [a,b,c,a]), [size_limit(100)]).
   X = a
;  X = b
;  X = c.
?- order_by([desc(X)], member(X, [1,3,2,3])).
   X = 3
;  X = 3
;  X = 2
;  X = 1, det.
?- order_by([asc(X),desc(Y)], member(X-Y, [2-a,1-a,2-b,1-b])).
   X = 1, Y = b
;  X = 1, Y = a
;  X = 2, Y = b
;  X = 2, Y = a, det.
?- order_by([asc(X)], member(X-Y, [2-b,1-z,2-a])).
   X = 1, Y = z
;  X = 2, Y = b
;  X = 2, Y = a, det.
?- order_by([], true).
   domain_error(non_empty_list,[]).
?- order_by([up(_)], true).
   domain_error(order_specifier,up(_)).
?- order_by(foo, true).
   type_error(list,foo).
?- order_by([_], true).
   instantiation_error.
?- group_by(K, _V, member(K-_V-_, [b-1-x,a-2-y,b-3-z]), Vs).
   K = a, Vs = [2]
;  K = b, Vs = [1,3], det.
