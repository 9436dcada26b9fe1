% Looks for values that satisfy residual goals, in a bounded number of inferences.
:- module(settling_witness, [witness/3]).

% Values lists Variable-Value, to be tried first. Verdict is `holds`, `refuted` or `unknown`.
witness(Goals, Values, Verdict) :-
    length(Goals, Count),
    Limit is 2_000_000 + 200 * Count,
    (   Values \== [],
        attempt(( maplist(take_value, Values), search(Goals, 3, _) ), Limit, holds)
    ->  Verdict = holds
    ;   widening([3, 300, 1_000_000], Goals, Values, Limit, Verdict)
    ).

take_value(Variable-Value) :- as_written(Value, Variable).

as_written(Value, Number) :- ( integer(Value) -> Number = Value ; Number is float(Value) ).

% A search that has had to guess proves nothing by failing, so it guesses more widely.
widening([], _, _, _, unknown).
widening([Width|Wider], Goals, Values, Limit, Verdict) :-
    Guesses = guesses(none, Values),
    attempt(search(Goals, Width, Guesses), Limit, Outcome),
    (   arg(1, Guesses, some), Outcome \== holds -> widening(Wider, Goals, Values, Limit, Verdict)
    ;   Verdict = Outcome
    ).

attempt(Goal, Limit, Outcome) :-
    findall(Result, limit(1, catch(call_with_inference_limit(Goal, Limit, Result), error(_, _),
                                   Result = raised)),
            Results),
    (   Results == [] -> Outcome = refuted
    ;   Results = [Found], memberchk(Found, [!, true]) -> Outcome = holds
    ;   Outcome = unknown
    ).

search(Goals, Width, Guesses) :-
    (   var(Guesses) -> Guesses = guesses(none, []) ; true ),
    call_residue_vars(maplist(user:call, Goals), Variables),
    assign(Variables, Width, Guesses).

% Finite domains go first, since trying all their values is a proof. Each step may leave new goals.
assign(Variables, Width, Guesses) :-
    include(attvar, Variables, Open),
    (   Open == [] -> true
    ;   call_residue_vars(step(Open, Width, Guesses), New),
        term_variables(Open-New, Next),
        assign(Next, Width, Guesses)
    ).

step(Open, Width, Guesses) :-
    partition(is_in_solver, Open, Integers, Others),
    (   include(is_finite, Integers, Finite), Finite \== [] -> clpfd:labeling([auto], Finite)
    ;   nb_setarg(1, Guesses, some),
        (   Integers \== [] -> maplist(confine(Width), Integers)
        ;   arg(2, Guesses, Values), maplist(guess(Width, Values), Others)
        )
    ).

is_in_solver(Variable) :- '$fd_var'(Variable).

is_finite(Variable) :- clpfd:fd_size(Variable, Size), integer(Size).

% Keeps so many values beside the one bound that there is, or around zero.
confine(Width, Variable) :-
    clpfd:fd_inf(Variable, Min),
    clpfd:fd_sup(Variable, Max),
    (   integer(Min), integer(Max) -> true
    ;   (   integer(Min) -> Middle = Min ; integer(Max) -> Middle = Max ; Middle = 0 ),
        Low is Middle - Width, High is Middle + Width,
        clpfd:in(Variable, '..'(Low, High))
    ).

guess(Width, Values, Variable) :-
    (   nonvar(Variable) -> true
    ;   candidate(Width, Values, Variable, Value), catch(Variable = Value, error(_, _), fail)
    ).

candidate(_, Values, Variable, Number) :-
    once(( member(Known-Value, Values), Known == Variable )), as_written(Value, Number).
candidate(_, _, _, Value) :- member(Value, [0, 1, -1, 0.5, [], '', a]).
candidate(Width, _, _, Value) :-
    Most is min(Width, 1000), between(2, Most, Size), ( Value = Size ; Value is -Size ).
