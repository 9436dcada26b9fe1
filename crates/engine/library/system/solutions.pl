% Solutions in groups.
:- module('$solutions', [bagof/3, findnsols/4, findnsols/5, setof/3]).

:- meta_predicate bagof(?, ^, -), findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?),
                  setof(?, ^, -).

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
        (   '$share_witnesses'(Pairs)
        ->  groups(Pairs, Witness, Bag)
        ;   maplist(with_plain_key, Pairs, Keyed),
            '$share_witnesses'(Keyed),
            groups(Keyed, _, Group),
            pairs_keys_values(Group, Witnesses, Found),
            maplist(=(Witness), Witnesses),
            Bag = Found
        )
    ).

with_plain_key(Witness-Template, Key-(Witness-Template)) :- copy_term_nat(Witness, Key).

groups(Pairs, Witness, Bag) :-
    keysort(Pairs, [Key-First|Sorted]),
    group(Sorted, Key, First, Witness, Bag).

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

%!  findnsols(+Count, ?Template, :Goal, -List) is nondet.
%!  findnsols(+Count, ?Template, :Goal, -List, ?Tail) is nondet.
%
%   As findall/3 and findall/4, for the next Count answers of Goal on each backtrack. Count may be
%   `count(N)`, whose argument can be changed with nb_setarg/3 between lists.
%
%       ?- findnsols(2, X, between(1, 5, X), Xs).
%          Xs = [1,2] ; Xs = [3,4] ; Xs = [5].
findnsols(Count, Template, Goal, List) :- findnsols(Count, Template, Goal, List, []).

findnsols(Count, Template, Goal, List, Tail) :-
    ( nonvar(Count), Count = count(Size) -> Limit = Count ; Size = Count, Limit = count(Size) ),
    must_be(nonneg, Size),
    copy_term(Template-Goal, Item-Copy),
    Chunk = chunk(0, [], []),
    (   Size =:= 0
    ->  List = Tail
    ;   empty_chunk(Chunk),
        prolog_current_choice(Before),
        % As a condition, its constraints are settled where a verdict is to come.
        ( call(Copy) *-> true ),
        prolog_current_choice(After),
        add_to_chunk(Chunk, Item, Length),
        arg(1, Limit, Wanted),
        Length >= Wanted,
        ( Before == After -> ! ; true ),
        take_chunk(Chunk, List, Tail)
    ;   take_chunk(Chunk, List, Tail)
    ).

% A chunk is a length, a list that survives backtracking after a spare first cell, and its last cell.
empty_chunk(Chunk) :-
    nb_setarg(1, Chunk, 0),
    nb_setarg(2, Chunk, [spare]),
    arg(2, Chunk, First),
    nb_linkarg(3, Chunk, First).

add_to_chunk(Chunk, Item, Length) :-
    Chunk = chunk(Previous, _, Last),
    Length is Previous + 1,
    nb_setarg(1, Chunk, Length),
    nb_setarg(2, Last, [Item]),
    arg(2, Last, New),
    nb_linkarg(3, Chunk, New).

take_chunk(Chunk, List, Tail) :-
    arg(2, Chunk, [_|Items]),
    empty_chunk(Chunk),
    append(Items, Tail, List).
