% The operators, where compiled code has found that an operand is not an integer. Each computes if
% it can, solves for one operand if there is a single answer, and otherwise waits.
%
% If what it would wait for are variables of library(clpfd), the solver gets the constraint instead.
% That has the same answers, and prunes sooner.

normalised(Number, Value) :-
    (   float(Number), Whole is truncate(Number), Whole =:= Number -> Value = Whole
    ;   Value = Number
    ).

add(A, B, C) :-
    (   number(A), number(B) -> Sum is A + B, normalised(Sum, C)
    ;   nonvar(A), nonvar(B) -> joined(A, B, C)
    ;   number(C), number(A) -> subtract(C, A, B)
    ;   number(C), number(B) -> subtract(C, B, A)
    ;   atom(C), is_joinable(A)
    ->  text(A, Start), atom_concat(Start, End, C), text_operand(A, End, B, add(A, B, C))
    ;   atom(C), is_joinable(B)
    ->  text(B, End), atom_concat(Start, End, C), text_operand(B, Start, A, add(A, B, C))
    ;   is_list(C), is_list(A) -> append(A, End, C), settle(B, End)
    ;   is_list(C), is_list(B) -> list_start(B, C, Start), settle(A, Start)
    ;   postpone(add(A, B, C), A + B)
    ).

subtract(A, B, C) :-
    (   number(A), number(B) -> Difference is A - B, normalised(Difference, C)
    ;   need_operands(A, B),
        (   number(C), number(A) -> subtract(A, C, B)
        ;   number(C), number(B) -> add(C, B, A)
        ;   postpone(subtract(A, B, C), A - B)
        )
    ).

multiply(A, B, C) :-
    (   number(A), number(B) -> Product is A * B, normalised(Product, C)
    ;   need_operands(A, B),
        (   number(C), number(A), A =\= 0 -> solved(C, A, B)
        ;   number(C), number(B), B =\= 0 -> solved(C, B, A)
        ;   postpone(multiply(A, B, C), A * B)
        )
    ).

divide(A, B, C) :-
    (   number(A), number(B), B =\= 0
    ->  (   integer(A), integer(B), A mod B =:= 0 -> C is A // B
        ;   Ratio is float(A / B), normalised(Ratio, C)
        )
    ;   need_divisor(A, B),
        (   number(C), number(B) -> multiply(C, B, Product), settle(A, Product)
        ;   number(C), number(A), C =\= 0, A =\= 0 -> solved(A, C, B)
        ;   wait_for_any([A, B, C], divide(A, B, C))
        )
    ).

modulo(A, B, C) :-
    (   number(A), number(B), B =\= 0
    ->  (   integer(A), integer(B) -> C is A mod B
        ;   Remainder is A - floor(A / B) * B, normalised(Remainder, C)
        )
    ;   need_divisor(A, B),
        (   integer(B) -> postpone(modulo(A, B, C), A mod B) ; wait(A-B, modulo(A, B, C)) )
    ).

% int(A/B).
quotient(A, B, C) :-
    (   integer(B), B =\= 0, in_solver(A) -> solver_equation(C, A div B)
    ;   divide(A, B, Ratio), int(Ratio, C)
    ).

solved(Product, Factor, Other) :- divide(Product, Factor, Value), settle(Other, Value).

% The solver raises an error if its variable meets a non-integer, where Cosmos just has no answer.
settle(Variable, Value) :-
    (   '$fd_var'(Variable), nonvar(Value) -> integer(Value) ; true ),
    Variable = Value.

need_operands(A, B) :-
    (   nonvar(A) -> need_number(A) ; true ),
    (   nonvar(B) -> need_number(B) ; true ).

need_divisor(A, B) :-
    need_operands(A, B),
    (   nonvar(B), B =:= 0 -> fault("division by zero", []) ; true ).

postpone(Goal, Expression) :-
    Goal =.. [_, A, B, C],
    (   in_solver(A), in_solver(B), ( var(C) ; integer(C) ) -> solver_equation(C, Expression)
    ;   wait_for_any([A, B, C], Goal)
    ).

in_solver(Value) :- ( integer(Value) -> true ; '$fd_var'(Value) ).

solver_equation(Result, Expression) :- call(clpfd:'#='(Result, Expression)).

equal(A, A).

unequal(A, B) :-
    (   ( var(A) ; var(B) ), in_solver(A), in_solver(B) -> call(clpfd:'#\\='(A, B)) ; dif(A, B) ).

less(A, B) :- ( number(A), number(B) -> A < B ; compare_later(less(A, B), '#<') ).

at_most(A, B) :- ( number(A), number(B) -> A =< B ; compare_later(at_most(A, B), '#=<') ).

greater(A, B) :- ( number(A), number(B) -> A > B ; compare_later(greater(A, B), '#>') ).

at_least(A, B) :- ( number(A), number(B) -> A >= B ; compare_later(at_least(A, B), '#>=') ).

compare_later(Goal, Constraint) :-
    Goal =.. [_, A, B],
    need_operands(A, B),
    (   in_solver(A), in_solver(B) -> call(clpfd:Constraint, A, B) ; wait(A-B, Goal) ).

num(Value, Number) :-
    (   number(Value) -> normalised(Value, Number)
    ;   var(Value) -> wait(Value, num(Value, Number))
    ;   is_text(Value) -> 'math.stringToNumber'(Value, Number)
    ;   expected('a number or a string', Value)
    ).

int(Value, Whole) :-
    (   var(Value) -> wait(Value, int(Value, Whole)) ; num(Value, Number), Whole is floor(Number) ).
