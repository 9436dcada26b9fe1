% Dynamic predicates: the logical update view, and indexes that follow changes.

:- dynamic item/1, cell/3, law/2, state/1, counter/1.

fill(Items) :- retractall(item(_)), forall(member(Item, Items), assertz(item(Item))).
items(Items) :- findall(Item, item(Item), Items).

?- fill([1, 2]), findall(X, ( item(X), Y is X + 10, assertz(item(Y)) ), Seen), items(Items).
   Seen = [1, 2], Items = [1, 2, 11, 12].
?- fill([1, 2, 3]), findall(X, ( item(X), retractall(item(_)) ), Seen), items(Items).
   Seen = [1, 2, 3], Items = [].
?- fill([1, 2, 3]), findall(X, ( retract(item(X)), asserta(item(again(X))) ), Seen), items(Items).
   Seen = [1, 2, 3], Items = [again(3), again(2), again(1)].
?- fill([1, 2, 3]), findall(X-Y, ( item(X), ignore(retract(item(2))), item(Y) ), Pairs).
   Pairs = [1-1, 1-3, 2-1, 2-3, 3-1, 3-3].
?- fill([f(X, X)]), item(f(1, Y)).
   Y = 1.

grid :- forall(( between(1, 20, X), between(1, 20, Y), Z is X * Y ), assertz(cell(X, Y, Z))).

?- grid, cell(7, 9, Z).
   Z = 63.
?- cell(X, Y, 361).
   X = 19, Y = 19, det.
?- asserta(cell(_, first, 361)), assertz(cell(last, last, _)), findall(Y, cell(_, Y, 361), Ys).
   Ys = [first, 19, last].
?- retract(cell(19, 19, _)), findall(Y, cell(_, Y, 361), Ys).
   Ys = [first, last].
?- forall(between(1, 50, N), assertz(state([a, f(N)]))), assertz(state([a, _])),
   findall(x, state([a, f(7)]), Matches).
   Matches = [x, x].

% A rule runs on after it has been erased.
churn(N) :- forall(between(1, N, I), ( assertz((law(I, J) :- J = I)), law(I, _), retractall(law(I, _)) )).

?- assertz((law(A, B) :- retractall(law(_, _)), churn(600), B is A + 1)), law(1, Y).
   Y = 2.
?- assertz((law(a, X) :- member(X, [1, 2]), !)), assertz(law(a, 3)), law(a, Y).
   Y = 1.
?- assertz(counter(1), _Reference), clause(Head, Body, _Reference), erase(_Reference), \+ counter(_).
   Head = counter(1), Body = true.

% Errors
?- assertz((foo :- 1)).
   type_error(callable, 1).
?- assertz(_).
   instantiation_error.
?- assertz(fill(1)).
   permission_error(modify, static_procedure, fill/1).
?- assertz(atom_length(a, 1)).
   permission_error(modify, static_procedure, atom_length/2).
?- _X = f(_X), assertz(item(_X)).
   representation_error(cyclic_term).
