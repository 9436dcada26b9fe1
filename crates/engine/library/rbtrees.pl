% Maps from keys to values, as red-black trees ordered by the standard order of keys.
% A tree is rb(Node), and a node is `nil` or node(Colour, Left, Key, Value, Right). No red node
% has a red child, and every path down from a node passes equally many black ones.
:- module(rbtrees,
          [ is_rbtree/1, list_to_rbtree/2, ord_list_to_rbtree/2, rb_apply/4, rb_clone/3,
            rb_del_max/4, rb_del_min/4, rb_delete/3, rb_delete/4, rb_empty/1, rb_fold/4, rb_in/3,
            rb_insert/4, rb_insert_new/4, rb_keys/2, rb_lookup/3, rb_map/2, rb_map/3, rb_max/3,
            rb_min/3, rb_new/1, rb_next/4, rb_partial_map/4, rb_previous/4, rb_size/2,
            rb_update/4, rb_update/5, rb_visit/2
          ]).

:- meta_predicate
    rb_apply(+, +, 2, -), rb_fold(3, +, +, -), rb_map(?, 1), rb_map(+, 2, -),
    rb_partial_map(+, +, 2, -).

% Anything but a tree raises the error that a `=>` rule gives, as in SWI-Prolog.
tree_root(rb(Node), Root) => Root = Node.

%!  rb_new(-Tree) is det.
%!  rb_empty(?Tree) is semidet.
%
%   Tree has no keys.
rb_new(rb(nil)).
rb_empty(rb(nil)).

%!  is_rbtree(@Term) is semidet.
%
%   Term is a balanced tree with its keys in order.
is_rbtree(Term) :-
    nonvar(Term),
    Term = rb(Root),
    black_depth(Root, red, _),
    rb_keys(Term, Keys),
    is_ordset(Keys).

black_depth(Node, Parent, Depth) :-
    nonvar(Node),
    (   Node == nil -> Depth = 0
    ;   Node = node(Colour, Left, _, _, Right),
        black_depth(Left, Colour, Below),
        black_depth(Right, Colour, Below),
        (   Colour == black -> Depth is Below + 1 ; Colour-Parent == red-black, Depth = Below )
    ).

%!  rb_lookup(+Key, -Value, +Tree) is semidet.
%
%   Tree maps Key to Value.
%
%       ?- list_to_rbtree([a-1,b-2], Tree), rb_lookup(b, Value, Tree).
%          Value = 2.
rb_lookup(Key, Value, Tree) :- tree_root(Tree, Root), found(Root, Key, Value).

found(node(_, Left, K, V, Right), Key, Value) :-
    compare(Order, Key, K),
    (   Order == (<) -> found(Left, Key, Value)
    ;   Order == (>) -> found(Right, Key, Value)
    ;   Value = V
    ).

%!  rb_in(?Key, ?Value, +Tree) is nondet.
%
%   Tree maps Key to Value. Keys come in ascending order.
rb_in(Key, Value, Tree) :- tree_root(Tree, Root), entry(Root, Key, Value).

entry(node(_, Left, K, V, Right), Key, Value) :-
    (   entry(Left, Key, Value) ; Key = K, Value = V ; entry(Right, Key, Value) ).

%!  rb_min(+Tree, -Key, -Value) is semidet.
%!  rb_max(+Tree, -Key, -Value) is semidet.
%
%   Key is the smallest or largest in Tree, and maps to Value.
rb_min(Tree, Key, Value) :- tree_root(Tree, Root), leftmost(Root, none, Key-Value).
rb_max(Tree, Key, Value) :- tree_root(Tree, Root), rightmost(Root, none, Key-Value).

leftmost(nil, Pair, Pair).
leftmost(node(_, Left, K, V, _), _, Pair) :- leftmost(Left, K-V, Pair).

rightmost(nil, Pair, Pair).
rightmost(node(_, _, K, V, Right), _, Pair) :- rightmost(Right, K-V, Pair).

