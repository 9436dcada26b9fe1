% Boolean expressions to decision diagrams and back, for library(clpb).
% In a skeleton, each variable of an expression has been replaced by '$level'(Level).
:- module(clpb_formula, [formula_atoms/3, formula_diagram/3, formula_goals/4]).

:- use_module(library(clpb/bdd)).

:- op(300, fy, ~).
:- op(500, yfx, #).

binary(A * B, A, B, t(0,0,0,1)).
binary(A + B, A, B, t(0,1,1,1)).
binary(A # B, A, B, t(0,1,1,0)).
binary(A =\= B, A, B, t(0,1,1,0)).
binary(A =:= B, A, B, t(1,0,0,1)).
binary(A =< B, A, B, t(1,1,0,1)).
binary(A >= B, A, B, t(1,0,1,1)).
binary(A < B, A, B, t(0,1,0,0)).
binary(A > B, A, B, t(0,0,1,0)).
binary(~A, A, 1, t(0,1,1,0)).

% Lists the atoms of an expression, and raises an error if it is not one.
formula_atoms(Expression, Atoms, Tail) :-
    (   ( var(Expression) ; Expression == 0 ; Expression == 1 ) -> Atoms = Tail
    ;   atom(Expression) -> Atoms = [Expression|Tail]
    ;   operands(Expression, Operands) -> foldl(formula_atoms, Operands, Atoms, Tail)
    ;   domain_error(clpb_expr, Expression)
    ).

operands(Expression, [A,B]) :- binary(Expression, A, B, _).
operands(Variable^Body, [Body]) :- var(Variable).
operands(+(List), List) :- must_be(list, List).
operands(*(List), List) :- must_be(list, List).
operands(card(Counts, List), List) :- must_be(list(ground), Counts), must_be(list, List).

% The scope is scope(Atoms, Deepest): the level of each atom, and the greatest level in use.
formula_diagram(Scope, Skeleton, Diagram) :-
    (   integer(Skeleton) -> bdd_constant(Skeleton, Diagram)
    ;   atom(Skeleton)
    ->  Scope = scope(Atoms, _), get_assoc(Skeleton, Atoms, Level), bdd_literal(Level, Diagram)
    ;   binary(Skeleton, A, B, Table)
    ->  formula_diagram(Scope, A, Left),
        formula_diagram(Scope, B, Right),
        bdd_apply(Table, Left, Right, Diagram)
    ;   compound_diagram(Skeleton, Scope, Diagram)
    ).

compound_diagram('$level'(Level), _, Diagram) :- bdd_literal(Level, Diagram).
compound_diagram('$level'(Level)^Body, Scope, Diagram) :-
    formula_diagram(Scope, Body, Open),
    bdd_exists(Level, Open, Diagram).
compound_diagram(+(List), Scope, Diagram) :- joined([0|List], t(0,1,1,1), Scope, Diagram).
compound_diagram(*(List), Scope, Diagram) :- joined([1|List], t(0,0,0,1), Scope, Diagram).
compound_diagram(card(Ranges, List), Scope, Diagram) :-
    length(List, Length),
    findall(Count, ( member(Range, Ranges), count_in(Range, Length, Count) ), Counts0),
    sort(Counts0, Counts),
    Scope = scope(_, Deepest),
    counted_levels(List, Deepest, [], Levels, StandIns),
    bdd_cardinality(Counts, Levels, Counting),
    foldl(resolved(Scope), StandIns, Counting, Diagram).

% By halves, so that the operands stay small for as long as they can.
joined(List, Table, Scope, Diagram) :-
    (   List = [Only] -> formula_diagram(Scope, Only, Diagram)
    ;   length(List, Length),
        Half is Length // 2,
        length(Front, Half),
        append(Front, Back, List),
        joined(Front, Table, Scope, Left),
        joined(Back, Table, Scope, Right),
        bdd_apply(Table, Left, Right, Diagram)
    ).

count_in(Range, Length, Count) :-
    (   Range = Low-High -> true ; Low = Range, High = Range ),
    must_be(integer, Low),
    must_be(integer, High),
    Least is max(Low, 0),
    Most is min(High, Length),
    between(Least, Most, Count).

% A variable is counted directly. Anything else, or a repeat, gets a spare level to stand for it.
counted_levels([], _, Levels, Levels, []).
counted_levels([Item|Items], Deepest, Levels0, Levels, StandIns) :-
    (   Item = '$level'(Level), \+ ord_memberchk(Level, Levels0)
    ->  Spare = Deepest, StandIns = Rest
    ;   Level is Deepest + 1, Spare = Level, StandIns = [Level-Item|Rest]
    ),
    ord_add_element(Levels0, Level, Levels1),
    counted_levels(Items, Spare, Levels1, Levels, Rest).

resolved(Scope, Level-Item, Diagram0, Diagram) :-
    formula_diagram(Scope, Item, Value),
    bdd_substitute(Level, Value, Diagram0, Diagram).

% The sat/1 goals that state Diagram, where Terms maps levels to variables and atoms. A small one
% is an exclusive or of products. That form can be exponential, so a large one names each node.
formula_goals(Diagram, Terms, Goals, Tail) :-
    bdd_nodes(Diagram, Nodes),
    maplist(arg(1), Nodes, Mentioned),
    sort(Mentioned, Support),
    length(Support, Width),
    (   Width =:= 0 -> Goals = Free
    ;   Width =< 8
    ->  bdd_fold(products, [], [[]], Diagram, Products),
        equation(Products, Terms, Equation),
        Goals = [clpb:sat(Equation)|Free]
    ;   Cursor = cursor(rest(Goals)),
        bdd_fold(named_node(Terms, Cursor), 0, 1, Diagram, 1),
        Cursor = cursor(rest(Free))
    ),
    assoc_to_list(Terms, Pairs),
    foldl(only_boolean(Support), Pairs, Free, Tail).

products(Level, Low, High, Products) :-
    ord_symdiff(Low, High, Cofactors),
    maplist(with_level(Level), Cofactors, Extended),
    ord_union(Low, Extended, Products).

with_level(Level, Product, [Level|Product]).

equation(Products, Terms, Equation) :-
    maplist(product(Terms), Products, Operands),
    (   Operands = [One,First,Second|Rest], One == 1
    ->  foldl(exclusive_or, Rest, Second, Sum), Equation = (First =:= Sum)
    ;   Operands = [First,Second|Rest], First \== 1
    ->  foldl(exclusive_or, Rest, Second, Sum), Equation = (First =\= Sum)
    ;   Operands = [First|Rest], foldl(exclusive_or, Rest, First, Equation)
    ).

product(_, [], 1).
product(Terms, [Level|Levels], Product) :-
    get_assoc(Level, Terms, First),
    foldl(times(Terms), Levels, First, Product).

times(Terms, Level, Product, Product * Factor) :- get_assoc(Level, Terms, Factor).

exclusive_or(Operand, Sum, Sum # Operand).

named_node(Terms, Cursor, Level, Low, High, Name) :-
    get_assoc(Level, Terms, Term),
    Cursor = cursor(rest([clpb:sat(Name =:= ~Term * Low + Term * High)|Rest])),
    setarg(1, Cursor, rest(Rest)).

only_boolean(Support, Level-Term, Goals, Tail) :-
    (   var(Term), \+ ord_memberchk(Level, Support) -> Goals = [clpb:sat(Term =:= Term)|Tail]
    ;   Goals = Tail
    ).
