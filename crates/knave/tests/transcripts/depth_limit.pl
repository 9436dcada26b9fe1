natural(0).
natural(s(N)) :- natural(N).

left :- left.
left.

committed(X) :- natural(X), !.

?- call_with_depth_limit(true, 10, Result).
   Result = 1, det.
?- call_with_depth_limit(natural(N), 2, Result).
   N = 0, Result = 1 ; N = s(0), Result = 2 ; Result = depth_limit_exceeded.
?- call_with_depth_limit(natural(s(s(a))), 10, _).
   false.
?- call_with_depth_limit((natural(0), natural(s(0))), 10, Result).
   Result = 3.
?- call_with_depth_limit(left, 3, Result).
   Result = 4 ; Result = 1 ; Result = 1.
?- call_with_depth_limit(committed(N), 5, Result).
   N = 0, Result = 2.
?- call_with_depth_limit(maplist(natural, [s(s(s(0)))]), 3, Result).
   Result = depth_limit_exceeded.
?- call_with_depth_limit(throw(oops), 3, _).
   throws(oops).
?- call_with_depth_limit(true, deep, _).
   type_error(integer, deep).