%!  rb_next(+Tree, +Key, -Next, -Value) is semidet.
%!  rb_previous(+Tree, +Key, -Previous, -Value) is semidet.
%
%   Key is in Tree, and the key just after or before it maps to Value.
rb_next(Tree, Key, Next, Value) :- tree_root(Tree, Root), after(Root, Key, none, Next-Value).

rb_previous(Tree, Key, Previous, Value) :-
    tree_root(Tree, Root),
    before(Root, Key, none, Previous-Value).

after(node(_, Left, K, V, Right), Key, Nearest, Pair) :-
    compare(Order, Key, K),
    (   Order == (<) -> after(Left, Key, K-V, Pair)
    ;   Order == (>) -> after(Right, Key, Nearest, Pair)
    ;   leftmost(Right, Nearest, Pair)
    ).

before(node(_, Left, K, V, Right), Key, Nearest, Pair) :-
    compare(Order, Key, K),
    (   Order == (<) -> before(Left, Key, Nearest, Pair)
    ;   Order == (>) -> before(Right, Key, K-V, Pair)
    ;   rightmost(Left, Nearest, Pair)
    ).

%!  rb_visit(+Tree, -Pairs) is det.
%!  rb_keys(+Tree, -Keys) is det.
%!  rb_size(+Tree, -Size) is det.
%
%   The Key-Value pairs of Tree in ascending order, their keys, or their number.
rb_visit(rb(Root), Pairs) => entries(Root, Pairs, []).
rb_keys(Tree, Keys) :- rb_visit(Tree, Pairs), pairs_keys(Pairs, Keys).
rb_size(Tree, Size) :- rb_visit(Tree, Pairs), length(Pairs, Size).

entries(nil, Pairs, Pairs).
entries(node(_, Left, Key, Value, Right), Pairs, Tail) :-
    entries(Left, Pairs, [Key-Value|Later]),
    entries(Right, Later, Tail).

%!  list_to_rbtree(+Pairs, -Tree) is det.
%!  ord_list_to_rbtree(+Pairs, -Tree) is det.
%
%   Tree holds the Key-Value Pairs, which for ord_list_to_rbtree/2 must be sorted.
list_to_rbtree(Pairs, Tree) :- sort(Pairs, Sorted), ord_list_to_rbtree(Sorted, Tree).

ord_list_to_rbtree(Pairs, rb(Root)) :-
    must_be(list(pair), Pairs),
    length(Pairs, Count),
    FullLevels is msb(Count + 1),
    built(Count, FullLevels, Root, Pairs, []).

% The full levels are black, and the partial one below them is red.
built(Count, Levels, Node, Pairs, Rest) :-
    (   Count =:= 0 -> Node = nil, Rest = Pairs
    ;   (   Levels > 0 -> Colour = black ; Colour = red ),
        Below is Levels - 1,
        Before is Count // 2,
        After is Count - Before - 1,
        Node = node(Colour, Left, Key, Value, Right),
        built(Before, Below, Left, Pairs, [Key-Value|Later]),
        built(After, Below, Right, Later, Rest)
    ).

%!  rb_map(+Tree, :Goal) is nondet.
%!  rb_map(+Tree0, :Goal, -Tree) is nondet.
%
%   Like maplist/2,3 over the values, in ascending order of key.
rb_map(Tree, Goal) :- rb_visit(Tree, Pairs), pairs_values(Pairs, Values), maplist(Goal, Values).

rb_map(Tree0, Goal, rb(Root)) :- tree_root(Tree0, Root0), mapped(Root0, Goal, Root).

mapped(nil, _, nil).
mapped(node(Colour, Left0, Key, Value0, Right0), Goal, node(Colour, Left, Key, Value, Right)) :-
    mapped(Left0, Goal, Left),
    call(Goal, Value0, Value),
    mapped(Right0, Goal, Right).

%!  rb_fold(:Goal, +Tree, +Start, -End) is nondet.
%
%   Like foldl/4 over the Key-Value pairs, in ascending order.
rb_fold(Goal, Tree, Start, End) :- rb_visit(Tree, Pairs), foldl(Goal, Pairs, Start, End).

