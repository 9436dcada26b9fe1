% The logical `if` and `not`. A condition gives a truth value, and both if it could go either way.

decide(Comparison, A, B, Truth) :-
    (   is_decided(Comparison, A, B)
    ->  (   call(Comparison, A, B) -> Truth = true ; Truth = false )
    ;   Truth = true, call(Comparison, A, B)
    ;   Truth = false, opposite(Comparison, Opposite), call(Opposite, A, B)
    ).

is_decided(Comparison, A, B) :-
    (   ( Comparison == equal ; Comparison == unequal ) -> ?=(A, B) ; nonvar(A), nonvar(B) ).

opposite(equal, unequal).
opposite(unequal, equal).
opposite(less, at_least).
opposite(at_least, less).
opposite(greater, at_most).
opposite(at_most, greater).

% Goal is to have no answer once Values are known. Text is how the program wrote it. What is known
% is dropped from Values, so that no waking looks at it again.
refute([], Goal, _) :- \+ call(Goal).
refute([Value|Values], Goal, Text) :-
    (   var(Value) -> wait(Value, refute([Value|Values], Goal, Text))
    ;   unknowns(Value, Rest, Values), refute(Rest, Goal, Text)
    ).

truth(Values, Goal, Text, Truth) :-
    (   is_incomplete(Values)
    ->  (   Truth = true, call(Goal) ; Truth = false, refute(Values, Goal, Text) )
    ;   call(Goal) *-> Truth = true
    ;   Truth = false
    ).

truth_of_not(Values, Goal, Text, Truth) :-
    (   is_incomplete(Values)
    ->  (   Truth = true, refute(Values, Goal, Text) ; Truth = false, call(Goal) )
    ;   call(Goal) *-> Truth = false
    ;   Truth = true
    ).
