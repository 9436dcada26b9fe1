% The linear part of residual goals: those of library(clpfd), of Cosmos's arithmetic, and dif/2.
:- module(settling_linear, [linear_solution/4]).

:- use_module(groups).

% Fails if the linear part has no solution. Values lists Variable-Value for a likely solution, and
% IsProof is `true` if all of Goals are sure to have one.
linear_solution(Goals, Effort, Values, IsProof) :-
    (   Effort == full -> Work = 200_000 ; Work = 5_000 ),
    (   memberchk(cosmos:_, Goals) -> AreIntegers = false ; AreIntegers = true ),
    (   solution(Goals, Work, AreIntegers, Values, IsComplete)
    ->  (   IsComplete == true, AreIntegers == false, \+ memberchk(clpfd:_, Goals)
        ->  IsProof = true
        ;   IsProof = false
        )
    ;   numeric_goals(Goals, Numeric),
        phrase(comparisons(Numeric), Exact),
        foldl(with_rounding, Exact, Loose, []),
        ( Loose \== Exact ; \+ same_length(Numeric, Goals) )
    ->  '$eliminate'(Work, AreIntegers, Loose, _, _),
        Values = [], IsProof = false
    ).

solution(Goals, Work, AreIntegers, Values, IsComplete) :-
    phrase(comparisons(Goals), Comparisons),
    '$eliminate'(Work, AreIntegers, Comparisons, Values, IsComplete).

% Arithmetic on floats rounds, so an equation that has one holds only within a margin.
with_rounding(Comparison) -->
    (   { Comparison = (A = B), aggregate_all(max(abs(Float)), float_in(Comparison, Float), Largest) }
    ->  { Margin is max(1, ceiling(Largest)) rdiv 1_000_000_000 }, [A =< B + Margin, B =< A + Margin]
    ;   [Comparison]
    ).

float_in(Term, Float) :- sub_term(Float, Term), float(Float).

comparisons([]) --> [].
comparisons([Goal|Goals]) --> ( comparison(Goal) -> [] ; [other] ), comparisons(Goals).

comparison(dif(A, B)) --> { is_operand(A), is_operand(B) }, [A \= B].
comparison(clpfd:Goal) --> solver_comparison(Goal).
comparison(cosmos:Goal) -->
    { Goal =.. [_|Operands], maplist(is_operand, Operands) }, cosmos_comparison(Goal).

% To dif/2, 1 and 1.0 differ.
is_operand(Term) :- ( var(Term) -> true ; float(Term) -> Term =\= truncate(Term) ; integer(Term) ).

solver_comparison(#=(A, B)) --> [A = B].
solver_comparison(#\=(A, B)) --> [A \= B].
solver_comparison(#=<(A, B)) --> [A =< B].
solver_comparison(#>=(A, B)) --> [B =< A].
solver_comparison(in(X, Domain)) -->
    { least(Domain, Min), greatest(Domain, Max) }, [Min =< X, X =< Max].

least(Domain, Min) :-
    ( Domain = Left \/ _ -> least(Left, Min) ; Domain = '..'(Min, _) -> true ; Min = Domain ).

greatest(Domain, Max) :-
    ( Domain = _ \/ Right -> greatest(Right, Max) ; Domain = '..'(_, Max) -> true ; Max = Domain ).

cosmos_comparison(add(A, B, C)) --> [A + B = C].
cosmos_comparison(subtract(A, B, C)) --> [A - B = C].
cosmos_comparison(multiply(A, B, C)) --> [A * B = C].
cosmos_comparison(divide(A, B, C)) --> [A = C * B, B \= 0].
cosmos_comparison(less(A, B)) --> [A < B].
cosmos_comparison(at_most(A, B)) --> [A =< B].
cosmos_comparison(greater(A, B)) --> [B < A].
cosmos_comparison(at_least(A, B)) --> [B =< A].

% Cosmos's `+` also joins texts and lists, and dif/2 takes any terms, so these count against a
% solution only where other goals make their operands numbers. In a copy, numbers are bound to 0.
numeric_goals(Goals, Numeric) :-
    include(adds_constant, Goals, Sums),
    groups(Sums, Groups),
    exclude(may_join_texts, Groups, Arithmetic),
    findall(Goals, ( maplist(mark_numbers, Goals), zeroed(Arithmetic) ), [Marked]),
    pairs_keys_values(Pairs, Marked, Goals),
    convlist(numeric_goal, Pairs, Numeric).

adds_constant(cosmos:add(A, B, _)) :- ( number(A) -> true ; number(B) ).

% The variables of linked sums with constants are all numbers or all texts. Joining texts adds their
% weights, which are the sums of their characters' codes.
may_join_texts(Sums) :- maplist(weighed, Sums, Equations), '$eliminate'(200_000, true, Equations, _, _).

weighed(cosmos:add(A0, B0, C0), A + B = C) :- maplist(weight, [A0, B0, C0], [A, B, C]).

weight(Operand, Weight) :-
    ( atomic(Operand) -> atom_codes(Operand, Codes), sum_list(Codes, Weight) ; Weight = Operand ).

mark_numbers(Goal) :-
    (   Goal = cosmos:add(A, B, C)
    ->  freeze(C, ( number(C) -> zeroed(A-B) ; true )),
        when(ground(A-B), ( number(A), number(B) -> zeroed(C) ; true ))
    ;   ( Goal = clpfd:_ ; Goal = cosmos:Arithmetic, cosmos_comparison(Arithmetic, _, []) )
    ->  zeroed(Goal)
    ;   true
    ).

zeroed(Term) :- term_variables(Term, Variables), maplist(=(0), Variables).

numeric_goal(Marked-Goal, Goal) :- ground(Marked).
