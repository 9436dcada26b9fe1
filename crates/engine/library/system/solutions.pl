% Solutions in groups.
:- module('$solutions', [bagof/3, setof/3]).

:- meta_predicate bagof(?, ^, -), setof(?, ^, -).

%!  bagof(?Template, :Goal, -Bag) is nondet.
%
%   Bag lists Template for each answer of Goal, and is never empty. There is one bag for each value
%   of the variables of Goal that are in neither Template nor a `Variable^` before it.
%
%       ?- bagof(N, member(Key-N, [b-1, a-2, b-3]), Ns).
%          Key = a, Ns = [2] ; Key = b, Ns = [1, 3].
bagof(Template, Quantified, Bag) :-
    '$free_variables'(Template, Quantified, Goal, Witness),
    (   Witness == v
    ->  findall(Template, Goal, Found),
        Found \== [],
        Bag = Found
    ;   findall(Witness-Template, Goal, Pairs),
        '$share_witnesses'(Pairs),
        keysort(Pairs, [Key-First|Sorted]),
        group(Sorted, Key, First, Witness, Bag)
    ).

%!  setof(?Template, :Goal, -Set) is nondet.
%
%   As bagof/3, with each bag sorted and without duplicates.
%
%       ?- setof(Key, N^member(Key-N, [b-1, a-2, b-3]), Keys).
%          Keys = [a, b].
setof(Template, Goal, Set) :- bagof(Template, Goal, Bag), sort(Bag, Set).

group(Pairs, Key, First, Witness, Bag) :-
    same_key(Pairs, Key, Others, Rest),
    (   Rest == []
    ->  Witness = Key, Bag = [First|Others]
    ;   Witness = Key, Bag = [First|Others]
    ;   Rest = [NextKey-Next|More],
        group(More, NextKey, Next, Witness, Bag)
    ).

same_key([], _, [], []).
same_key([Pair|Pairs], Key, Values, Rest) :-
    Pair = Its-Value,
    (   Its == Key
    ->  Values = [Value|More], same_key(Pairs, Key, More, Rest)
    ;   Values = [], Rest = [Pair|Pairs]
    ).
