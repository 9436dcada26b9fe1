% Labeling as a Prolog loop, for when the solver's own search will not do.
:- module('$stepwise', ['$count_stepwise'/2, '$label_stepwise'/4]).
:- use_module(library(clpfd)).

% What '$fd_count'/2 does when goals wait on the variables.
'$count_stepwise'(Vars, Count) :- aggregate_all(count, labeling([ff], Vars), Count).

% What '$fd_label'/2 does when goals wait on the variables, and so must see each step.
'$label_stepwise'(Expressions, Vars, Strategy, Extent) :-
    Strategy = strategy(Selection, Order, _),
    forall(( Selection = random_variable(Seed) ; Order = random_value(Seed) ),
           set_random(seed(Seed))),
    maplist(cost, Expressions, Costs),
    cheapest_first(Costs, Vars, Strategy),
    steps(Vars, Strategy, Extent),
    ( Extent = upto_in(Count) -> term_variables(Vars, Open), foldl(times_size, Open, 1, Count) ; true ).

cost(Expression, Cost) :- #(Cost) #= Expression.

times_size(Var, Count0, Count) :- fd_size(Var, Size), Count is Count0 * Size.

% Gives Costs each combination of values that a solution has, the cheapest first.
cheapest_first([], _, _).
cheapest_first([Cost|Costs], Vars, Strategy) :-
    some_cost(true, Cost, Vars, Strategy, Known),
    least_cost(Known, Cost, Vars, Strategy, Least),
    (   Cost = Least, cheapest_first(Costs, Vars, Strategy)
    ;   #(Cost) #> Least, cheapest_first([Cost|Costs], Vars, Strategy)
    ).

% Bound may wake a goal that has several answers.
some_cost(Bound, Cost, Vars, Strategy, Value) :-
    findall(Cost, ( Bound, steps(Vars, Strategy, upto_ground) -> must_be(integer, Cost) ), [Value]).

least_cost(Known, Cost, Vars, Strategy, Least) :-
    (   some_cost(#(Cost) #< Known, Cost, Vars, Strategy, Better)
    ->  least_cost(Better, Cost, Vars, Strategy, Least)
    ;   Least = Known
    ).

steps([], _, _).
steps([First|Vars], Strategy, Extent) :-
    (   integer(First)
    ->  steps(Vars, Strategy, Extent)
    ;   Strategy = strategy(Selection, Order, Branching),
        next_variable(Selection, [First|Vars], Var),
        (   Extent = upto_in(_), '$fd_free'(Var), '$hooked_attributes'(Var, [])
        ->  exclude(==(Var), [First|Vars], Others)
        ;   branch(Branching, Order, Var), Others = [First|Vars]
        ),
        steps(Others, Strategy, Extent)
    ).

next_variable(leftmost, [Var|_], Var) :- !.
next_variable(random_variable(_), Vars, Var) :-
    !,
    term_variables(Vars, Open),
    random_member(Var, Open).
next_variable(Selection, Vars, Var) :- '$fd_select'([Selection], Vars, Var).

branch(step, Order, Var) :- first_value(Order, Var, Value), ( Var = Value ; #(Var) #\= Value ).
branch(enum, Order, Var) :-
    fd_dom(Var, Domain),
    Value in Domain,
    steps([Value], strategy(leftmost, Order, step), upto_ground),
    Var = Value.
branch(bisect, Order, Var) :-
    fd_inf(Var, Min),
    fd_sup(Var, Max),
    Middle is min((Min + Max) // 2, Max - 1),
    first_value(Order, Var, Value),
    (   Value =< Middle
    ->  ( #(Var) #=< Middle ; #(Var) #> Middle )
    ;   ( #(Var) #> Middle ; #(Var) #=< Middle )
    ).

first_value(up, Var, Min) :- fd_inf(Var, Min).
first_value(down, Var, Max) :- fd_sup(Var, Max).
first_value(random_value(_), Var, Value) :-
    fd_set(Var, Set),
    '$fd_set_parts'(Set, _, Intervals, Size),
    Skipped is random(Size),
    value_after(Intervals, Skipped, Value).

value_after([Min-Max|Intervals], Skipped, Value) :-
    Beyond is Skipped - (Max - Min + 1),
    ( Beyond < 0 -> Value is Min + Skipped ; value_after(Intervals, Beyond, Value) ).
