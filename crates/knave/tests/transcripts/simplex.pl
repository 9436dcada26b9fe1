:- use_module(library(simplex)).

stated(Constraints, State) :- gen_state(Empty), foldl(state, Constraints, Empty, State).

state(Given, State0, State) :-
    (   Given = Name:Constraint -> constraint(Name, Constraint, State0, State)
    ;   constraint(Given, State0, State)
    ).

solved(Solve, Objective, Constraints, Solved) :-
    stated(Constraints, State), call(Solve, Objective, State, Solved).

?- solved(maximize, [3*x, 2*y], [wood:([2*x, y] =< 8), work:([x, 3*y] =< 9), room:([x] =< 50)], S),
   objective(S, Most), maplist(variable_value(S), [x,y,z], Values),
   maplist(shadow_price(S), [wood,work,room], Prices).
   Most = 13, Values = [3,2,0], Prices = [7r5,1r5,0], det.
?- solved(minimize, [2*x, 3*y], [need:([x, y] >= 4), cap:([x] =< 1), same:([z] = 2)], S),
   objective(S, Least), maplist(shadow_price(S), [need,cap,same], Prices).
   Least = 11, Prices = [3,-1,0].
?- solved(maximize, [x], [[0.3*x] =< 0.1], S), objective(S, Most).
   Most = 1r3.
?- solved(maximize, [x], [[x, x] =< 4], S), objective(S, Most).
   Most = 2.
?- solved(minimize, [x], [[-1*x] =< -4], S), objective(S, Least).
   Least = 4.
?- solved(maximize, [7*item(1), 4*item(2)],
          [[6*item(1), 4*item(2)] =< 8, integral(item(1)), integral(item(2))], S),
   objective(S, Most), variable_value(S, item(2), Count).
   Most = 8, Count = 2.
?- solved(maximize, [x], [[x] >= 1], _).
   false.
?- solved(minimize, [x], [[x] >= 2, [x] =< 1], _).
   false.
?- solved(minimize, [x], [[2*x] = 1, integral(x)], _).
   false.

% A state is a plain term, and can be solved more than once.
?- stated([[x, y] = 3], State), ground(State),
   maximize([x], State, A), minimize([x], State, B), objective(A, Most), objective(B, Least).
   Most = 3, Least = 0.

?- transportation([6,4], [3,3,4], [[1,2,9],[5,1,2]], Plan).
   Plan = [[3,3,0],[0,0,4]].
?- transportation([6,4], [3,3], [[1,2],[5,1]], _).
   false.
?- assignment([[1,1,1],[1,1,1],[1,1,1]], Rows), append(Rows, Cells), msort(Cells, Sorted).
   Sorted = [0,0,0,0,0,0,1,1,1].
?- assignment([], Rows).
   Rows = [].

?- stated([[x] < 1], _).
   domain_error(linear_constraint, [x] < 1).
?- stated([x =< 1], _).
   type_error(list, x).
?- stated([[_] =< 1], _).
   instantiation_error.
?- gen_state(State), objective(State, _).
   type_error(solved_state, _).
?- gen_state(State), constraint_add(wood, [x], State, _).
   existence_error(constraint, wood).
?- assignment([[1,2],[3]], _).
   domain_error(cost_matrix, _).

% Plans against the same problems as plain linear programs.
random_problem(Supplies, Demands, Costs) :-
    random_between(1, 4, Height), random_between(1, 4, Width),
    random_row(Height, 0, 4, Supplies), random_row(Width, 0, 7, Demands),
    findall(Row, ( member(_, Supplies), random_row(Width, -3, 6, Row) ), Costs).

random_row(Count, Low, High, Row) :- length(Row, Count), maplist(random_between(Low, High), Row).

plan_cost(Supplies, Demands, Costs, Cost) :-
    (   transportation(Supplies, Demands, Costs, Plan)
    ->  maplist(sum_list, Plan, Supplies),
        forall(nth1(J, Demands, Most),
               ( aggregate_all(sum(X), ( member(Row, Plan), nth1(J, Row, X) ), Got), Got =< Most )),
        append(Plan, Amounts), min_list(Amounts, Least), Least >= 0,
        append(Costs, Prices), foldl([A,P,S0,S]>>(S is S0 + A * P), Amounts, Prices, 0, Cost)
    ;   Cost = none
    ).

program_cost(Supplies, Demands, Costs, Cost) :-
    findall(Sum = S, ( nth1(I, Supplies, S), findall(x(I, J), nth1(J, Demands, _), Sum) ), Sent),
    findall(Sum =< D, ( nth1(J, Demands, D), findall(x(I, J), nth1(I, Supplies, _), Sum) ), Received),
    findall(C*x(I, J), ( nth1(I, Costs, Row), nth1(J, Row, C) ), Objective),
    append(Sent, Received, Constraints),
    ( solved(minimize, Objective, Constraints, Solved) -> objective(Solved, Cost) ; Cost = none ).

?- set_random(seed(1)),
   forall(( between(1, 12, _), random_problem(Supplies, Demands, Costs) ),
          ( plan_cost(Supplies, Demands, Costs, Cost), program_cost(Supplies, Demands, Costs, Cost) )).
   true.
?- transportation([0.5,1r3], [1r2,1], [[1,2],[1,5]], Plan).
   Plan = [[1r6,1r3],[1r3,0]], det.
?- transportation([-1], [1], [[1]], _).
   false.
