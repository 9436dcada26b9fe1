% Maps from keys to values, as AVL trees ordered by the standard order of keys.
% A tree is `t` or t(Key, Value, Tilt, Left, Right). Tilt is `<` when Left is one level deeper,
% `>` when Right is, and `-` when they are level. The helpers that change a tree also say
% whether its depth changed, which is all that their caller needs to rebalance.
:- module(assoc,
          [ assoc_to_keys/2, assoc_to_list/2, assoc_to_values/2, del_assoc/4, del_max_assoc/4,
            del_min_assoc/4, empty_assoc/1, gen_assoc/3, get_assoc/3, get_assoc/5, is_assoc/1,
            list_to_assoc/2, map_assoc/2, map_assoc/3, max_assoc/3, min_assoc/3,
            ord_list_to_assoc/2, put_assoc/4
          ]).

:- meta_predicate map_assoc(1, ?), map_assoc(2, ?, ?).

%!  empty_assoc(?Assoc) is semidet.
%
%   Assoc has no keys.
empty_assoc(t).

%!  is_assoc(@Term) is semidet.
%
%   Term is a balanced tree with its keys in order.
is_assoc(Term) :- depth(Term, _), assoc_to_keys(Term, Keys), is_ordset(Keys).

depth(Tree, Depth) :-
    nonvar(Tree),
    (   Tree == t -> Depth = 0
    ;   Tree = t(_, _, Tilt, Left, Right),
        depth(Left, LeftDepth),
        depth(Right, RightDepth),
        tilt(LeftDepth, RightDepth, Actual, Depth),
        Tilt == Actual
    ).

tilt(Left, Right, Tilt, Depth) :-
    (   Left =:= Right -> Tilt = (-)
    ;   Left =:= Right + 1 -> Tilt = (<)
    ;   Right =:= Left + 1 -> Tilt = (>)
    ),
    Depth is max(Left, Right) + 1.

%!  get_assoc(+Key, +Assoc, -Value) is semidet.
%
%   Assoc maps Key to Value.
%
%       ?- list_to_assoc([a-1,b-2], Assoc), get_assoc(b, Assoc, Value).
%          Value = 2.
get_assoc(Key, Assoc, Value) :-
    (   nonvar(Assoc), Assoc = t(Here, Found, _, Left, Right)
    ->  compare(Order, Key, Here),
        (   Order == (<) -> get_assoc(Key, Left, Value)
        ;   Order == (>) -> get_assoc(Key, Right, Value)
        ;   Value = Found
        )
    ;   Assoc \== t,
        not_a_tree(Assoc)
    ).

not_a_tree(Term) :- must_be(nonvar, Term), type_error(btree, Term).

must_be_tree(Term) :-
    (   Term == t -> true ; nonvar(Term), Term = t(_, _, _, _, _) -> true ; not_a_tree(Term) ).

%!  get_assoc(+Key, +Assoc0, ?Value0, -Assoc, ?Value) is semidet.
%
%   Assoc0 maps Key to Value0, and Assoc is the same but for mapping it to Value.
get_assoc(Key, Assoc0, Value0, Assoc, Value) :-
    get_assoc(Key, Assoc0, Value0),
    put_assoc(Key, Assoc0, Value, Assoc).

%!  gen_assoc(?Key, +Assoc, ?Value) is nondet.
%
%   Assoc maps Key to Value. Keys come in ascending order.
gen_assoc(Key, Assoc, Value) :-
    (   ground(Key) -> get_assoc(Key, Assoc, Value)
    ;   must_be_tree(Assoc), entry(Assoc, Key, Value)
    ).

entry(t(Here, Found, _, Left, Right), Key, Value) :-
    (   entry(Left, Key, Value) ; Key = Here, Value = Found ; entry(Right, Key, Value) ).

%!  min_assoc(+Assoc, -Key, -Value) is semidet.
%!  max_assoc(+Assoc, -Key, -Value) is semidet.
%
%   Key is the smallest or largest in Assoc, and maps to Value.
min_assoc(t(Here, Found, _, Left, _), Key, Value) :-
    (   Left = t -> Key = Here, Value = Found ; min_assoc(Left, Key, Value) ).

max_assoc(t(Here, Found, _, _, Right), Key, Value) :-
    (   Right = t -> Key = Here, Value = Found ; max_assoc(Right, Key, Value) ).

