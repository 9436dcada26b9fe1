% Changes to a tree of library(rbtrees) that are made in place, and that backtracking does not undo.
% Balancing relinks nodes and never moves a key, so a node that was looked up stays that key's.
:- module(nb_rbtrees, [nb_rb_get_node/3, nb_rb_insert/3, nb_rb_node_value/2, nb_rb_set_node_value/2]).

%!  nb_rb_insert(+Tree, +Key, +Value) is det.
%
%   Adds copies of Key and Value to Tree. A Key that is there already gets a second node.
%
%       ?- rb_new(_Tree), forall(member(Key, [b,a]), nb_rb_insert(_Tree, Key, 0)), rb_keys(_Tree, Keys).
%          Keys = [a,b].
nb_rb_insert(Tree, Key, Value) :-
    root(Tree, _), insert(1, Tree, Key, Value), root(Tree, Root), nb_linkarg(1, Root, black).

root(rb(Node), Root) => Root = Node.

% The children of node(Colour, Left, Key, Value, Right) are its arguments 2 and 5.
insert(Place, Parent, Key, Value) :-
    arg(Place, Parent, Node),
    (   Node = node(Colour, _, Here, _, _)
    ->  ( Key @< Here -> Side = 2 ; Side = 5 ),
        insert(Side, Node, Key, Value),
        ( Colour == black, rotated(Side, Node, Top) -> nb_linkarg(Place, Parent, Top) ; true )
    ;   nb_setarg(Place, Parent, node(red, nil, Key, Value, nil))
    ).

% Two reds in a row under Node become a red Top with two black children.
rotated(Side, Node, Top) :-
    Other is 7 - Side,
    red_child(Side, Node, Child),
    (   red_child(Side, Child, Outer) -> Top = Child, nb_linkarg(1, Outer, black)
    ;   red_child(Other, Child, Top), lift(Other, Child, Top), nb_linkarg(1, Child, black)
    ),
    lift(Side, Node, Top).

red_child(Side, Node, Child) :- arg(Side, Node, Child), Child = node(red, _, _, _, _).

% Top, from that Side of Node, becomes its parent.
lift(Side, Node, Top) :-
    Other is 7 - Side, arg(Other, Top, Between), nb_linkarg(Side, Node, Between), nb_linkarg(Other, Top, Node).

%!  nb_rb_get_node(+Tree, +Key, -Node) is semidet.
%!  nb_rb_node_value(+Node, -Value) is det.
%!  nb_rb_set_node_value(+Node, +Value) is det.
%
%   Find the node of Key, read its value, and replace that with a copy of Value.
%
%       ?- list_to_rbtree([a-1], _Tree), nb_rb_get_node(_Tree, a, _Node),
%          \+ \+ nb_rb_set_node_value(_Node, 2), rb_lookup(a, Value, _Tree).
%          Value = 2.
nb_rb_get_node(Tree, Key, Node) :- root(Tree, Root), found(Root, Key, Node).

found(Node, Key, Found) :-
    Node = node(_, Left, Here, _, Right),
    compare(Order, Key, Here),
    (   Order == (<) -> found(Left, Key, Found)
    ;   Order == (>) -> found(Right, Key, Found)
    ;   Found = Node
    ).

nb_rb_node_value(Node, Value) :- arg(4, Node, Value).
nb_rb_set_node_value(Node, Value) :- nb_setarg(4, Node, Value).
