/*  Random goals on constrained and attributed variables, the same in every Prolog.

        knave -q -g "cases(1, 100)" -t halt attributed_cases.pl

    A case is one of these kinds, and prints a line. compare_attributed.sh compares two systems' lines.

    - `builtin`: constrains some variables, applies a built-in to them, and then tries every value
      for the variables that are left. That shows what the constraints mean, however they are kept.
    - `labeling`: labels variables on which goals wait, some with several answers.
    - `bounds` and `bounds_of_result`: label variables whose domains can only come from other constraints.
*/
:- use_module(library(clpfd)).
:- include(choices).

:- dynamic stored/1, knows_aliases/0.

cases(First, Last) :- forall(between(First, Last, Seed), report(Seed)).

% The same lines, where a disjunction is also told what follows if its two variables become one.
% knave sees that by itself, and swipl then leaves constraints pending that cannot hold.
told_cases(Seeds) :- assertz(knows_aliases), maplist(report, Seeds).

post(Goal) :-
    call(Goal),
    (   knows_aliases, Goal = ( X #> Y #\/ Rest ) -> when(?=(X, Y), ( X == Y -> Rest ; true )) ; true ).

report(Seed) :-
    State is Seed * 2654435761 mod 2147483647,
    once(case(Kind, Goal, Shown, Order, State, _)),
    \+ \+ ( numbervars(Goal, 0, _), format("~d ~w\t~q\t", [Seed, Kind, Goal]) ),
    catch(findall(Shown, Goal, Found), error(Formal, _), ( functor(Formal, Name, _), Found = [Name] )),
    (   Order == any -> msort(Found, Answers) ; Answers = Found ),
    numbervars(Answers, 0, _),
    format("~q~n", [Answers]).

case(Kind, Goal, Shown, Order) -->
    one_of([builtin, builtin, builtin, labeling, labeling, bounds, bounds_of_result], Kind),
    case(Kind, [_, _, _], Goal, Shown, Order).

case(builtin, Vars, ( maplist(post, Goals), Use, tried(Result) ), Result, any) -->
    several(1, 3, demand(Vars), Goals),
    shape(Vars, Term), shape(Vars, Other),
    { findall(use(Term, Other, Vars, Goal, Out), use(Term, Other, Vars, Goal, Out), Uses) },
    one_of(Uses, use(Term, Other, Vars, Use, Result)).
case(labeling, Vars, ( Vars ins 0..3, maplist(call, Goals), labeling(Options, Vars) ), Vars-Tag, Order) -->
    several(0, 2, constraint(Vars), Constraints),
    several(1, 2, waiting(Vars, Tag), Waiting),
    { append(Waiting, Constraints, Goals) },
    one_of([leftmost, leftmost, leftmost, ff, ffc, min, max], Selection),
    one_of([up, down], Direction),
    one_of([step, enum, bisect], Branching),
    several(0, 2, objective(Vars), Objectives),
    { Options = [Selection, Direction, Branching|Objectives],
      % When a goal with several answers wakes, and so the order, depends on what propagation fixes.
      ( Selection == leftmost, \+ has_choice(Waiting) -> Order = found ; Order = any ) }.
case(bounds, [X, Y, _], ( maplist(call, Goals), are_few([X, Y]), label([X, Y]) ), X-Y, found) -->
    integer(-4, 4, Low), integer(0, 5, Span), { High is Low + Span },
    one_of([[], [Y in Low..High], [Y in Low..High], [Y in Low..High, X #>= Low], [Y = Low, X #=< High]], Given),
    bounding(X, Y, Goal),
    { append(Given, [Goal], Goals) }.
case(bounds_of_result, [X, Y, Z], ( X in Low..High, Y in -2..3, Z #= Value, are_few([Z]), label([X, Y]) ), Z-X-Y, found) -->
    integer(-4, 4, Low), integer(0, 5, Span), { High is Low + Span },
    expression(X, Y, Value).

has_choice(Goals) :- sub_term(Part, Goals), subsumes_term(member(_, _), Part), !.

are_few(Vars) :- ( member(Var, Vars), fd_size(Var, sup) -> instantiation_error(Var) ; true ).

% Gives the variables of Term each of a few values.
tried(Term) :- term_variables(Term, Variables), maplist(tried_one, Variables).

tried_one(Variable) :- ( var(Variable) -> member(Variable, [0, 1, 2, 4]) ; true ).

% A constraint of the program's own, in each of the two ways.
parity:attr_unify_hook(Parity, Value) :-
    (   var(Value)
    ->  ( get_attr(Value, parity, Other) -> Other == Parity ; put_attr(Value, parity, Parity) )
    ;   Value mod 2 =:= Parity
    ).

:- multifile clpfd:run_propagator/2.

below(X, Y) :-
    clpfd:make_propagator(below(X, Y), Propagator),
    clpfd:init_propagator(X, Propagator),
    clpfd:init_propagator(Y, Propagator),
    clpfd:trigger_once(Propagator).

clpfd:run_propagator(below(X, Y), State) :-
    (   integer(X), integer(Y) -> clpfd:kill(State), X < Y ; true ).

demand(Vars, Goal) --> one_of([constraint, constraint, attribute], Kind), call(Kind, Vars, Goal).

constraint(Vars, Goal) -->
    one_of(Vars, X), { exclude(==(X), Vars, Others) }, one_of(Others, Y), integer(0, 3, N),
    one_of([ X in 0..N, X in N..4, X #\= N, X #< Y, X #\= Y, X + Y #= N, X #= Y + 1, X * Y #=< N,
             X #= 1 #\/ X #= 4, X #> Y #\/ Y #= N, all_different(Vars), sum(Vars, #>=, N) ], Goal).

attribute(Vars, Goal) -->
    one_of(Vars, X), { exclude(==(X), Vars, Others) }, one_of(Others, Y), integer(0, 2, N),
    one_of([ dif(X, N), dif(X, Y), dif(f(X, Y), f(N, 1)), freeze(X, X > N), when(ground(X-Y), X >= Y),
             when(?=(X, Y), X \== Y), put_attr(X, parity, 0), below(X, Y) ], Goal).

waiting(Vars, Tag, Goal) -->
    one_of(Vars, X), one_of(Vars, Y), integer(0, 3, N),
    one_of([ freeze(X, member(Tag, [a, b])), when(ground(X-Y), member(_, [a, b])), freeze(X, Y #\= X + 1),
             freeze(X, X =\= N), dif(X, N), dif(X-Y, N-1), when(ground(X+Y), X + Y > N),
             freeze(X, member(Y, [N, 2])), below(X, Y) ], Goal).

objective(Vars, Option) -->
    one_of(Vars, X), one_of(Vars, Y), one_of([X, X + Y, X - Y, X * Y], Cost),
    one_of([min(Cost), max(Cost)], Option).

shape(Vars, Term) -->
    one_of(Vars, X), one_of(Vars, Y), integer(0, 4, N),
    one_of([f(X, Y), f(X, Y), f(X, N), f(N, Y), f(X, _)], Term).

% use(+Term, +Other, +Vars, -Goal, -Result)
use(T, _, _, copy_term(T, C), T-C).
use(T, _, _, duplicate_term(T, C), T-C).
use(T, _, _, copy_term_nat(T, C), C).
use(T, _, _, ( copy_term(T, C, Goals), maplist(restored, Goals) ), C).
use(T, _, _, findall(T, true, [C]), T-C).
use(T, _, _, findall(T, member(_, [a, b]), Cs, []), Cs).
use(T, _, _, findnsols(1, T, true, [C]), C).
use(T, _, Vars, bagof(T, Vars^true, [C]), C).
use(T, U, Vars, setof(N-T, Vars^member(N-T, [1-T, 2-U]), Cs), Cs).
use(T, _, _, bagof(N, member(N-T, [1-f(0, 1), 2-f(1, 2), 3-f(0, 1)]), Ns), T-Ns).
use(T, _, _, aggregate_all(bag(T), true, [C]), C).
use(T, _, _, aggregate_all(max(1, T), true, max(_, C)), C).
use(T, _, _, catch(throw(T), C, true), C).
use(T, _, _, ( nb_setval(kept, T), nb_getval(kept, C) ), T-C).
use(T, _, _, ( nb_setval(kept, T), fail ; nb_getval(kept, C) ), C).
use(T, _, _, ( nb_setval(kept, T), fail ; nb_getval(kept, C), C = f(X, _), X #> 0 ), C).
use(T, U, _, ( nb_setval(kept, T), fail ; nb_getval(kept, U) ), U).
use(T, _, _, ( nb_setval(kept, T), nb_getval(kept, f(0, _)), fail ; nb_getval(kept, C) ), C).
use(T, _, _, ( nb_setval(kept, T), fail ; nb_getval(kept, K), findall(K, true, [C]) ), C).
use(T, _, _, ( Box = box(none), ( nb_setarg(1, Box, T), fail ; arg(1, Box, C) ) ), C).
use(T, _, _, ( b_setval(kept, T), b_getval(kept, C) ), C).
use(T, _, _, ( assertz(stored(T)), retract(stored(C)) ), C).
use(T, _, _, ( recorda(kept, T, Reference), recorded(_, C, Reference), erase(Reference) ), C).
use(T, _, _, ( empty_nb_set(Set), add_nb_set(T, Set), nb_set_to_list(Set, [C]) ), C).
use(T, _, _, call([X]>>(X = T), C), C).
use(T, _, _, foreach(member(N, [1, 2]), T \= f(N, 3)), T).
use(T, _, _, limit(1, distinct(N, member(N-C, [1-T]))), C).
use(T, _, _, order_by([asc(N)], member(N-C, [2-T, 1-T])), N-C).
use(T, U, Vars, T = U, Vars).
use(T, U, Vars, unify_with_occurs_check(T, U), Vars).
use(T, U, _, truth(T \= U, Truth), Truth).
use(T, U, _, truth(T == U, Truth), Truth).
use(T, U, _, truth(?=(T, U), Truth), Truth).
use(T, U, _, truth(T =@= U, Truth), Truth).
use(T, _, _, ( copy_term(T, C), truth(T =@= C, Truth) ), Truth).
use(T, _, _, ( copy_term_nat(T, C), truth(T \=@= C, Truth) ), Truth).
use(T, U, _, truth(subsumes_term(T, U), Truth), Truth).
use(T, U, Vars, subsumes(T, U), Vars).
use(T, U, _, truth(unifiable(T, U, _), Truth), Truth).
use(T, U, Vars, memberchk(T, [f(0, 0), f(1, 2), U]), Vars).
use(T, U, Vars, selectchk(T, [f(1, 1), U], _), Vars).
use(T, U, _, delete([f(0, 1), f(2, 2), U], T, Left), Left).
use(T, U, _, subtract([f(0, 1), f(2, 2)], [T, U], Left), T-Left).
use(T, U, _, ( list_to_set([T, U], Set), length(Set, N) ), N).
use(T, _, _, ord_selectchk(T, [f(0, 1), f(1, 2), f(4, 0)], Left), T-Left).
use(f(X, _), _, _, truth(attvar(X), Truth), Truth).
use(f(X, _), _, _, truth(fd_var(X), Truth), Truth).
use(f(X, _), _, _, truth(get_attr(X, clpfd, _), Truth), Truth).
use(T, _, _, ( term_attvars(T, Found), maplist(del_attrs, Found) ), T).
use(T, _, Vars, ( term_attvars(T, Found), maplist(is_among(Found), Vars, Truths) ), Truths).
use(T, _, _, ( call_residue_vars(copy_term(T, C), Found), arg(1, C, X), is_among(Found, X, Truth) ), Truth).
use(T, _, _, numbervars(T, 0, N, [attvar(skip)]), N).
use(T, _, _, ( term_variables(T, Variables), length(Variables, N) ), N).
use(f(X, Y), _, _, ( zcompare(Order, X, Y), X = Y ), Order).

truth(Goal, Truth) :- ( \+ Goal -> Truth = false ; Truth = true ).

is_among(Variables, Term, Truth) :- truth(( member(Variable, Variables), Variable == Term ), Truth).

% A propagator's residual goal is its constraint, in the module clpfd.
restored(Goal) :- ( Goal = clpfd:below(X, Y) -> below(X, Y) ; call(Goal) ).

expression(X, Y, Expression) -->
    integer(-12, 12, N), integer(-4, 4, M), one_of([X, X, X + 1, -X, 2 * X], A), one_of([Y, Y, N, M], B),
    one_of([A * B, A * A, A // B, B // A, N // A, A div B, B div A, N div A, A mod B, B mod A, N mod A,
            A rem B, B rem A, N rem A, abs(A), abs(A - B), min(A, B), max(A, B), A ^ 2, A ^ 3, 2 ^ A, Y ^ abs(A),
            A ^ abs(Y), A + B, A * A + B, abs(A) + abs(B), A * B * Y, A << 1, A >> 1, 1 << A, N >> A, A /\ B,
            \A, max(A, -A), min(A, 3) + max(A, B) ], Expression).

bounding(X, Y, Goal) -->
    expression(X, Y, Expression), integer(-12, 12, N), integer(-4, 4, M),
    one_of([ Expression #= M, Expression #= N, Expression #= Y, Expression #= Y, Expression #< N,
             Expression #> M, Expression #= M #\/ Expression #= N, X #= M #\/ X #= N #\/ Y #= 1,
             #\ (X #\= M #/\ N #\= X), X #= M #\ X #= N, X #\= M #==> X #= N, X in M..N #\/ X #= 9,
             Y #> M #<==> X, element(X, [M, N, Y], Y), element(Y, [M, N, 3], X), tuples_in([[X, Y]], [[M, N], [1, 1]]),
             global_cardinality([X, Y], [M-1, 9-1]), sum([X, Y], #=, N), chain([M, X, Y], #=<),
             lex_chain([[M, 0], [X, Y], [N, 0]]), circuit([X, Y, 1]) ], Goal).