%!  assoc_to_list(+Assoc, -Pairs) is det.
%!  assoc_to_keys(+Assoc, -Keys) is det.
%!  assoc_to_values(+Assoc, -Values) is det.
%
%   The Key-Value pairs, the keys or the values of Assoc, in ascending order of key.
%
%       ?- list_to_assoc([b-1,a-2], Assoc), assoc_to_list(Assoc, Pairs).
%          Pairs = [a-2,b-1].
assoc_to_list(Assoc, Pairs) :- must_be(nonvar, Assoc), entries(Assoc, Pairs, []).
assoc_to_keys(Assoc, Keys) :- assoc_to_list(Assoc, Pairs), pairs_keys(Pairs, Keys).
assoc_to_values(Assoc, Values) :- assoc_to_list(Assoc, Pairs), pairs_values(Pairs, Values).

entries(t, Pairs, Pairs).
entries(t(Key, Value, _, Left, Right), Pairs, Tail) :-
    entries(Left, Pairs, [Key-Value|Later]),
    entries(Right, Later, Tail).

%!  list_to_assoc(+Pairs, -Assoc) is det.
%!  ord_list_to_assoc(+Pairs, -Assoc) is det.
%
%   Assoc holds the Key-Value Pairs, whose keys must differ, and for ord_list_to_assoc/2 ascend.
list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    keysort(Pairs, Sorted),
    (   from_ascending(Sorted, Tree) -> Assoc = Tree ; domain_error(unique_key_pairs, Pairs) ).

ord_list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    (   from_ascending(Pairs, Tree) -> Assoc = Tree ; domain_error(key_ordered_pairs, Pairs) ).

from_ascending(Pairs, Tree) :-
    pairs_keys(Pairs, Keys),
    is_ordset(Keys),
    length(Pairs, Count),
    built(Count, Tree, _, Pairs, []).

built(Count, Tree, Depth, Pairs, Rest) :-
    (   Count =:= 0 -> Tree = t, Depth = 0, Rest = Pairs
    ;   Before is Count // 2,
        After is Count - Before - 1,
        built(Before, Left, LeftDepth, Pairs, [Key-Value|Later]),
        built(After, Right, RightDepth, Later, Rest),
        tilt(LeftDepth, RightDepth, Tilt, Depth),
        Tree = t(Key, Value, Tilt, Left, Right)
    ).

%!  map_assoc(:Goal, +Assoc) is nondet.
%!  map_assoc(:Goal, +Assoc0, ?Assoc) is nondet.
%
%   Like maplist/2,3 over the values, in ascending order of key.
map_assoc(Goal, Assoc) :- assoc_to_values(Assoc, Values), maplist(Goal, Values).

map_assoc(Goal, Assoc0, Assoc) :- must_be_tree(Assoc0), mapped(Assoc0, Goal, Assoc).

mapped(t, _, t).
mapped(t(Key, Value0, Tilt, Left0, Right0), Goal, t(Key, Value, Tilt, Left, Right)) :-
    mapped(Left0, Goal, Left),
    call(Goal, Value0, Value),
    mapped(Right0, Goal, Right).

%!  put_assoc(+Key, +Assoc0, +Value, -Assoc) is det.
%
%   Assoc is Assoc0 with Key mapped to Value.
%
%       ?- empty_assoc(Empty), put_assoc(a, Empty, 1, Assoc), assoc_to_list(Assoc, Pairs).
%          Pairs = [a-1].
put_assoc(Key, Assoc0, Value, Assoc) :-
    must_be_tree(Assoc0),
    inserted(Assoc0, Key, Value, Tree, _),
    Assoc = Tree.

inserted(t, Key, Value, t(Key, Value, -, t, t), changed).
inserted(t(K, V, Tilt, Left, Right), Key, Value, Tree, Depth) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  inserted(Left, Key, Value, New, Below),
        (   Below == same -> Tree = t(K, V, Tilt, New, Right), Depth = same
        ;   leaned_left(Tilt, K, V, New, Right, Tree), grown(Tilt, Depth)
        )
    ;   Order == (>)
    ->  inserted(Right, Key, Value, New, Below),
        (   Below == same -> Tree = t(K, V, Tilt, Left, New), Depth = same
        ;   leaned_right(Tilt, K, V, Left, New, Tree), grown(Tilt, Depth)
        )
    ;   Tree = t(K, Value, Tilt, Left, Right), Depth = same
    ).

grown(OldTilt, Depth) :- ( OldTilt == (-) -> Depth = changed ; Depth = same ).

