/*  Random constraint models, the same in every Prolog, each printed with its solutions.

        knave -q -g "models(1, 100)" -t halt clpfd_models.pl

    Under leftmost labeling the solutions are printed in the order found. Under another selection
    that order depends on the strength of propagation, so they are sorted. compare_clpfd.sh runs
    this in knave and in swipl and compares the two.

    Exponents are never negative, where docs/constraints.md lists a deliberate difference.
*/
:- use_module(library(clpfd)).

%!  models(+First, +Last) is det.
%
%   Prints a line for each seed from First to Last.
models(First, Last) :- forall(between(First, Last, Seed), report(propagated, Seed)).

%!  tested_models(+Seeds) is det.
%
%   Prints the same lines, but calls each constraint only when its variables have values. This
%   leaves propagation out, and so shows whose is wrong when two systems disagree.
tested_models(Seeds) :- maplist(report(tested), Seeds).

report(Method, Seed) :-
    State is Seed * 2654435761 mod 2147483647,
    once(model(Vars, Goals, Options, State, _)),
    catch(findall(Vars, solution(Method, Goals, Options, Vars), Found),
          error(Formal, _),
          Found = [Formal]),
    (   memberchk(leftmost, Options) -> Solutions = Found ; msort(Found, Solutions) ),
    numbervars(Vars-Goals, 0, _),
    format("~d: ~q, labeling(~q, ~q) gives ~q~n", [Seed, Goals, Options, Vars, Solutions]).

solution(propagated, Goals, Options, Vars) :- maplist(call, Goals), labeling(Options, Vars).
solution(tested, Goals, Options, Vars) :-
    partition(subsumes_term(_ in _), Goals, Domains, Constraints),
    maplist(call, Domains),
    labeling(Options, Vars),
    maplist(call, Constraints).

:- include(choices).

alike(Others, Rule, Items) --> { same_length(Others, Items) }, foldl(Rule, Items).

% Truth is the one variable that formulas use as a truth value.
model([Truth|Vars], [Truth in 0..1|Goals], Options) -->
    integer(2, 4, Count),
    { length(Vars, Count) },
    foldl(domain, Vars, Domains),
    several(1, 3, constraint(Truth, Vars), Constraints),
    one_of([first, first, last], Order),
    { arrangement(Order, Domains, Constraints, Goals) },
    options(Vars, Options).

% cumulative/2 needs its domains first.
arrangement(last, Domains, Constraints, Goals) :-
    \+ memberchk(cumulative(_, _), Constraints),
    !,
    append(Constraints, Domains, Goals).
arrangement(_, Domains, Constraints, Goals) :- append(Domains, Constraints, Goals).

domain(Var, Var in Domain) -->
    integer(-3, 1, Low),
    integer(1, 5, High),
    one_of([5, 6, 7, 70, -9], Stray),
    one_of([Low..High, 0..High, 0..4, 1..4, Low..High \/ Stray, Low \/ 2..3 \/ Stray], Domain).

options(Vars, [Selection, Direction, Branching|Objectives]) -->
    one_of([leftmost, leftmost, leftmost, leftmost, leftmost, ff, ffc, min, max], Selection),
    one_of([up, up, down], Direction),
    one_of([step, step, enum, bisect], Branching),
    one_of([0, 0, 0, 0, 1, 2], Count),
    several(Count, Count, objective(Vars), Objectives).

objective(Vars, Objective) -->
    one_of(Vars, X),
    one_of(Vars, Y),
    one_of([X, X + Y, X - 2 * Y, X * Y, abs(X - Y)], Expression),
    one_of([min(Expression), max(Expression)], Objective).

operand(Vars, Operand) -->
    integer(-2, 4, Constant),
    one_of(Vars, Var),
    one_of([Var, Var, Var, Constant], Operand).

operands(Vars, Operands) --> several(1, 4, operand(Vars), Operands).

% Some of Vars, each at most once.
selection([], []) --> [].
selection([Var|Vars], Selected) -->
    one_of([[Var|Rest], [Var|Rest], [Var|Rest], Rest], Selected),
    selection(Vars, Rest).

expression(0, Vars, Operand) --> !, operand(Vars, Operand).
expression(Depth, Vars, Expression) -->
    { Below is Depth - 1 },
    integer(0, Below, LeftDepth),
    integer(0, Below, RightDepth),
    expression(LeftDepth, Vars, A),
    expression(RightDepth, Vars, B),
    integer(0, 3, N),
    one_of([A + B, A + B, A - B, A - B, A * B, N * A, A // B, A div B, A mod B, A rem B, -A,
            abs(A), abs(A - B), min(A, B), max(A, B), A ^ N, N ^ min(abs(A), 5), A /\ B, A \/ B,
            A xor B, \ A, A >> N, A << N, A * 100000000000000000000 + B],
           Expression).

