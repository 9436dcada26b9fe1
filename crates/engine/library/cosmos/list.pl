% The standard module `list`. A range may stand for the list of its numbers.

% Items are those of a whole list or a range.
listed(List, Items) :-
    (   ( starts_list(List) ; nonvar(List), List = '..'(_, _) ) -> items(List, Items)
    ;   expected('a list', List)
    ).

% As listed/2, but the list or its end may be unknown.
opening(List, Items) :- ( ( var(List) ; starts_list(List) ) -> Items = List ; listed(List, Items) ).

% A given size makes a list of new variables.
'list.size'(List, Size) :-
    opening(List, Items),
    (   integer(Size), open_end(Items, _) -> Size >= 0, length(Items, Size) ; size(Items, Size) ).

'list.length'(List, Size) :- 'list.size'(List, Size).

'list.first'(List, Item) :- opening(List, [Item|_]).

'list.rest'(List, Rest) :- opening(List, [_|Rest]).

'list.last'(List, Item) :- listed(List, Items), last(Items, Item).

'list.get'(List, Position, Item) :- opening(List, Items), get(Items, Position, Item).

'list.at'(List, Position, Item) :- 'list.get'(List, Position, Item).

'list.push'(List, Item, Longer) :- listed(List, Items), append(Items, [Item], Longer).

'list.pop'(List, Shorter) :- listed(List, Items), once(append(Front, [_], Items)), Shorter = Front.

'list.concat'(A, B, Whole) :- opening(A, Front), opening(B, Back), append(Front, Back, Whole).

'list.reverse'(List, Reversed) :-
    (   var(List), is_list(Reversed) -> reverse(Reversed, List)
    ;   listed(List, Items), reverse(Items, Reversed)
    ).

'list.has'(List, Item) :- listed(List, Items), among(Items, Item).

among([First|Rest], Item) :-
    (   atomic(First), atomic(Item) -> ( First == Item -> true ; among(Rest, Item) )
    ;   decide(equal, First, Item, Truth), ( Truth == true -> true ; among(Rest, Item) )
    ).

'list.find'(List, Item, Position) :-
    listed(List, Items), once(nth0(First, Items, Item)), Position = First.

'list.slice'(List, From, To, Slice) :-
    listed(List, Items),
    length(Items, Size),
    clipped(From, To, Size, Skipped, Count),
    length(Before, Skipped), append(Before, Rest, Items),
    length(Taken, Count), append(Taken, _, Rest),
    Slice = Taken.

% Of Size positions, those from From up to To are Count that start at Start.
clipped(From, To, Size, Start, Count) :-
    need_integer(From), need_integer(To),
    Start is max(0, min(From, Size)),
    Count is max(0, min(To, Size) - Start).

'list.remove'(List, Item, Result) :-
    listed(List, Items),
    (   selectchk(Item, Items, Rest) -> Result = Rest ; Result = Items ).

'list.removeIndex'(List, Position, Result) :-
    listed(List, Items), need_integer(Position),
    (   Position >= 0, nth0(Position, Items, _, Rest) -> Result = Rest ; Result = Items ).

'list.set'(List, Position, Item, Result) :-
    listed(List, Items), need_integer(Position),
    Position >= 0, item(Items, Position, _),
    placed(Position, Items, Item, Result).

'list.unique'(List, Unique) :- listed(List, Items), list_to_set(Items, Unique).

'list.map'(List, Relation, Results) :-
    opening(List, Items), callee(Relation, 2, Goal), maplist(Goal, Items, Results).

'list.each'(List, Relation, Results) :-
    opening(List, Items), callee(Relation, 3, Goal), foldl(at_position(Goal), Items, Results, 0, _).

at_position(Goal, Item, Result, Position, Next) :-
    call(Goal, Position, Item, Result),
    Next is Position + 1.

'list.filter'(List, Relation, Result) :-
    listed(List, Items), callee(Relation, 1, Goal), include(possibly(Goal), Items, Kept), Result = Kept.

'list.removeAll'(List, Relation, Result) :-
    listed(List, Items), callee(Relation, 1, Goal), exclude(possibly(Goal), Items, Kept), Result = Kept.

'list.every'(List, Relation) :-
    listed(List, Items), callee(Relation, 1, Goal), once(possibly(maplist(Goal, Items))).

'list.fold'(List, Relation, Start, Result) :-
    listed(List, Items), callee(Relation, 3, Goal), once(possibly(folded(Items, Goal, Start, Result))).

folded([], _, Result, Result).
folded([Item|Items], Goal, Total0, Result) :-
    call(Goal, Total0, Item, Total),
    folded(Items, Goal, Total, Result).

'list.iterate'(Relation, Count, Start, Result) :-
    callee(Relation, 2, Goal), need_integer(Count), once(iterated(Count, Goal, Start, Result)).

iterated(Count, Goal, Value0, Result) :-
    (   Count =< 0 -> Result = Value0
    ;   call(Goal, Value0, Value), Left is Count - 1, iterated(Left, Goal, Value, Result)
    ).

'list.join'(List, Separator, Text) :-
    listed(List, Items), need_text(Separator),
    maplist(joinable_text, Items, Texts),
    atomic_list_concat(Texts, Separator, Joined),
    Text = Joined.

joinable_text(Item, Text) :- ( is_joinable(Item) -> text(Item, Text) ; expected('a string', Item) ).
