% call_with_time_limit/2. SWI-Prolog gives these answers at its prompt, but hangs on this file,
% since its alarms wait while a file loads.

spin :- spin.

?- call_with_time_limit(60, member(X, [1,2])).
   X = 1.
?- call_with_time_limit(60, fail).
   false.
?- call_with_time_limit(0, true).
   throws(time_limit_exceeded).
?- call_with_time_limit(0.02, spin).
   throws(time_limit_exceeded).
?- call_with_time_limit(0.02, (repeat, fail)).
   throws(time_limit_exceeded).
?- call_with_time_limit(0.02, sleep(5)).
   throws(time_limit_exceeded).
?- call_with_time_limit(0.02, call_with_time_limit(5, spin)).
   throws(time_limit_exceeded).
?- call_with_time_limit(600, catch(call_with_time_limit(0.02, spin), Ball, true)).
   Ball = time_limit_exceeded.
