% The loop of loop.co, as one would write it in Prolog.
total(I, Limit, Sum0, Sum) :-
    (   I < Limit
    ->  Sum1 is Sum0 + I mod 7, Next is I + 1, total(Next, Limit, Sum1, Sum)
    ;   Sum = Sum0
    ).

main :- total(0, 10000000, 0, Sum), writeln(Sum).
