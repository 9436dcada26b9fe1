% Lists of Key-Value pairs.
:- module(pairs,
          [ group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys/2, pairs_keys_values/3,
            pairs_values/2, transpose_pairs/2
          ]).

:- meta_predicate map_list_to_pairs(2, +, -).

%!  pairs_keys_values(?Pairs, ?Keys, ?Values) is det.
%
%   Pairs joins each of Keys to the value at the same position. One of the lists must be known.
%
%       ?- pairs_keys_values(Pairs, [a,b], [1,2]).
%          Pairs = [a-1,b-2].
pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

%!  pairs_keys(?Pairs, ?Keys) is det.
%
%   Keys are the left sides of Pairs.
pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :- pairs_keys(Pairs, Keys).

%!  pairs_values(?Pairs, ?Values) is det.
%
%   Values are the right sides of Pairs.
pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :- pairs_values(Pairs, Values).

%!  group_pairs_by_key(+Pairs, -Groups) is det.
%
%   Groups has a Key-Values pair for each run of neighbours with identical keys.
%
%       ?- group_pairs_by_key([a-1,a-2,b-3], Groups).
%          Groups = [a-[1,2],b-[3]].
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    groups(Pairs, Key, Values, Groups).

groups([], _, [], []).
groups([Key-Value|Pairs], Current, Values, Groups) :-
    (   Key == Current -> Values = [Value|More], groups(Pairs, Current, More, Groups)
    ;   Values = [], Groups = [Key-[Value|More]|Later], groups(Pairs, Key, More, Later)
    ).

%!  transpose_pairs(+Pairs, -Transposed) is det.
%
%   Transposed has each pair the other way round, sorted by its new key.
%
%       ?- transpose_pairs([a-2,b-1], Transposed).
%          Transposed = [1-b,2-a].
transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values),
    pairs_keys_values(Swapped, Values, Keys),
    keysort(Swapped, Transposed).

%!  map_list_to_pairs(:KeyOf, +Values, -Pairs) is nondet.
%
%   Pairs gives each of Values the key that call(KeyOf, Value, Key) finds.
%
%       ?- map_list_to_pairs(atom_length, [knight,knave], Pairs).
%          Pairs = [6-knight,5-knave].
map_list_to_pairs(KeyOf, Values, Pairs) :- keyed(Values, KeyOf, Pairs).

keyed([], _, []).
keyed([Value|Values], KeyOf, [Key-Value|Pairs]) :-
    call(KeyOf, Value, Key),
    keyed(Values, KeyOf, Pairs).