relation(Relation) --> one_of([#=, #=, #\=, #<, #=<, #>, #>=], Relation).

comparison(Vars, Comparison) -->
    several(2, 2, integer(0, 2), [LeftDepth, RightDepth]),
    expression(LeftDepth, Vars, Left),
    expression(RightDepth, Vars, Right),
    relation(Relation),
    { Comparison =.. [Relation, Left, Right] }.

formula(0, Truth, Vars, Formula) -->
    !,
    comparison(Vars, Comparison),
    one_of(Vars, Var),
    domain(Var, Membership),
    one_of([Comparison, Comparison, Comparison, Membership, Truth], Formula).
formula(Depth, Truth, Vars, Formula) -->
    { Below is Depth - 1 },
    integer(0, Below, RightDepth),
    formula(Below, Truth, Vars, P),
    formula(RightDepth, Truth, Vars, Q),
    one_of([P #<==> Q, P #==> Q, P #<== Q, P #\/ Q, P #/\ Q, P #\ Q, #\ P], Formula).

constraint(Truth, Vars, Goal) -->
    one_of([comparison, comparison, comparison, comparison, formula, formula, formula, unify, sum,
            scalar_product, all_different, all_distinct, element, tuples_in, global_cardinality,
            circuit, cumulative, serialized, disjoint2, automaton, lex_chain, chain, zcompare],
           Kind),
    (   { Kind == formula }
    ->  integer(1, 2, Depth), formula(Depth, Truth, Vars, Goal)
    ;   goal(Kind, Vars, Goal)
    ).

goal(comparison, Vars, Goal) --> comparison(Vars, Goal).
goal(unify, Vars, X = Y) --> one_of(Vars, X), operand(Vars, Y).
goal(sum, Vars, sum(Items, Relation, Total)) -->
    operands(Vars, Items), relation(Relation), expression(1, Vars, Total).
goal(scalar_product, Vars, scalar_product(Weights, Items, Relation, Total)) -->
    operands(Vars, Items), alike(Items, integer(-4, 4), Weights), relation(Relation),
    operand(Vars, Total).
goal(all_different, Vars, all_different(Items)) --> operands(Vars, Items).
goal(all_distinct, Vars, all_distinct(Items)) --> selection([2|Vars], Items).
goal(element, Vars, element(Index, Items, Item)) -->
    one_of(Vars, Index), operands(Vars, Items), operand(Vars, Item).
goal(tuples_in, Vars, tuples_in([Tuple], Rows)) -->
    several(1, 3, operand(Vars), Tuple), several(1, 20, alike(Tuple, integer(-1, 4)), Rows).
goal(global_cardinality, Vars, global_cardinality([First|Items], Pairs)) -->
    { Vars = [First|Others] },
    selection(Others, Items), selection([3, 0, 2], Keys), foldl(count(Vars), [1|Keys], Pairs).
goal(circuit, Vars, circuit(Items)) --> selection(Vars, Items).
goal(cumulative, Vars, cumulative(Tasks, [limit(Limit)])) -->
    several(2, 3, task(Vars), Tasks), integer(1, 5, Limit).
goal(serialized, Vars, serialized(Starts, Durations)) -->
    selection(Vars, Starts), alike(Starts, integer(0, 3), Durations).
goal(disjoint2, Vars, disjoint2(Rectangles)) --> several(2, 3, rectangle(Vars), Rectangles).
goal(automaton, Vars, automaton(Items, [source(a), sink(a), sink(Sink)], Arcs)) -->
    operands(Vars, Items), state(Sink), several(4, 12, arc, Arcs).
goal(lex_chain, Vars, lex_chain([First|Others])) -->
    several(1, 3, operand(Vars), First), several(1, 2, alike(First, operand(Vars)), Others).
goal(chain, Vars, chain(Items, Relation)) -->
    selection(Vars, Items), one_of([#=, #<, #=<, #>, #>=], Relation).
goal(zcompare, Vars, ( zcompare(Order, X, Y), dif(Order, Excluded) )) -->
    operand(Vars, X), operand(Vars, Y), one_of([<, =, >], Excluded).

count(Vars, Key, Key-Count) --> one_of(Vars, Var), one_of([_, _, _, 1, Var], Count).

task(Vars, task(Start, Duration, _, Usage, _)) -->
    operand(Vars, Start), one_of(Vars, Var), one_of([1, 2, 3, Var], Duration), integer(0, 3, Usage).

rectangle(Vars, r(X, Width, Y, Height)) -->
    operand(Vars, X), operand(Vars, Y), integer(1, 3, Width), integer(0, 3, Height).

state(State) --> one_of([a, a, b, c], State).

arc(arc(From, Symbol, To)) --> state(From), integer(0, 3, Symbol), state(To).

%!  automatic_mismatch(+Seed) is semidet.
%
%   For knave alone: labeling([auto], ...) or count_labelings/2 differs from label/1 on this model.
automatic_mismatch(Seed) :-
    State is Seed * 2654435761 mod 2147483647,
    once(model(Vars, Goals, _, State, _)),
    maplist(call, Goals),
    findall(Vars, label(Vars), Plain),
    findall(Vars, labeling([auto], Vars), Automatic),
    \+ ( msort(Automatic, Plain), count_labelings(Vars, Count), length(Plain, Count) ).
