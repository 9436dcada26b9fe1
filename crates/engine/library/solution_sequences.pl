% Choosing among the answers of a goal, as a database query does with its rows.
:- module(solution_sequences,
          [ call_nth/2, distinct/1, distinct/2, group_by/4, limit/2, offset/2, order_by/2,
            reduced/1, reduced/3
          ]).

:- meta_predicate
    call_nth(0, ?), distinct(0), distinct(?, 0), group_by(?, ?, 0, -), limit(+, 0), offset(+, 0),
    order_by(+, 0), reduced(0), reduced(?, 0, +).

%!  call_nth(:Goal, ?Nth) is nondet.
%
%   Goal succeeds for the Nth time.
%
%       ?- call_nth(member(X, [a,b,c]), 2).
%          X = b.
call_nth(Goal, Nth) :-
    (   var(Nth) -> numbered(Goal, Count), Nth = Count
    ;   must_be(integer, Nth),
        (   Nth < 1 -> domain_error(not_less_than_one, Nth) ; true ),
        numbered(Goal, Count), Count =:= Nth, !
    ).

numbered(Goal, Count) :-
    Counter = count(0),
    call(Goal),
    arg(1, Counter, Count0),
    Count is Count0 + 1,
    nb_setarg(1, Counter, Count).

%!  limit(+Count, :Goal) is nondet.
%
%   The first Count answers of Goal, or all of them when Count is `infinite`.
%
%       ?- limit(2, between(1, inf, X)).
%          X = 1
%       ;  X = 2.
limit(Count, Goal) :-
    (   Count == infinite -> call(Goal)
    ;   Count > 0, numbered(Goal, Nth), ( Nth >= Count -> ! ; true )
    ).

%!  offset(+Count, :Goal) is nondet.
%
%   The answers of Goal after the first Count.
offset(Count, Goal) :-
    (   Count < 0 -> domain_error(not_less_than_zero, Count) ; numbered(Goal, Nth), Nth > Count ).

%!  distinct(:Goal) is nondet.
%!  distinct(?Witness, :Goal) is nondet.
%
%   The answers of Goal in which Witness, or else all of Goal, is no variant of an earlier one.
%
%       ?- distinct(X, member(X, [a,b,a])).
%          X = a
%       ;  X = b.
distinct(Goal) :- distinct(Goal, Goal).

distinct(Witness, Goal) :-
    term_variables(Witness, Variables),
    empty_nb_set(Seen),
    call(Goal),
    add_new(Variables, Seen).

% Answers that differ only in their constraints are different.
add_new(Variables, Seen) :- '$detach'(Variables, Answer), add_nb_set(Answer, Seen, true).

%!  reduced(:Goal) is nondet.
%!  reduced(?Witness, :Goal, +Options) is nondet.
%
%   Like distinct, in bounded memory: it forgets the earlier answers whenever they number more
%   than the option size_limit(Count), by default 10,000, so some may be repeated.
reduced(Goal) :- reduced(Goal, Goal, []).

reduced(Witness, Goal, Options) :-
    option(size_limit(Limit), Options, 10000),
    term_variables(Witness, Variables),
    empty_nb_set(Empty),
    Memory = memory(_),
    nb_setarg(1, Memory, Empty),
    call(Goal),
    arg(1, Memory, Seen),
    add_new(Variables, Seen),
    (   size_nb_set(Seen, Size), Size > Limit -> nb_setarg(1, Memory, Empty) ; true ).

%!  order_by(+Orders, :Goal) is nondet.
%
%   The answers of Goal, sorted by each asc(Term) or desc(Term) in Orders, the first counting most.
%
%       ?- order_by([desc(X)], member(X, [1,3,2])).
%          X = 3
%       ;  X = 2
%       ;  X = 1.
order_by(Orders, Goal) :-
    must_be(list, Orders),
    (   Orders == [] -> domain_error(non_empty_list, Orders) ; true ),
    maplist(order, Orders, Directions, Keys),
    term_variables(Goal, Variables),
    Row =.. [row,Variables|Keys],
    findall(Row, Goal, Rows),
    sorted(Directions, 2, Rows, Sorted),
    member(Answer, Sorted),
    arg(1, Answer, Variables).

order(Order, Direction, Key) :-
    must_be(nonvar, Order),
    (   Order = asc(Key) -> Direction = (@=<)
    ;   Order = desc(Key) -> Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

% Stable sorts, the least significant column first.
sorted([], _, Rows, Rows).
sorted([Direction|Directions], Column, Rows, Sorted) :-
    Next is Column + 1,
    sorted(Directions, Next, Rows, Partly),
    sort(Column, Direction, Partly, Sorted).

%!  group_by(+By, +Template, :Goal, -Bag) is nondet.
%
%   Like bagof/3, but only the variables of By are free.
group_by(By, Template, Goal, Bag) :-
    term_variables(By, Free),
    term_variables(Free-Goal, All),
    append(Free, Others, All),
    bagof(Template, Others^Goal, Bag).
