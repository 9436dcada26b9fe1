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
refute([], Goal, _) :- \+ surely(Goal).
refute([Value|Values], Goal, Text) :-
    (   var(Value) -> wait(Value, refute([Value|Values], Goal, Text))
    ;   unknowns(Value, Rest, Values), refute(Rest, Goal, Text)
    ).

truth(Values, Goal, Text, Truth) :-
    (   is_incomplete(Values)
    ->  (   Truth = true, call(Goal) ; Truth = false, refute(Values, Goal, Text) )
    ;   possibly(Goal) *-> Truth = true
    ;   Truth = false
    ).

% As truth/4, for comparisons joined by `or`. Looking ahead leaves no choice if just one holds. An
% error there may be in a comparison that the program would never reach.
truth_of_tests(Values, Goal, Text, Truth) :-
    (   \+ is_incomplete(Values),
        catch(findall(true, limit(2, Goal), Truths), error(_, _), fail),
        Truths \= [_, _]
    ->  ( Truths == [true] -> Truth = true ; Truth = false )
    ;   truth(Values, Goal, Text, Truth)
    ).

truth_of_not(Values, Goal, Text, Truth) :-
    (   is_incomplete(Values)
    ->  (   Truth = true, refute(Values, Goal, Text) ; Truth = false, call(Goal) )
    ;   possibly(Goal) *-> Truth = false
    ;   Truth = true
    ).
