% Reduced ordered binary decision diagrams, for library(clpb).
%
% A diagram is the ground term bdd(Root, Nodes). A reference is 0 or 1 for a constant, or else K
% for argument K - 1 of Nodes, which is node(Level, Low, High). Children come before their
% parents and have greater levels. Each operation builds a whole new diagram (Bryant, 1986), so
% there is no table to share or to undo, and a diagram survives findall/3 and assert/1.
:- module(clpb_bdd,
          [ bdd_apply/4, bdd_cardinality/3, bdd_constant/2, bdd_exists/3, bdd_fold/5,
            bdd_literal/2, bdd_nodes/2, bdd_renumber/3, bdd_restrict/3, bdd_substitute/4
          ]).

:- meta_predicate bdd_fold(4, +, +, +, -).

bdd_constant(Truth, bdd(Truth, nodes)).

bdd_literal(Level, bdd(2, nodes(node(Level, 0, 1)))).

bdd_nodes(bdd(_, Nodes), List) :- Nodes =.. [_|List].

% A builder is builder(Unique, Last, Made): the reference of each node, the last reference given
% out, and the nodes in reverse.
builder(builder(Unique, 1, [])) :- ht_new(Unique).

node(Builder, Level, Low, High, Reference) :-
    Builder = builder(Unique, Last, Made),
    Node = node(Level, Low, High),
    (   Low == High -> Reference = Low
    ;   ht_get(Unique, Node, Known) -> Reference = Known
    ;   Reference is Last + 1,
        ht_put(Unique, Node, Reference),
        setarg(2, Builder, Reference),
        setarg(3, Builder, [Node|Made])
    ).

finished(builder(_, _, Made), Root, bdd(Root, Nodes)) :-
    reverse(Made, List),
    Nodes =.. [nodes|List].

% Table is t(V00, V01, V10, V11), the operation's value for each pair of operands.
bdd_apply(Table, bdd(A, As), bdd(B, Bs), Diagram) :-
    builder(Builder),
    ht_new(Memo),
    applied(A, B, job(Table, As, Bs, Memo, Builder), Root),
    finished(Builder, Root, Diagram).

applied(A, B, Job, Result) :-
    Job = job(Table, As, Bs, Memo, Builder),
    (   settled(A, B, Table, Truth) -> Result = Truth
    ;   Key is A << 28 + B,
        (   ht_get(Memo, Key, Known) -> Result = Known
        ;   top(A, As, LevelA, LowA, HighA),
            top(B, Bs, LevelB, LowB, HighB),
            (   LevelA < LevelB
            ->  Level = LevelA, applied(LowA, B, Job, Low), applied(HighA, B, Job, High)
            ;   LevelA > LevelB
            ->  Level = LevelB, applied(A, LowB, Job, Low), applied(A, HighB, Job, High)
            ;   Level = LevelA, applied(LowA, LowB, Job, Low), applied(HighA, HighB, Job, High)
            ),
            node(Builder, Level, Low, High, Result),
            ht_put(Memo, Key, Result)
        )
    ).

settled(A, B, t(V00, V01, V10, V11), Truth) :-
    (   A =:= 0 -> row(B, V00, V01, Truth)
    ;   A =:= 1 -> row(B, V10, V11, Truth)
    ;   B =:= 0 -> V00 == V10, Truth = V00
    ;   B =:= 1, V01 == V11, Truth = V01
    ).

row(B, IfFalse, IfTrue, Truth) :-
    (   B =:= 0 -> Truth = IfFalse
    ;   B =:= 1 -> Truth = IfTrue
    ;   IfFalse == IfTrue, Truth = IfTrue
    ).

% A constant lies below every level.
top(Reference, Nodes, Level, Low, High) :-
    (   Reference < 2 -> Level = 0xffffffff
    ;   Position is Reference - 1, arg(Position, Nodes, node(Level, Low, High))
    ).

% Fixes the levels of the Level-Truth pairs in Assignment.
bdd_restrict([], Diagram, Diagram).
bdd_restrict([Pair|Pairs], bdd(Root0, Nodes), Diagram) :-
    list_to_assoc([Pair|Pairs], Assignment),
    functor(Nodes, _, Count),
    functor(Memo, memo, Count),
    builder(Builder),
    restricted(Root0, job(Assignment, Nodes, Memo, Builder), Root),
    finished(Builder, Root, Diagram).

restricted(Reference, Job, Result) :-
    (   Reference < 2 -> Result = Reference
    ;   Job = job(Assignment, Nodes, Memo, Builder),
        Position is Reference - 1,
        arg(Position, Memo, Result),
        arg(Position, Nodes, node(Level, Low0, High0)),
        (   nonvar(Result) -> true
        ;   get_assoc(Level, Assignment, Truth)
        ->  (   Truth =:= 0 -> restricted(Low0, Job, Taken) ; restricted(High0, Job, Taken) ),
            Result = Taken
        ;   restricted(Low0, Job, Low),
            restricted(High0, Job, High),
            node(Builder, Level, Low, High, Result)
        )
    ).

bdd_exists(Level, Diagram0, Diagram) :-
    bdd_restrict([Level-0], Diagram0, Low),
    bdd_restrict([Level-1], Diagram0, High),
    bdd_apply(t(0,1,1,1), Low, High, Diagram).

% Puts the function Value, which must not depend on Level, in the place of Level.
bdd_substitute(Level, Value, Diagram0, Diagram) :-
    bdd_literal(Level, Literal),
    bdd_apply(t(1,0,0,1), Literal, Value, Equal),
    bdd_apply(t(0,0,0,1), Diagram0, Equal, Both),
    bdd_exists(Level, Both, Diagram).

% Levels maps each old level to a new one, and must keep their order.
bdd_renumber(Levels, bdd(Root, Nodes0), bdd(Root, Nodes)) :-
    mapargs(renumbered(Levels), Nodes0, Nodes).

renumbered(Levels, node(Old, Low, High), node(New, Low, High)) :- get_assoc(Old, Levels, New).

% True when the number of true Levels, which ascend, is in the ordered set Counts.
bdd_cardinality(Counts, Levels, Diagram) :-
    builder(Builder),
    ht_new(Memo),
    max_list([0|Counts], Most),
    tally(Levels, 0, job(Counts, Most, Memo, Builder), Root),
    finished(Builder, Root, Diagram).

tally([], Count, job(Counts, _, _, _), Truth) :-
    (   ord_memberchk(Count, Counts) -> Truth = 1 ; Truth = 0 ).
tally([Level|Levels], Count, Job, Result) :-
    Job = job(_, Most, Memo, Builder),
    (   Count > Most -> Result = 0
    ;   ht_get(Memo, Level-Count, Known) -> Result = Known
    ;   More is Count + 1,
        tally(Levels, Count, Job, Low),
        tally(Levels, More, Job, High),
        node(Builder, Level, Low, High, Result),
        ht_put(Memo, Level-Count, Result)
    ).

% The constants have the values False and True, and call(Goal, Level, Low, High, Value) gives a
% node's value from its children's. Value is the root's.
bdd_fold(Goal, False, True, bdd(Root, Nodes), Value) :-
    Nodes =.. [_|List],
    same_length(List, Values),
    Array =.. [values,False,True|Values],
    maplist(folded(Goal, Array), List, Values),
    value(Root, Array, Value).

folded(Goal, Array, node(Level, Low, High), Value) :-
    value(Low, Array, LowValue),
    value(High, Array, HighValue),
    call(Goal, Level, LowValue, HighValue, Value).

value(Reference, Array, Value) :- Position is Reference + 1, arg(Position, Array, Value).