% The node had the given tilt, and its left side has since gained a level on its right.
leaned_left(>, K, V, Left, Right, t(K, V, -, Left, Right)).
leaned_left(-, K, V, Left, Right, t(K, V, <, Left, Right)).
leaned_left(<, K, V, t(LK, LV, Tilt, Outer, Inner), Right, Tree) :-
    (   Tilt == (<) -> Tree = t(LK, LV, -, Outer, t(K, V, -, Inner, Right))
    ;   Tilt == (-) -> Tree = t(LK, LV, >, Outer, t(K, V, <, Inner, Right))
    ;   Inner = t(IK, IV, InnerTilt, A, B),
        halves(InnerTilt, LeftTilt, RightTilt),
        Tree = t(IK, IV, -, t(LK, LV, LeftTilt, Outer, A), t(K, V, RightTilt, B, Right))
    ).

leaned_right(<, K, V, Left, Right, t(K, V, -, Left, Right)).
leaned_right(-, K, V, Left, Right, t(K, V, >, Left, Right)).
leaned_right(>, K, V, Left, t(RK, RV, Tilt, Inner, Outer), Tree) :-
    (   Tilt == (>) -> Tree = t(RK, RV, -, t(K, V, -, Left, Inner), Outer)
    ;   Tilt == (-) -> Tree = t(RK, RV, <, t(K, V, >, Left, Inner), Outer)
    ;   Inner = t(IK, IV, InnerTilt, A, B),
        halves(InnerTilt, LeftTilt, RightTilt),
        Tree = t(IK, IV, -, t(K, V, LeftTilt, Left, A), t(RK, RV, RightTilt, B, Outer))
    ).

% The tilts of the two nodes that share out a grandchild's subtrees in a double rotation.
halves(<, -, >).
halves(-, -, -).
halves(>, <, -).

%!  del_assoc(+Key, +Assoc0, ?Value, -Assoc) is semidet.
%
%   Assoc0 maps Key to Value, and Assoc is Assoc0 without Key.
del_assoc(Key, Assoc0, Value, Assoc) :-
    must_be_tree(Assoc0),
    deleted(Assoc0, Key, Value, Tree, _),
    Assoc = Tree.

deleted(t(K, V, Tilt, Left, Right), Key, Value, Tree, Depth) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  deleted(Left, Key, Value, New, Below),
        left_reduced(Below, t(K, V, Tilt, New, Right), Tree, Depth)
    ;   Order == (>)
    ->  deleted(Right, Key, Value, New, Below),
        right_reduced(Below, t(K, V, Tilt, Left, New), Tree, Depth)
    ;   Value = V,
        joined(Tilt, Left, Right, Tree, Depth)
    ).

joined(Tilt, Left, Right, Tree, Depth) :-
    (   Left == t -> Tree = Right, Depth = changed
    ;   Tilt == (>)
    ->  without_min(Right, K, V, New, Below),
        right_reduced(Below, t(K, V, Tilt, Left, New), Tree, Depth)
    ;   without_max(Left, K, V, New, Below),
        left_reduced(Below, t(K, V, Tilt, New, Right), Tree, Depth)
    ).

left_reduced(same, Tree, Tree, same).
left_reduced(changed, t(K, V, Tilt, Left, Right), Tree, Depth) :-
    leaned_right(Tilt, K, V, Left, Right, Tree),
    shrunk(Tree, Depth).

right_reduced(same, Tree, Tree, same).
right_reduced(changed, t(K, V, Tilt, Left, Right), Tree, Depth) :-
    leaned_left(Tilt, K, V, Left, Right, Tree),
    shrunk(Tree, Depth).

shrunk(t(_, _, NewTilt, _, _), Depth) :- ( NewTilt == (-) -> Depth = changed ; Depth = same ).

%!  del_min_assoc(+Assoc0, ?Key, ?Value, -Assoc) is semidet.
%!  del_max_assoc(+Assoc0, ?Key, ?Value, -Assoc) is semidet.
%
%   Assoc is Assoc0 without its smallest or largest Key, which mapped to Value.
del_min_assoc(Assoc0, Key, Value, Assoc) :-
    must_be(nonvar, Assoc0),
    without_min(Assoc0, Key, Value, Assoc, _).

del_max_assoc(Assoc0, Key, Value, Assoc) :-
    must_be(nonvar, Assoc0),
    without_max(Assoc0, Key, Value, Assoc, _).

without_min(t(K, V, Tilt, Left, Right), Key, Value, Tree, Depth) :-
    (   Left == t -> Key = K, Value = V, Tree = Right, Depth = changed
    ;   without_min(Left, Key, Value, New, Below),
        left_reduced(Below, t(K, V, Tilt, New, Right), Tree, Depth)
    ).

without_max(t(K, V, Tilt, Left, Right), Key, Value, Tree, Depth) :-
    (   Right == t -> Key = K, Value = V, Tree = Left, Depth = changed
    ;   without_max(Right, Key, Value, New, Below),
        right_reduced(Below, t(K, V, Tilt, Left, New), Tree, Depth)
    ).
