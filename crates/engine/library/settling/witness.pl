% Looks for values that satisfy residual goals, in a bounded number of inferences.
:- module(settling_witness, [witness/4]).

% Values lists Variable-Value, to be tried first. Verdict is `holds`, `refuted` or `unknown`.
witness(Goals, _, Effort, unknown) :-
    Effort \== full, term_variables(Goals, Variables), length(Variables, Count), Count > 40, !.
witness(Goals0, Values, Effort, Verdict) :-
    maplist(strengthened, Goals0, Goals),
    length(Goals, Count),
    effort(Effort, Least, Widths),
    Limit is Least + 200 * Count,
    (   Goals = [freeze(Variable, Goal)], attempt(is_lazy_list(Variable, Goal, 50), Limit, holds)
    ->  Verdict = holds
    ;   staged([Goals], Values, Widths, Limit, Early),
        partition(depends_on_order, Goals, Late, Others),
        (   ( Early == holds ; Late == [] ) -> Verdict = Early
        ;   staged([Others, Late], Values, Widths, Limit, Second),
            (   ( Second == holds ; Second == Early, has_variables_of(Others, Late) ) -> Verdict = Second
            ;   Verdict = unknown
            )
        )
    ).

% The inferences for one search, and how widely each search guesses.
effort(full, 1_000_000, [3, 300, 1_000_000]).
effort(brief, 30_000, [3, 30]).
effort(passing, 30_000, [3]).

strengthened(Goal0, Goal) :-
    (   Goal0 = clpfd:all_different(List), length(List, Length), Length =< 100
    ->  Goal = clpfd:all_distinct(List)
    ;   Goal = Goal0
    ).

% A waiting goal may test a variable that it does not wait for, as in freeze(X, X \= Y). It then fails
% or not by the order of labeling, so it is tried again once the others have their values.
depends_on_order(Goal) :-
    (   ( Goal = freeze(Awaited, Waiting) ; Goal = put_attr(Awaited, _, Waiting) ) -> true
    ;   Goal = when(Condition, Waiting)
    ),
    (   nonvar(Condition), Condition = ground(Term) -> Awaited = Term ; true ),
    \+ has_variables_of(Awaited, Waiting).

has_variables_of(Term, Other) :- term_variables(Term, Known), term_variables(Known-Other, All), All == Known.

% A goal that makes a cell of a list, and waits only to make the next, has no last cell to try.
is_lazy_list(Variable, Goal, Cells) :-
    (   Cells =:= 0 -> true
    ;   Variable = [_|Tail],
        call_residue_vars(Goal, Waiting), Waiting == [Tail],
        frozen(Tail, freeze(_, Next)), del_attrs(Tail),
        Left is Cells - 1, is_lazy_list(Tail, Next, Left)
    ).

% Stages are lists of goals. Each is posted when the variables of those before it have values.
staged(Stages, Values, Widths, Limit, Verdict) :-
    (   Values \== [],
        attempt(( maplist(take_value, Values), search(Stages, 3, guesses(none, [])) ), Limit, holds)
    ->  Verdict = holds
    ;   widening(Widths, Stages, Values, Limit, Verdict)
    ).

take_value(Variable-Value) :- as_written(Value, Variable).

as_written(Value, Number) :- ( integer(Value) -> Number = Value ; Number is float(Value) ).

% A search that has had to guess proves nothing by failing, so it guesses more widely.
widening([], _, _, _, unknown).
widening([Width|Wider], Stages, Values, Limit, Verdict) :-
    Guesses = guesses(none, Values),
    attempt(search(Stages, Width, Guesses), Limit, Outcome),
    (   arg(1, Guesses, some), Outcome \== holds -> widening(Wider, Stages, Values, Limit, Verdict)
    ;   Verdict = Outcome
    ).

attempt(Goal, Limit, Outcome) :-
    findall(Result, limit(1, catch(call_with_inference_limit(Goal, Limit, Result), Ball,
                                   ( pass_on_if_stop(Ball), Result = raised ))),
            Results),
    (   Results == [] -> Outcome = refuted
    ;   Results = [Found], memberchk(Found, [!, true]) -> Outcome = holds
    ;   Outcome = unknown
    ).

% What a goal throws for a value of our choosing is not the program's exception.
pass_on_if_stop(Ball) :-
    (   memberchk(Ball, [time_limit_exceeded, time_limit_exceeded(_), inference_limit_exceeded, unwind(_)])
    ->  throw(Ball)
    ;   true
    ).

search(Stages, Width, Guesses) :- maplist(stage(Width, Guesses), Stages).

stage(Width, Guesses, Goals) :-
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
    ;   candidate(Width, Values, Variable, Value), catch(Variable = Value, Ball, ( pass_on_if_stop(Ball), fail ))
    ).

candidate(_, Values, Variable, Number) :-
    once(( member(Known-Value, Values), Known == Variable )), as_written(Value, Number).
candidate(_, _, _, Value) :- member(Value, [0, 1, -1, 0.5, [], '', a, ""]).
candidate(_, _, Variable, Value) :-
    get_attrs(Variable, Attributes), acyclic_term(Attributes),
    findall(Part, limit(200, ( sub_term(Term, Attributes), outline(Term, Part) )), Parts0),
    sort(Parts0, Parts),
    (   member(Value, Parts)
    ;   include(number, Parts, Numbers), nextto(Low, High, Numbers), Value is (Low + High) / 2
    ).
candidate(Width, _, _, Value) :-
    Most is min(Width, 1000), between(2, Most, Size), ( Value = Size ; Value is -Size ).

% A constant that the waiting goals mention, or one of their compounds with new arguments.
outline(Term, Outline) :-
    (   atomic(Term) -> Outline = Term
    ;   compound(Term), compound_name_arity(Term, Name, Arity), compound_name_arity(Outline, Name, Arity)
    ).
