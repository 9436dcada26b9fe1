% The standard modules `table` and `object`.

'table.new'(Table) :- new_table([], Table).

'table.empty'(Table) :- new_table([], Table).

'table.get'(Table, Key, Value) :- get(Table, Key, Value).

'table.has'(Table, Key) :- need_table(Table), get(Table, Key, _).

'table.set'(Table, Key, Value, Result) :-
    need_table(Table),
    (   ground(Key) -> put(Table, Key, Value, Changed), Result = Changed
    ;   wait(Key, 'table.set'(Table, Key, Value, Result))
    ).

'table.remove'(Table, Key, Value, Result) :-
    need_table(Table),
    (   ground(Key) -> take(Table, Key, Old, Changed), Value = Old, Result = Changed
    ;   wait(Key, 'table.remove'(Table, Key, Value, Result))
    ).

pairs_of(Table, Pairs) :- need_table(Table), table_pairs(Table, Pairs).

'table.toKeys'(Table, Keys) :- pairs_of(Table, Pairs), pairs_keys(Pairs, Keys).

'table.toValues'(Table, Values) :- pairs_of(Table, Pairs), pairs_values(Pairs, Values).

'table.toList'(Table, Items) :- pairs_of(Table, Pairs), maplist(pair_functor, Pairs, Items).

pair_functor(Key-Value, 'Pair'(Key, Value)).

'table.update'(A, B, Result) :- need_table(A), pairs_of(B, Pairs), put_all(Pairs, A, Result).

'table.concat'(A, B, Result) :- 'table.update'(B, A, Result).

'table.map'(Table, Relation, Results) :-
    pairs_of(Table, Pairs), callee(Relation, 3, Goal),
    once(maplist(on_entry(Goal), Pairs, Results)).

on_entry(Goal, Key-Value, Result) :- call(Goal, Key, Value, Result).

'table.fold'(Table, Relation, Start, Result) :-
    pairs_of(Table, Pairs), callee(Relation, 4, Goal),
    once(foldl(on_entry(Goal), Pairs, Start, Result)).

on_entry(Goal, Key-Value, Total0, Total) :- call(Goal, Total0, Key, Value, Total).

% A prototype cannot change, so an object may as well begin with its fields.
'object.create'(Prototype, Object) :-
    need_table(Prototype),
    (   Prototype = '$object'(_) -> Object = Prototype ; Object = '$object'(Prototype) ).

'object.update'(Object, Fields, Result) :-
    'object.create'(Object, Before),
    'table.update'(Before, Fields, Result).
