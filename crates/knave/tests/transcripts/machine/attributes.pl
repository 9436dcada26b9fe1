% A variable's hooks run before the next goal, test or cut, and behave as a call made there.

one(1) :- !.
one(2).
positive(X, Y) :- X = 1, Y > 0.
pair(f(_, _), A, B, A-B).
choose(X, Result) :- ( X = 1 -> Result = then ; Result = else ).
then_write(X, A, B) :- X = go, write(A-B).

?- freeze(X, X > 1), one(X).
   X = 2.
?- freeze(X, Y = 5), positive(X, Y).
   X = 1, Y = 5.
?- freeze(X, member(Y, [-1, 2, 3])), positive(X, Y).
   Y = 2 ; Y = 3.
?- freeze(X, member(_, [a, b])), one(X).
   X = 1.
?- freeze(X, member(A, [1, 2])), pair(X, A, b, Pair).
   Pair = 1-b ; Pair = 2-b.
?- freeze(X, fail), choose(X, Result), attvar(X), del_attrs(X).
   Result = else.
?- freeze(X, ( write(woke), garbage_collect )), then_write(X, f(1), "b").
   outputs("wokef(1)-b").
?- freeze(X, write(woke)), X = 1, fail.
   outputs("woke"), false.
?- freeze(X, fail), X \= 1, \+ memberchk(X, [1, 2]), del_attrs(X).
   true.
?- freeze(X, throw(hook)), catch(X = 1, Ball, true), del_attrs(X).
   Ball = hook.
?- freeze(X, X mod 2 =:= 0), between(1, 4, X).
   X = 2 ; X = 4.
?- freeze(X, write(copy)), findall(X, true, [Y]), Y = 1, del_attrs(X).
   outputs("copy").
?- freeze(List, List = [1, 2, 3]), memberchk(2, List).
   List = [1, 2, 3].

clash(X) :- freeze(X, throw(first)), X = 1, X = 2.

?- clash(_).
   throws(first).
