% Linear programs that are built up as terms, and solved exactly.
%
% A state is program(Constraints, Integral), both newest first. A constraint is
% constraint(Label, Terms, Relation, Number), where Label is named(Name) or `unnamed`, and Terms has
% Unknown-Coefficient pairs. A solved state is solved(Optimum, Values, Prices).
:- module(simplex,
          [ assignment/2, constraint/3, constraint/4, constraint_add/4, gen_state/1, maximize/3, minimize/3,
            objective/2, shadow_price/3, transportation/4, variable_value/3
          ]).

:- use_module(library(assoc)).
:- use_module(library(simplex/programs)).
:- use_module(library(simplex/transport)).

%!  gen_state(-State) is det.
%
%   State is a linear program with no constraints.
gen_state(program([], [])).

%!  constraint(+Constraint, +State0, -State) is det.
%!  constraint(+Name, +Constraint, +State0, -State) is det.
%
%   State is State0 with Constraint, which is `Sum =< Number`, `Sum >= Number`, `Sum = Number` or
%   integral(Unknown). Sum is a list of `Coefficient*Unknown` or plain unknowns. An unknown is any ground
%   term, and its value is never negative. Name is for constraint_add/4 and shadow_price/3.
%
%       ?- gen_state(_S0), constraint([2*x] =< 5, _S0, _S1), constraint(integral(x), _S1, _S2),
%          maximize([x], _S2, _S), variable_value(_S, x, X).
%          X = 2.
constraint(Constraint, State0, State) :- add(unnamed, Constraint, State0, State).

constraint(Name, Constraint, State0, State) :-
    must_be(ground, Name), add(named(Name), Constraint, State0, State).

add(Label, Constraint, State0, State) :-
    must_be(ground, Constraint), program(State0, Constraints, Integral),
    (   Constraint = integral(Unknown) -> State = program(Constraints, [Unknown|Integral])
    ;   Constraint =.. [Relation, Sum, Right], memberchk(Relation, [=, =<, >=])
    ->  terms(Sum, Terms), exact(Right, Number),
        State = program([constraint(Label, Terms, Relation, Number)|Constraints], Integral)
    ;   domain_error(linear_constraint, Constraint)
    ).

program(State, Constraints, Integral) :-
    must_be(nonvar, State),
    (   State = program(Constraints, Integral) -> true ; type_error(unsolved_state, State) ).

terms(Sum, Terms) :- must_be(list, Sum), must_be(ground, Sum), maplist(term, Sum, Terms).

term(Summand, Unknown-Coefficient) :-
    (   Summand = Factor*Unknown -> exact(Factor, Coefficient) ; Unknown = Summand, Coefficient = 1 ).

exact(Expression, Number) :- Number is rationalize(Expression).

%!  constraint_add(+Name, +Sum, +State0, -State) is det.
%
%   State is State0 with Sum added to the left side of the constraint called Name.
%
%       ?- gen_state(_S0), constraint(cost, [x] =< 4, _S0, _S1), constraint_add(cost, [2*y], _S1, _S2),
%          maximize([y], _S2, _S), objective(_S, Most).
%          Most = 2.
constraint_add(Name, Sum, State0, program(Constraints, Integral)) :-
    must_be(ground, Name), program(State0, Constraints0, Integral), terms(Sum, Terms),
    (   memberchk(constraint(named(Name), _, _, _), Constraints0)
    ->  maplist(extended(named(Name), Terms), Constraints0, Constraints)
    ;   existence_error(constraint, Name)
    ).

extended(Wanted, Added, constraint(Label, Terms0, Relation, Number), Constraint) :-
    (   Label == Wanted -> append(Terms0, Added, Terms) ; Terms = Terms0 ),
    Constraint = constraint(Label, Terms, Relation, Number).

%!  maximize(+Objective, +State0, -State) is semidet.
%
%   State is State0 solved for the greatest value of the sum Objective. Fails if there is no solution, or no
%   greatest value.
maximize(Objective, State0, State) :- solve(-1, Objective, State0, State).

%!  minimize(+Objective, +State0, -State) is semidet.
%
%   As maximize/3, for the least value.
minimize(Objective, State0, State) :- solve(1, Objective, State0, State).

solve(Sign, Sum, State, solved(Optimum, Values, Prices)) :-
    program(State, Newest, Integral), reverse(Newest, Constraints), terms(Sum, Objective),
    optimum(Constraints, Integral, Sign, Objective, Optimum, Values, Prices).

must_be_solved(State) :-
    must_be(nonvar, State),
    (   State = solved(_, _, _) -> true ; type_error(solved_state, State) ).

%!  objective(+State, -Optimum) is det.
%
%   Optimum is the value of the objective in a solved State.
objective(State, Optimum) :- must_be_solved(State), arg(1, State, Optimum).

%!  variable_value(+State, +Unknown, -Value) is det.
%
%   Value is that of Unknown in a solved State. It is 0 for one that the program does not mention.
variable_value(State, Unknown, Value) :-
    must_be_solved(State), must_be(ground, Unknown), arg(2, State, Values),
    (   get_assoc(Unknown, Values, Found) -> Value = Found ; Value = 0 ).

%!  shadow_price(+State, +Name, -Price) is semidet.
%
%   Price is how fast the optimum of a solved State grows with the right side of the constraint called Name.
%   Integral unknowns are held at their values.
%
%       ?- gen_state(_S0), constraint(wood, [2*x] =< 8, _S0, _S1), maximize([3*x], _S1, _S),
%          shadow_price(_S, wood, Price).
%          Price = 3r2.
shadow_price(State, Name, Price) :-
    must_be_solved(State), must_be(ground, Name),
    arg(3, State, Prices),
    memberchk(named(Name)-Found, Prices),
    Price = Found.

%!  transportation(+Supplies, +Demands, +Costs, -Plan) is semidet.
%
%   Plan is the cheapest way to ship all the Supplies to the Demands. It and Costs have a row for each supply
%   and a column for each demand. Fails if there is more supply than demand.
%
%       ?- transportation([5,3], [4,4], [[1,2],[3,1]], Plan).
%          Plan = [[4,1],[0,3]].
transportation(Supplies, Demands, Costs, Plan) :-
    must_be(list(number), Supplies), must_be(list(number), Demands), must_be(list(list(number)), Costs),
    (   same_length(Supplies, Costs), maplist(same_length(Demands), Costs) -> true
    ;   domain_error(cost_matrix, Costs)
    ),
    maplist(maplist(exact), [Supplies,Demands|Costs], [Sent,Wanted|Exact]),
    cheapest_plan(Sent, Wanted, Exact, Plan).

%!  assignment(+Costs, -Assignment) is semidet.
%
%   Assignment is a matrix of 0 and 1 that gives each row of Costs a column of its own, at the least cost.
%
%       ?- assignment([[4,1,3],[2,0,5],[3,2,2]], Assignment).
%          Assignment = [[0,1,0],[1,0,0],[0,0,1]].
assignment(Costs, Assignment) :-
    must_be(list(list), Costs),
    findall(1, member(_, Costs), Supplies),
    findall(1, ( Costs = [Row|_], member(_, Row) ), Demands),
    transportation(Supplies, Demands, Costs, Assignment).
