% Hash tables that change in place, and that backtracking restores. A table is ht(Size, Buckets),
% where each bucket is a list of Key-Value pairs. Keys are compared with ==, and must not be
% bound further once they are in a table.
:- module(hashtable,
          [ ht_del/3, ht_gen/3, ht_get/3, ht_is_hashtable/1, ht_keys/2, ht_new/1, ht_pairs/2,
            ht_put/3, ht_put/5, ht_put_new/3, ht_size/2, ht_update/4
          ]).

%!  ht_new(-Table) is det.
%
%   Table is new and empty.
ht_new(Table) :- buckets(8, Buckets), Table = ht(0, Buckets).

buckets(Count, Buckets) :- functor(Buckets, buckets, Count), emptied(Count, Buckets).

emptied(Index, Buckets) :-
    (   Index =:= 0 -> true ; arg(Index, Buckets, []), Next is Index - 1, emptied(Next, Buckets) ).

%!  ht_is_hashtable(@Term) is semidet.
%
%   Term is a table.
ht_is_hashtable(Term) :- nonvar(Term), Term = ht(Size, Buckets), integer(Size), compound(Buckets).

%!  ht_size(+Table, -Size) is det.
%
%   Table has Size keys.
ht_size(Table, Size) :- parts(Table, Size, _).

parts(Table, Size, Buckets) :-
    (   nonvar(Table), Table = ht(Count, Array) -> Size = Count, Buckets = Array
    ;   must_be(nonvar, Table), type_error(hashtable, Table)
    ).

% Keys with variables in them have no hash, and share the first bucket.
bucket(Buckets, Key, Index, Pairs) :-
    term_hash(Key, Hash),
    (   var(Hash) -> Index = 1 ; functor(Buckets, _, Count), Index is Hash mod Count + 1 ),
    arg(Index, Buckets, Pairs).

%!  ht_get(+Table, +Key, ?Value) is semidet.
%
%   Table maps Key to Value.
ht_get(Table, Key, Value) :-
    parts(Table, _, Buckets),
    bucket(Buckets, Key, _, Pairs),
    found(Pairs, Key, Value).

found([K-V|Pairs], Key, Value) :- ( K == Key -> Value = V ; found(Pairs, Key, Value) ).

taken([Pair|Pairs], Key, Value, Others) :-
    Pair = K-V,
    (   K == Key -> Value = V, Others = Pairs
    ;   Others = [Pair|Rest], taken(Pairs, Key, Value, Rest)
    ).

%!  ht_put(+Table, +Key, ?Value) is det.
%!  ht_put(+Table, +Key, ?Value, ?IfNew, ?Old) is semidet.
%!  ht_put_new(+Table, +Key, ?Value) is semidet.
%
%   Maps Key to Value. Old is the value that it had, or IfNew if it had none. ht_put_new/3 fails
%   when Key is already there.
%
%       ?- ht_new(Table), ht_put(Table, a, 1), ht_put(Table, a, 2), ht_get(Table, a, Value).
%          Value = 2.
ht_put(Table, Key, Value) :- stored(Table, Key, Value, _).

ht_put(Table, Key, Value, IfNew, Old) :-
    stored(Table, Key, Value, Before),
    (   Before = value(Found) -> Old = Found ; Old = IfNew ).

ht_put_new(Table, Key, Value) :- stored(Table, Key, Value, absent).

%!  ht_update(+Table, +Key, ?Old, ?New) is semidet.
%
%   Key had the value Old, and now has New.
ht_update(Table, Key, Old, New) :- stored(Table, Key, New, value(Old)).

stored(Table, Key, Value, Before) :-
    (   var(Key) -> instantiation_error(Key) ; true ),
    parts(Table, Size0, Buckets),
    bucket(Buckets, Key, Index, Pairs),
    (   taken(Pairs, Key, Old, Others)
    ->  Before = value(Old),
        setarg(Index, Buckets, [Key-Value|Others])
    ;   Before = absent,
        setarg(Index, Buckets, [Key-Value|Pairs]),
        Size is Size0 + 1,
        setarg(1, Table, Size),
        (   functor(Buckets, _, Count), Size > Count -> grow(Table, Count) ; true )
    ).

grow(Table, Count) :-
    entries(Table, Pairs),
    Larger is Count * 4,
    buckets(Larger, Buckets),
    placed(Pairs, Buckets),
    setarg(2, Table, Buckets).

placed([], _).
placed([Pair|Pairs], Buckets) :-
    Pair = Key-_,
    bucket(Buckets, Key, Index, Others),
    setarg(Index, Buckets, [Pair|Others]),
    placed(Pairs, Buckets).

entries(Table, Pairs) :- parts(Table, _, Buckets), Buckets =.. [_|Lists], append(Lists, Pairs).

%!  ht_del(+Table, +Key, ?Value) is semidet.
%
%   Removes Key, which mapped to Value.
ht_del(Table, Key, Value) :-
    parts(Table, Size0, Buckets),
    bucket(Buckets, Key, Index, Pairs),
    taken(Pairs, Key, Value, Others),
    setarg(Index, Buckets, Others),
    Size is Size0 - 1,
    setarg(1, Table, Size).

%!  ht_gen(+Table, ?Key, ?Value) is nondet.
%
%   Table maps Key to Value. The order is arbitrary.
ht_gen(Table, Key, Value) :-
    parts(Table, _, Buckets),
    arg(_, Buckets, Pairs),
    member(Key-Value, Pairs).

%!  ht_pairs(?Table, ?Pairs) is det.
%!  ht_keys(+Table, -Keys) is det.
%
%   The Key-Value pairs or the keys of Table, in the standard order. Given only Pairs, ht_pairs/2
%   makes the table.
ht_pairs(Table, Pairs) :-
    (   var(Table) -> must_be(list(pair), Pairs), ht_new(Table), maplist(put_pair(Table), Pairs)
    ;   entries(Table, Unsorted), keysort(Unsorted, Pairs)
    ).

put_pair(Table, Key-Value) :- ht_put(Table, Key, Value).

ht_keys(Table, Keys) :- entries(Table, Pairs), pairs_keys(Pairs, Unsorted), sort(Unsorted, Keys).
