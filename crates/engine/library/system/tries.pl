% Maps from terms, up to variants, that survive backtracking. An entry is a clause, found by a hash.
:- module('$tries',
          [ current_trie/1, is_trie/1, trie_delete/3, trie_destroy/1, trie_gen/2, trie_gen/3,
            trie_gen_compiled/2, trie_gen_compiled/3, trie_insert/2, trie_insert/3, trie_insert/4,
            trie_lookup/3, trie_new/1, trie_property/2, trie_term/2, trie_update/3
          ]).

:- dynamic trie/1, entry/4.

%!  trie_new(-Trie) is det.
%!  trie_destroy(+Trie) is det.
%!  is_trie(@Term) is semidet.
%
%   A trie maps keys to values, and two keys are the same if they are variants. It takes memory
%   until it is destroyed.
trie_new('$trie'(Number)) :- flag('$tries', Number, Number + 1), assertz(trie(Number)).

trie_destroy(Trie) :-
    number_of(Trie, Number),
    retractall(trie(Number)),
    retractall(entry(_, Number, _, _)).

is_trie(Term) :- ground(Term), Term = '$trie'(Number), trie(Number).

number_of(Trie, Number) :-
    (   is_trie(Trie) -> Trie = '$trie'(Number)
    ;   must_be(nonvar, Trie), Trie = '$trie'(_) -> existence_error(trie, Trie)
    ;   type_error(trie, Trie)
    ).

% Found is some(Value, Reference), or none(Hash, Number) to say where the key belongs.
find(Trie, Key, Found) :-
    number_of(Trie, Number),
    (   \+ '$has_attributes'(Key) -> true ; type_error(free_of_attvar, Key) ),
    variant_hash(Number-Key, Hash),
    (   clause(entry(Hash, Number, Stored, Value), true, Reference), Stored =@= Key
    ->  Found = some(Value, Reference)
    ;   Found = none(Hash, Number)
    ).

%!  trie_insert(+Trie, +Key) is semidet.
%!  trie_insert(+Trie, +Key, +Value) is semidet.
%
%   Adds Key, and fails if it is there. It is an error for it to be there with another value.
%
%       ?- trie_new(_Seen), include(trie_insert(_Seen), [a,f(_),a,f(_)], New).
%          New = [a,f(_)].
trie_insert(Trie, Key) :- trie_insert(Trie, Key, []).

trie_insert(Trie, Key, Value) :-
    find(Trie, Key, Found),
    (   Found = none(Hash, Number) -> assertz(entry(Hash, Number, Key, Value))
    ;   Found = some(Old, _), Old \=@= Value, permission_error(modify, trie_key, Key)
    ).

%!  trie_update(+Trie, +Key, +Value) is det.
%!  trie_lookup(+Trie, +Key, -Value) is semidet.
%!  trie_delete(+Trie, +Key, ?Value) is semidet.
%
%   Set, get and remove the value of Key.
%
%       ?- trie_new(_T), trie_update(_T, a, 1), trie_update(_T, a, 2), trie_lookup(_T, a, Value).
%          Value = 2.
trie_update(Trie, Key, Value) :- ignore(trie_delete(Trie, Key, _)), trie_insert(Trie, Key, Value).

trie_lookup(Trie, Key, Value) :- find(Trie, Key, some(Value, _)).

trie_delete(Trie, Key, Value) :- find(Trie, Key, some(Value, Reference)), erase(Reference).

%!  trie_gen(+Trie, ?Key) is nondet.
%!  trie_gen(+Trie, ?Key, ?Value) is nondet.
%
%   An entry unifies with Key and Value. Entries come in the order in which they were set.
trie_gen(Trie, Key) :- trie_gen(Trie, Key, _).

trie_gen(Trie, Key, Value) :- number_of(Trie, Number), entry(_, Number, Key, Value).

%!  trie_gen_compiled(+Trie, ?Key) is nondet.
%!  trie_gen_compiled(+Trie, ?Key, ?Value) is nondet.
%
%   The same as trie_gen/2 and trie_gen/3.
%
%       ?- trie_new(_T), trie_insert(_T, at(1, 2), wall), trie_gen_compiled(_T, at(1, Y), What).
%          Y = 2, What = wall.
trie_gen_compiled(Trie, Key) :- trie_gen(Trie, Key).

trie_gen_compiled(Trie, Key, Value) :- trie_gen(Trie, Key, Value).

%!  trie_insert(+Trie, +Key, +Value, -Handle) is semidet.
%!  trie_term(+Handle, -Key) is det.
%
%   As trie_insert/3. Handle stands for the entry, and gives a copy of its Key, until the entry is
%   changed or removed.
%
%       ?- trie_new(_T), trie_insert(_T, f(a), 1, _Handle), trie_term(_Handle, Key).
%          Key = f(a).
trie_insert(Trie, Key, Value, Handle) :-
    trie_insert(Trie, Key, Value), find(Trie, Key, some(_, Handle)).

trie_term(Handle, Key) :-
    must_be(nonvar, Handle),
    ( clause(entry(_, _, Stored, _), true, Handle) -> Key = Stored ; existence_error(trie_entry, Handle) ).

%!  current_trie(?Trie) is nondet.
%
%   Trie has been made, and not destroyed.
current_trie('$trie'(Number)) :- trie(Number).

%!  trie_property(?Trie, ?Property) is nondet.
%
%   Property is `value_count(Count)`, the number of Trie's entries.
%
%       ?- trie_new(_T), trie_insert(_T, a), trie_insert(_T, b), trie_property(_T, value_count(N)).
%          N = 2.
trie_property(Trie, value_count(Count)) :-
    ( var(Trie) -> current_trie(Trie) ; true ),
    aggregate_all(count, trie_gen(Trie, _), Count).
