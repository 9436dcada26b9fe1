% Tables. Two with the same entries must unify, so the entries alone decide the term:
%
%     '$row'(values(V0, V1, ...))   the keys are 0, 1, ..., and there are 1 to 128 of them
%     '$table'(Size, Tree)          any other
%
% Tree is `nil` or node(Key, Value, Priority, Left, Right): a treap whose priorities are the keys'
% hashes, and whose ties go to the lesser key. That gives it one shape, whatever the order of the
% updates, and logarithmic depth (Seidel and Aragon, "Randomized Search Trees"). Keys are ground.

longest_row(128).

is_table(Value) :- nonvar(Value), table_form(Value).

table_form('$row'(_)).
table_form('$table'(_, _)).
table_form('$object'(_)).

need_table(Value) :- ( is_table(Value) -> true ; expected('a table', Value) ).

% Of two Key-Value pairs with one key, the later wins.
new_table(Pairs, Table) :- put_all(Pairs, '$table'(0, nil), Table).

put_all([], Table, Table).
put_all([Key-Value|Pairs], Table0, Table) :-
    (   ground(Key) -> put(Table0, Key, Value, Table1), put_all(Pairs, Table1, Table)
    ;   wait(Key, put_all([Key-Value|Pairs], Table0, Table))
    ).

table_size('$row'(Values), Size) :- functor(Values, _, Size).
table_size('$table'(Size, _), Size).
table_size('$object'(Table), Size) :- table_size(Table, Size).

table_pairs('$row'(Values), Pairs) :- Values =.. [_|Items], numbered(Items, 0, Pairs).
table_pairs('$table'(_, Tree), Pairs) :- tree_pairs(Tree, Pairs, []).
table_pairs('$object'(Table), Pairs) :- table_pairs(Table, Pairs).

numbered([], _, []).
numbered([Item|Items], Position, [Position-Item|Pairs]) :-
    Next is Position + 1,
    numbered(Items, Next, Pairs).

tree_pairs(nil, Pairs, Pairs).
tree_pairs(node(Key, Value, _, Left, Right), Pairs0, Pairs) :-
    tree_pairs(Left, Pairs0, [Key-Value|Pairs1]),
    tree_pairs(Right, Pairs1, Pairs).

tree_get(node(Own, Held, _, Left, Right), Key, Value) :-
    (   Key == Own -> Value = Held
    ;   Key @< Own -> tree_get(Left, Key, Value)
    ;   tree_get(Right, Key, Value)
    ).

put('$row'(Values0), Key, Value, Table) :-
    Values0 =.. [Name|Items0],
    functor(Values0, _, Size),
    (   integer(Key), Key >= 0, Key =< Size, longest_row(Longest), Key < Longest
    ->  placed(Key, Items0, Value, Items), Values =.. [Name|Items], Table = '$row'(Values)
    ;   row_tree(Values0, Tree), put('$table'(Size, Tree), Key, Value, Table)
    ).
put('$table'(Size0, Tree0), Key, Value, Table) :-
    term_hash(Key, Priority),
    tree_put(Tree0, Key, Value, Priority, Tree, Added),
    (   Added == 0 -> Table = '$table'(Size0, Tree)
    ;   Size is Size0 + 1, canonical(Size, Tree, Table)
    ).
put('$object'(Table0), Key, Value, '$object'(Table)) :- put(Table0, Key, Value, Table).

% Items has Value at Position, which may be just past the end of Items0.
placed(Position, Items0, Value, Items) :-
    (   Position =:= 0
    ->  (   Items0 == [] -> Items = [Value] ; Items0 = [_|Rest], Items = [Value|Rest] )
    ;   Items0 = [Item|Rest0], Items = [Item|Rest], Next is Position - 1,
        placed(Next, Rest0, Value, Rest)
    ).

row_tree(Values, Tree) :- table_pairs('$row'(Values), Pairs), foldl(tree_with, Pairs, nil, Tree).

tree_with(Key-Value, Tree0, Tree) :-
    term_hash(Key, Priority),
    tree_put(Tree0, Key, Value, Priority, Tree, _).

canonical(Size, Tree, Table) :-
    (   longest_row(Longest), Size =< Longest, Last is Size - 1, tree_get(Tree, Last, _),
        tree_pairs(Tree, Pairs, []), numbered(Items, 0, Pairs)
    ->  Values =.. [values|Items], Table = '$row'(Values)
    ;   Table = '$table'(Size, Tree)
    ).

% Added is 1 for a new key, and otherwise 0.
tree_put(nil, Key, Value, Priority, node(Key, Value, Priority, nil, nil), 1).
tree_put(node(K, V, P, Left0, Right0), Key, Value, Priority, Tree, Added) :-
    (   Key == K -> Tree = node(K, Value, P, Left0, Right0), Added = 0
    ;   Key @< K
    ->  tree_put(Left0, Key, Value, Priority, Left, Added),
        Left = node(K1, V1, P1, Outer, Inner),
        (   P1 >= P -> Tree = node(K1, V1, P1, Outer, node(K, V, P, Inner, Right0))
        ;   Tree = node(K, V, P, Left, Right0)
        )
    ;   tree_put(Right0, Key, Value, Priority, Right, Added),
        Right = node(K1, V1, P1, Inner, Outer),
        (   P1 > P -> Tree = node(K1, V1, P1, node(K, V, P, Left0, Inner), Outer)
        ;   Tree = node(K, V, P, Left0, Right)
        )
    ).

take('$row'(Values0), Key, Value, Table) :-
    Values0 =.. [Name|Items0],
    functor(Values0, _, Size),
    (   Size > 1, Key is Size - 1
    ->  once(append(Items, [Value], Items0)), Values =.. [Name|Items], Table = '$row'(Values)
    ;   row_tree(Values0, Tree), take('$table'(Size, Tree), Key, Value, Table)
    ).
take('$table'(Size0, Tree0), Key, Value, Table) :-
    tree_take(Tree0, Key, Value, Tree),
    Size is Size0 - 1,
    canonical(Size, Tree, Table).
take('$object'(Table0), Key, Value, '$object'(Table)) :- take(Table0, Key, Value, Table).

tree_take(node(K, V, P, Left0, Right0), Key, Value, Tree) :-
    (   Key == K -> Value = V, tree_join(Left0, Right0, Tree)
    ;   Key @< K -> Tree = node(K, V, P, Left, Right0), tree_take(Left0, Key, Value, Left)
    ;   Tree = node(K, V, P, Left0, Right), tree_take(Right0, Key, Value, Right)
    ).

% Every key of Lower is less than every key of Upper.
tree_join(Lower, Upper, Tree) :-
    (   Lower == nil -> Tree = Upper
    ;   Upper == nil -> Tree = Lower
    ;   Lower = node(K1, V1, P1, Left1, Right1),
        Upper = node(K2, V2, P2, Left2, Right2),
        (   P1 >= P2 -> Tree = node(K1, V1, P1, Left1, Right), tree_join(Right1, Upper, Right)
        ;   Tree = node(K2, V2, P2, Left, Right2), tree_join(Lower, Left2, Left)
        )
    ).