%!  rb_clone(+Tree, -Clone, -Pairs) is det.
%
%   Clone has the keys of Tree with fresh variables as values, and Pairs are its pairs.
rb_clone(Tree, Clone, Pairs) :- rb_map(Tree, unrelated, Clone), rb_visit(Clone, Pairs).

unrelated(_, _).

%!  rb_update(+Tree0, +Key, ?Value, -Tree) is semidet.
%!  rb_update(+Tree0, +Key, ?Value0, ?Value, -Tree) is semidet.
%
%   Key is in Tree0, with Value0, and has Value in Tree.
rb_update(Tree0, Key, Value, Tree) :- rb_update(Tree0, Key, _, Value, Tree).

rb_update(Tree0, Key, Value0, Value, rb(Root)) :-
    tree_root(Tree0, Root0),
    updated(Root0, Key, Value0, Value, Root).

updated(node(Colour, Left, K, V, Right), Key, Value0, Value, Node) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  Node = node(Colour, New, K, V, Right), updated(Left, Key, Value0, Value, New)
    ;   Order == (>)
    ->  Node = node(Colour, Left, K, V, New), updated(Right, Key, Value0, Value, New)
    ;   Value0 = V, Node = node(Colour, Left, K, Value, Right)
    ).

%!  rb_apply(+Tree0, +Key, :Goal, -Tree) is nondet.
%!  rb_partial_map(+Tree0, +Keys, :Goal, -Tree) is nondet.
%
%   Tree is Tree0 with the value of Key, or of each of the ordered set Keys, changed by
%   call(Goal, Old, New).
rb_apply(Tree0, Key, Goal, Tree) :- rb_update(Tree0, Key, Old, New, Tree), call(Goal, Old, New).

rb_partial_map(Tree0, Keys, Goal, rb(Root)) :-
    tree_root(Tree0, Root0),
    must_be(list, Keys),
    is_ordset(Keys),
    partly_mapped(Root0, Goal, Root, Keys, []).

% A key that is not in the tree is never taken from the list.
partly_mapped(Node0, Goal, Node, Keys0, Keys) :-
    (   Keys0 = [First|_], Node0 = node(Colour, Left0, K, V0, Right0)
    ->  Node = node(Colour, Left, K, V, Right),
        (   First @< K -> partly_mapped(Left0, Goal, Left, Keys0, Keys1) ; Left = Left0, Keys1 = Keys0 ),
        (   Keys1 = [Key|Keys2], Key == K -> call(Goal, V0, V) ; V = V0, Keys2 = Keys1 ),
        partly_mapped(Right0, Goal, Right, Keys2, Keys)
    ;   Node = Node0, Keys = Keys0
    ).

%!  rb_insert(+Tree0, +Key, ?Value, -Tree) is det.
%!  rb_insert_new(+Tree0, +Key, ?Value, -Tree) is semidet.
%
%   Tree is Tree0 with Key mapped to Value. rb_insert_new/4 fails when Key is already there.
%
%       ?- rb_new(Empty), rb_insert(Empty, a, 1, Tree), rb_visit(Tree, Pairs).
%          Pairs = [a-1].
rb_insert(Tree0, Key, Value, Tree) :- insert(Tree0, Key, Value, _, Tree).
rb_insert_new(Tree0, Key, Value, Tree) :- insert(Tree0, Key, Value, new, Tree).

insert(Tree0, Key, Value, Novelty, rb(Root)) :-
    tree_root(Tree0, Root0),
    inserted(Root0, Key, Value, Novelty, Node),
    blackened(Node, Root).

blackened(nil, nil).
blackened(node(_, Left, K, V, Right), node(black, Left, K, V, Right)).

inserted(nil, Key, Value, new, node(red, nil, Key, Value, nil)).
inserted(node(Colour, Left, K, V, Right), Key, Value, Novelty, Node) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  inserted(Left, Key, Value, Novelty, New), mended_left(Colour, New, K, V, Right, Node)
    ;   Order == (>)
    ->  inserted(Right, Key, Value, Novelty, New), mended_right(Colour, Left, K, V, New, Node)
    ;   Novelty = old, Node = node(Colour, Left, K, Value, Right)
    ).

