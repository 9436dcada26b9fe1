% Solves the programs of library(simplex), which describes their terms: numbers their unknowns, clears
% their fractions, and branches on the unknowns that must be integers.
:- module(simplex_programs, [optimum/7]).

:- use_module(library(assoc)).
:- use_module(library(simplex/tableau)).

% Values maps each unknown to its value at a vertex where Sign times Objective is least. Prices has
% Label-Price for each constraint, with the Integral unknowns held at their values.
optimum(Constraints, Integral, Sign, Objective, Optimum, Values, Prices) :-
    findall(Unknown, mentioned(Constraints, Integral, Objective, Unknown), Listed), sort(Listed, Unknowns),
    foldl(numbered, Unknowns, Numbering, 1, First), ord_list_to_assoc(Numbering, Numbers),
    whole(Objective, 0, -Sign, Numbers, Unit, _, Costs),
    foldl(constraint_row(Numbers), Constraints, Rows, Slacks, First, Next),
    least(row(0, 1, 0, Costs), Rows, Relaxed),
    (   Integral == [] -> Tableau = Relaxed
    ;   maplist(number_of(Numbers), Integral, Integers), best_whole(Integers, Next, Relaxed, Best),
        basic_values(Best, Found), foldl(held(Found), Integers, Held, Next, _), append(Held, Rows, All),
        least(row(0, 1, 0, Costs), All, Tableau)
    ),
    Tableau = tableau(_, row(_, Lead, Constant, Terms), _), Optimum is -(Constant rdiv Lead) rdiv Unit,
    basic_values(Tableau, Basic), map_assoc(value(Basic), Numbers, Values),
    ord_list_to_assoc(Terms, Gains), Worth is -Lead * Unit, maplist(price(Gains, Worth), Slacks, Prices).

mentioned(Constraints, _, _, Unknown) :-
    member(constraint(_, Terms, _, _), Constraints), member(Unknown-_, Terms).
mentioned(_, Integral, _, Unknown) :- member(Unknown, Integral).
mentioned(_, _, Objective, Unknown) :- member(Unknown-_, Objective).

numbered(Unknown, Unknown-Number, Number, Next) :- Next is Number + 1.

number_of(Numbers, Unknown, Number) :- get_assoc(Unknown, Numbers, Number).

% Factor has the given Sign, and makes integers of a sum's coefficients and of its Right side.
whole(Sum, Right, Sign, Numbers, Factor, Constant, Terms) :-
    foldl(common_denominator, [right-Right|Sum], 1, Denominator), Factor is Sign * Denominator,
    Constant is Right * Factor,
    keysort(Sum, Sorted), group_pairs_by_key(Sorted, Groups), convlist(term(Numbers, Factor), Groups, Terms).

common_denominator(_-Number, Multiple0, Multiple) :- Multiple is lcm(Multiple0, denominator(Number)).

term(Numbers, Factor, Unknown-Parts, Number-Coefficient) :-
    sum_list(Parts, Total), Total =\= 0, Coefficient is Total * Factor, number_of(Numbers, Unknown, Number).

constraint_row(Numbers, constraint(Label, Sum, Relation, Right), row(Slack, 1, Constant, Terms),
               slack(Label, Slack, Factor), Number, Next) :-
    Next is Number + 1,
    ( Relation == (=) -> Slack is -Number ; Slack = Number ),
    ( Relation == (>=) -> Sign = -1 ; Sign = 1 ),
    whole(Sum, Right, Sign, Numbers, Factor, Constant, Terms).

held(Values, Variable, row(Slack, 1, Value, [Variable-1]), Number, Next) :-
    Next is Number + 1, Slack is -Number, value(Values, Variable, Value).

basic_values(tableau(_, _, Rows), Values) :- maplist(basic_value, Rows, Pairs), list_to_assoc(Pairs, Values).

basic_value(row(Basic, Lead, Constant, _), Basic-Value) :- Value is Constant rdiv Lead.

value(Values, Variable, Value) :- ( get_assoc(Variable, Values, Found) -> Value = Found ; Value = 0 ).

price(Gains, Worth, slack(Label, Slack, Factor), Label-Price) :-
    value(Gains, Slack, Gain), Price is (Gain * Factor) rdiv Worth.

% Branch and bound, depth first, and the nearer integer first. Slack is the next free variable.
best_whole(Integers, Slack, Tableau, Best) :-
    sort(Integers, Sorted), pairs_keys(Pairs, Sorted), ord_list_to_assoc(Pairs, Set),
    branched(Set, Slack, Tableau, none, Best), Best \== none.

branched(Integers, Slack, Tableau, Best0, Best) :-
    Tableau = tableau(_, row(_, Scale, Cost, _), Rows),
    (   Best0 = tableau(_, row(_, KnownScale, Known, _), _), Cost * KnownScale >= Known * Scale -> Best = Best0
    ;   aggregate_all(min(Basic), fractional(Rows, Integers, Basic), Oldest)
    ->  Row = row(Oldest, Lead, Constant, _), memberchk(Row, Rows),
        Below is Constant div Lead, Above is Below + 1,
        ( 2 * (Constant mod Lead) < Lead -> Sides = [1-Below,-1-Above] ; Sides = [-1-Above,1-Below] ),
        foldl(side(Integers, Slack, Tableau, Row), Sides, Best0, Best)
    ;   Best = Tableau
    ).

fractional(Rows, Integers, Basic) :-
    member(row(Basic, Lead, Constant, _), Rows), Constant mod Lead =\= 0, get_assoc(Basic, Integers, _).

side(Integers, Slack, Tableau, Row, Sign-Whole, Best0, Best) :-
    (   cut(Row, Sign, Whole, Slack, Tableau, Narrower)
    ->  Next is Slack + 1, branched(Integers, Next, Narrower, Best0, Best)
    ;   Best = Best0
    ).
