% Compiled arithmetic gives what the evaluator gives, at the edges of each representation.

operate(+, X, Y, Z) :- Z is X + Y.
operate(-, X, Y, Z) :- Z is X - Y.
operate(*, X, Y, Z) :- Z is X * Y.
operate(/, X, Y, Z) :- Z is X / Y.
operate(//, X, Y, Z) :- Z is X // Y.
operate(mod, X, Y, Z) :- Z is X mod Y.
operate(min, X, Y, Z) :- Z is min(X, Y).
operate(max, X, Y, Z) :- Z is max(X, Y).
operate(/\, X, Y, Z) :- Z is X /\ Y.
operate(\/, X, Y, Z) :- Z is X \/ Y.
operate(xor, X, Y, Z) :- Z is X xor Y.
operate(<<, X, Y, Z) :- abs(Y) < 200, Z is X << Y.
operate(>>, X, Y, Z) :- abs(Y) < 200, Z is X >> Y.

edge(X) :- member(Bits, [0, 1, 3, 6, 30, 53, 59, 60, 61, 63, 64]), member(Step, [-1, 0, 1]),
    member(Sign, [1, -1]), X is Sign * (2 ** Bits + Step).
edge(X) :- member(X, [0.0, -2.5, 1.0e308, 1r3]).

outcome(Goal, Value, Outcome) :- catch(( Goal, Outcome = Value ), error(Outcome, _), true).

% The unary plus keeps the evaluator from taking the same short cuts.
disagreement(Operator, X, Y) :-
    edge(X), edge(Y),
    member(Operator, [+, -, *, /, //, mod, min, max, /\, \/, xor, <<, >>]),
    outcome(operate(Operator, X, Y, Z), Z, Compiled),
    Expression =.. [Operator, +(X), Y],
    outcome(W is Expression, W, Evaluated),
    Compiled \== Evaluated.

?- disagreement(_, _, _).
   false.

order(X, Y, Order) :- ( X < Y -> Order = (<) ; X =:= Y -> Order = (=) ; X > Y -> Order = (>) ).

?- edge(X), edge(Y), integer(X), integer(Y), order(X, Y, Order), \+ compare(Order, X, Y).
   false.
?- operate(+, 1152921504606846975, 1, Z).
   Z = 1152921504606846976.
?- operate(-, 1152921504606846976, 1, Z), Z == 1152921504606846975.
   true.
?- operate(mod, -7, 2, A), operate(//, -7, 2, B), operate(>>, -7, 1, C), operate(/, 7, 2, D).
   A = 1, B = -3, C = -4, D = 3.5.
?- operate(+, 2 * 3, "a", Z).
   Z = 103.
?- operate(+, _, 1, _).
   instantiation_error.
?- operate(+, foo, 1, _).
   type_error(evaluable, foo/0).
?- operate(mod, 1, 0, _).
   evaluation_error(zero_divisor).