% Two reds in a row under a black node become a red node with two black children (Okasaki).
mended_left(Colour, Left, K, V, Right, Node) :-
    (   Colour == black, two_reds(Left, A, K1, V1, B, K2, V2, C)
    ->  Node = node(red, node(black, A, K1, V1, B), K2, V2, node(black, C, K, V, Right))
    ;   Node = node(Colour, Left, K, V, Right)
    ).

mended_right(Colour, Left, K, V, Right, Node) :-
    (   Colour == black, two_reds(Right, A, K1, V1, B, K2, V2, C)
    ->  Node = node(red, node(black, Left, K, V, A), K1, V1, node(black, B, K2, V2, C))
    ;   Node = node(Colour, Left, K, V, Right)
    ).

two_reds(node(red, node(red, A, K1, V1, B), K2, V2, C), A, K1, V1, B, K2, V2, C).
two_reds(node(red, A, K1, V1, node(red, B, K2, V2, C)), A, K1, V1, B, K2, V2, C).

%!  rb_delete(+Tree0, +Key, -Tree) is semidet.
%!  rb_delete(+Tree0, +Key, ?Value, -Tree) is semidet.
%
%   Tree0 maps Key to Value, and Tree is Tree0 without Key.
rb_delete(Tree0, Key, Tree) :- rb_delete(Tree0, Key, _, Tree).

rb_delete(Tree0, Key, Value, rb(Root)) :-
    tree_root(Tree0, Root0),
    deleted(Root0, Key, Value, Node, _),
    blackened(Node, Root).

%!  rb_del_min(+Tree0, -Key, -Value, -Tree) is semidet.
%!  rb_del_max(+Tree0, -Key, -Value, -Tree) is semidet.
%
%   Tree is Tree0 without its smallest or largest Key, which mapped to Value.
rb_del_min(Tree0, Key, Value, Tree) :- rb_min(Tree0, Key, Value), rb_delete(Tree0, Key, Tree).
rb_del_max(Tree0, Key, Value, Tree) :- rb_max(Tree0, Key, Value), rb_delete(Tree0, Key, Tree).

% Depth is `short` when the paths through Node have lost a black node.
deleted(node(Colour, Left, K, V, Right), Key, Value, Node, Depth) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  deleted(Left, Key, Value, New, Below),
        left_reduced(Below, node(Colour, New, K, V, Right), Node, Depth)
    ;   Order == (>)
    ->  deleted(Right, Key, Value, New, Below),
        right_reduced(Below, node(Colour, Left, K, V, New), Node, Depth)
    ;   Value = V,
        (   leftmost(Right, none, Next-NextValue)
        ->  deleted(Right, Next, _, New, Below),
            right_reduced(Below, node(Colour, Left, Next, NextValue, New), Node, Depth)
        ;   replacing(Colour, Left, Node, Depth)
        )
    ).

% Node0 takes the place of a node of the given colour, and makes up its blackness if it can.
replacing(red, Node, Node, same).
replacing(black, Node0, Node, Depth) :-
    (   Node0 = node(red, _, _, _, _) -> blackened(Node0, Node), Depth = same
    ;   Node = Node0, Depth = short
    ).

% A black sibling is reddened to even the sides. A red one is first rotated up.
left_reduced(same, Node, Node, same).
left_reduced(short, node(Colour, Left, K, V, node(Sibling, A, SK, SV, B)), Node, Depth) :-
    (   Sibling == red
    ->  left_reduced(short, node(red, Left, K, V, A), New, _),
        Node = node(black, New, SK, SV, B), Depth = same
    ;   mended_right(black, Left, K, V, node(red, A, SK, SV, B), Even),
        replacing(Colour, Even, Node, Depth)
    ).

right_reduced(same, Node, Node, same).
right_reduced(short, node(Colour, node(Sibling, A, SK, SV, B), K, V, Right), Node, Depth) :-
    (   Sibling == red
    ->  right_reduced(short, node(red, B, K, V, Right), New, _),
        Node = node(black, A, SK, SV, New), Depth = same
    ;   mended_left(black, node(red, A, SK, SV, B), K, V, Right, Even),
        replacing(Colour, Even, Node, Depth)
    ).
