% Arithmetic constraints, domains and reification.
:- use_module(library(clpfd)).

factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

% Relations run in any direction, far beyond 64 bits.
?- factorial(25, F).
   F = 15511210043330985984000000.
?- factorial(N, 15511210043330985984000000).
   N = 25.
?- factorial(_, 7).
   false.
?- X #> 10^30, X #< 10^30 + 9, X mod 5 #= 1, label([X]).
   X = 1000000000000000000000000000001
;  X = 1000000000000000000000000000006.
?- X in 0..4611686018427387904, Y #= X * X, fd_sup(Y, Max).
   Max = 21267647932558653966460912964485513216.
?- X * X #= 144, X #< 0.
   X = -12.
?- 2 ^ X #= 1024.
   X = 10.
?- 2 * _ #= 2 * _ + 1.
   false.
?- X #= Y, X == Y.
   true.

% Each function, with its arguments given afterwards.
?- A #= X // Y, B #= X div Y, C #= X mod Y, D #= X rem Y, X = -7, Y = 2.
   A = -3, B = -4, C = 1, D = -1.
?- A #= min(X, Y), B #= max(X, Y), C #= abs(X), D #= X ^ Y, E #= -X, X = -7, Y = 2.
   A = -7, B = 2, C = 7, D = 49, E = 7.
?- A #= X /\ Y, B #= X \/ Y, C #= X xor Y, D #= \ X, E #= X << Y, F #= X >> Y, X = 12, Y = 2.
   A = 0, B = 14, C = 14, D = -13, E = 48, F = 3.
?- A #= msb(X), B #= lsb(X), C #= popcount(X), D #= X rdiv 4, E #= #(X), X = 12.
   A = 3, B = 2, C = 2, D = 3, E = 12.
?- _ #= 1 // X, X = 0.
   false.

% Holes pass through offsets, constant factors and absolute values.
?- X in 1 \/ 3 \/ 5..9, Y #= 12 - X, fd_dom(Y, D).
   D = 3..7 \/ 9 \/ 11.
?- X in 1 \/ 3 \/ 5..9, Y #= 3 * X, fd_dom(Y, D).
   D = 3 \/ 9 \/ 15..27.
?- Y in 1 \/ 3, abs(X) #= Y, fd_dom(X, D).
   D = -3 \/ -1 \/ 1 \/ 3.
?- X in 1..9, abs(X - Y) #> 2, Y = 4, fd_dom(X, D).
   D = 1 \/ 7..9.
?- X in 1..9, 2 #\= abs(X - Y), Y = 4, fd_dom(X, D).
   D = 1 \/ 3..5 \/ 7..9.
?- X in \ (1..3 \/ 5), fd_dom(X, D).
   D = inf..0 \/ 4 \/ 6..sup.

% Bounds that would rise for ever are left alone until a domain is finite.
?- X #> Y, Y #> X, X #> 0.
   true.
?- X #> Y, Y #> X, X #> 0, X #< 100.
   false.

% Unification.
?- X in 1..3, Y in 3..5, X = Y.
   X = 3, Y = 3.
?- X #\= Y, X = Y.
   false.
?- X #= Y #<==> B, X = Y.
   B = 1.
?- X in 1..3, Y #= X + 1, f(X, Y) = f(1, 3).
   false.
?- freeze(Y, write(woken)), X in 1..3, X = Y, Y #> 2.
   outputs("woken"), X = 3.
?- X in 0..2, Y in 0..7, #\ Y in 0..4 #/\ Y #= X.
   false.
?- X in 1..3, X = a.
   type_error(integer, a).
?- X in 1..5, ( X #< 2 ; X #> 4 ).
   X = 1
;  X = 5.
?- X in 1..5, catch(( X #< 3, throw(out) ), out, true), fd_dom(X, D).
   D = 1..5.

% Reification.
?- X in 1..3, X #= 2 #<==> B, label([X]).
   X = 1, B = 0
;  X = 2, B = 1
;  X = 3, B = 0.
?- X #= 1 #\/ Y #= 2, X = 0.
   Y = 2.
?- X #> 3 #==> Y #= 1 #/\ Z #= 2, X = 4.
   Y = 1, Z = 2.
?- P #\ Q, P = 1.
   Q = 0.
?- X // Y #= 3 #<==> B, X = 1, Y = 0.
   B = 0.
?- Y in 0..1, #\ 4 mod Y #= 0, label([Y]).
   Y = 0.
?- X in 1..3 #<==> B, X #> 3.
   B = 0.
?- tuples_in([[X,Y]], [[1,2],[2,3]]) #<==> B, X = 2, Y = 2.
   B = 0.

% Errors.
?- _ #= a + 1.
   domain_error(clpfd_expression, a).
?- _ #= _ / 2.
   domain_error(clpfd_expression, _ / 2).
?- X = 1.5, _ #< X.
   domain_error(clpfd_expression, 1.5).
?- _ #<==> 2.
   domain_error(clpfd_reifiable_expression, 2).
?- _ in 1..a.
   domain_error(clpfd_domain, 1..a).
?- _ in 1.._.
   instantiation_error.
?- [a] ins 1..2.
   type_error(integer, a).
?- _ in 3..1.
   false.
