counting(From, To) :- ( From =< To -> send_signal(at(From)), Next is From + 1, counting(Next, To) ; true ).

?- intercept(send_signal(x), X, Y = X).
   X = _, Y = _, det.
?- intercept(send_signal(x), X, =(X), Y).
   Y = x.
?- intercept(send_signal(ask(Y)), ask(Z), member(Z, [1,2])).
   Y = 1
;  Y = 2.
?- intercept(intercept(( send_signal(a), send_signal(b) ), a, write(inner)), _, write(outer)).
   outputs("innerouter").
?- intercept(send_signal(x), x, fail).
   false.
% A handler ends with its goal, and is back when that is retried.
?- intercept(true, x, true), send_signal(x).
   throws(error(unintercepted_signal(x), _)).
?- intercept(( member(X, [1,2]), send_signal(X) ), N, write(N)), fail.
   outputs("12"), false.
?- send_signal(_).
   instantiation_error.
?- intercept_all(N, ( between(1, 2, Last), counting(1, Last) ), at(N), Seen).
   Seen = [1]
;  Seen = [1,2].
?- nb_intercept_all(N, ( between(1, 2, Last), counting(1, Last) ), at(N), Seen).
   Seen = [1]
;  Seen = [1,1,2].

?- listen(door, open(X), X = front), listen(door, open(Y), Y = front), listen(open(Z), Z = back),
   findall(Which, broadcast_request(open(Which)), All).
   All = [back,front].
?- unlisten(door), findall(Listener, listening(Listener, _, _), Listeners).
   Listeners = [user].
?- listen(bell, ( write(1), fail )), listen(bell, write(2)), broadcast(bell).
   outputs("21"), det.
