% A rule with a bug, and a law that finds it. Press Check, and then mend the rule.
%
% ?- king_move(1-1, To).

square(X-Y) :- between(1, 8, X), between(1, 8, Y).

king_move(X0-Y0, X-Y) :-
    square(X-Y),
    Y > 1,
    max(abs(X - X0), abs(Y - Y0)) =:= 1.

% For every answer of the second argument, the third must hold.
law(moves_are_reversible, ( square(A), king_move(A, B) ), king_move(B, A)).
