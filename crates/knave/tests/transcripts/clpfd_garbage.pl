% The solver frees what nothing reaches, and a program cannot tell.
:- use_module(library(clpfd)).

times(0, _) :- !.
times(N, Goal) :- call(Goal), M is N - 1, times(M, Goal).

litter :- [X, Y, Z] ins 0..9, X #< Y, all_distinct([X, Y, Z]), X + Y #= Z.
solved :- once(( Vs = [X, Y, Z], Vs ins 0..9, X * Y #= Z, X #> 1, label(Vs) )).
churn :- times(1200, litter), times(200, solved).

% Constraints that were posted among garbage still hold, and read the same.
?- litter, X in 0..9, litter, Y in 0..9, X + Y #= 12, X #\= 5, churn.
   X in 3..4\/6..9, X + Y #= 12, Y in 3..6\/8..9.
?- litter, [X, Y, Z] ins 1..3, all_distinct([X, Y, Z]), X = 1, churn, Y = 3.
   X = 1, Y = 3, Z = 2.

% A variable that only a constraint leads to stays, with the goal that waits on it.
hidden(X, Seen) :- Y #= X + 1, freeze(Y, ( Z = Y, Seen = Z-W )), W in 0..9, Z #= W + 1.
?- litter, hidden(X, Seen), churn, X = 4.
   X = 4, Seen = 5-4.

% What was done under a choice point is still undone.
?- X in 0..9, member(Least, [7, 2]), X #>= Least, Y #= X - 1, churn, fd_dom(Y, Domain), X = 9.
   X = 9, Least = 7, Y = 8, Domain = 6..8
;  X = 9, Least = 2, Y = 8, Domain = 1..8.

% A search goes on after a collection between its answers.
?- [X, Y] ins 0..1, X #\= Y, label([X, Y]), churn.
   X = 0, Y = 1
;  X = 1, Y = 0.

% Variables that were unified stay one, and an order stays an order.
?- litter, X in 0..5, Y in 3..9, X #< Z, Z in 0..9, X = Y, zcompare(Order, Z, 5), churn,
   fd_degree(Z, Degree), Y = 5, Z = 6.
   X = 5, Y = 5, Z = 6, Order = (>), Degree = 2.

% A bound that would rise for ever is left where it was.
?- \+ \+ ( X #> 0, X #> Y, Y #> X, fd_inf(X, Before), churn, fd_inf(X, Before) ).
   true.
