% library(debug).
?- debugging(t).
   false.
?- debug(t, "~w", [hidden]).
   det.
?- debug(t(1)), debugging(t(X)).
   X = 1, det.
?- debugging(t(1), B).
   B = true, det.
?- nodebug(t(_)), debugging(t(1), B).
   B = false, det.
?- current_output(_S), debug(u > _S), debug(u, "~w!", [shown]), nodebug(u), debug(u, "no", []).
   outputs("% shown!\n"), det.
?- assertion(X = 1).
   det.
?- assertion(member(_, [a,b])).
   det.
?- assertion(fail).
   assertion_error(fail,user:fail).
?- assertion(throw(oops)).
   assertion_error(oops,user:throw(oops)).
