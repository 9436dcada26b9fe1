% Random numbers and choices. They all draw on the generator of the arithmetic functions
% random/1 and random_float/0, so set_random(seed(Seed)) makes them repeatable.
:- module(random,
          [ getrand/1, maybe/0, maybe/1, maybe/2, random/1, random/3, random_between/3,
            random_member/2, random_numlist/4, random_perm2/4, random_permutation/2,
            random_select/3, random_subseq/3, randseq/3, randset/3, setrand/1
          ]).

%!  random(-Float) is det.
%
%   Float lies strictly between 0 and 1.
random(Float) :- Float is random_float.

%!  random_between(+Low, +High, -Integer) is semidet.
%
%   Integer is from Low to High, both included. Fails when High is below Low.
%
%       ?- random_between(1, 6, Die), between(1, 6, Die).
%          true.
random_between(Low, High, Integer) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    Integer is Low + random(High - Low + 1).

%!  random(+Low, +High, -Number) is det.
%
%   Number is at least Low and less than High: an integer if both are, and a float otherwise.
random(Low, High, Number) :-
    must_be(number, Low),
    must_be(number, High),
    (   integer(Low), integer(High) -> Number is Low + random(High - Low)
    ;   Number is Low + (High - Low) * random_float
    ).

%!  getrand(-State) is det.
%!  setrand(+State) is det.
%
%   Saves and restores the state of the generator.
getrand(State) :- random_property(state(State)).
setrand(State) :- set_random(state(State)).

%!  maybe is semidet.
%!  maybe(+Probability) is semidet.
%!  maybe(+K, +N) is semidet.
%
%   Succeeds half of the time, with Probability, or K times in N.
maybe :- random(2) =:= 0.

maybe(Probability) :- must_be(between(0.0, 1.0), Probability), random_float < Probability.

maybe(K, N) :-
    must_be(nonneg, K),
    must_be(nonneg, N),
    (   K > N -> domain_error(not_less_than_zero, N-K) ; random(N) < K ).

%!  random_member(-Element, +List) is semidet.
%
%   Element is one of List. Fails for the empty list.
random_member(Element, List) :-
    must_be(list, List),
    length(List, Count),
    Count > 0,
    Index is random(Count),
    nth0(Index, List, Element).

%!  random_select(?Element, ?List, ?Others) is semidet.
%
%   Takes Element from a random place in List, or puts it at a random place in Others.
random_select(Element, List, Others) :-
    (   is_list(List) -> length(List, Count)
    ;   is_list(Others) -> length([Element|Others], Count)
    ;   neither_is_a_list(List, Others)
    ),
    Count > 0,
    Index is random(Count),
    nth0(Index, List, Element, Others).

neither_is_a_list(First, Second) :-
    must_be(list_or_partial_list, First),
    must_be(list, Second).

%!  random_permutation(?List, ?Permutation) is det.
%
%   Permutation is List in a random order. One of them must be a list.
%
%       ?- random_permutation([b,a,c], Shuffled), msort(Shuffled, Sorted).
%          Sorted = [a,b,c].
random_permutation(List, Permutation) :-
    (   is_list(List) -> shuffled(List, Permutation)
    ;   is_list(Permutation) -> shuffled(Permutation, List)
    ;   neither_is_a_list(List, Permutation)
    ).

shuffled(List, Shuffled) :-
    map_list_to_pairs(ticket, List, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shuffled).

ticket(_, Ticket) :- Ticket is random(1 << 56).

%!  random_perm2(?A, ?B, ?X, ?Y) is semidet.
%
%   X and Y are A and B in a random order.
random_perm2(A, B, X, Y) :- ( maybe -> X-Y = A-B ; X-Y = B-A ).

%!  random_subseq(?List, ?Chosen, ?Others) is semidet.
%
%   Deals each element of List to Chosen or Others, or shuffles those two together into List,
%   keeping the order of each.
random_subseq(List, Chosen, Others) :-
    (   is_list(List) -> partition(by_chance(0.5), List, Heads, Tails), Chosen-Others = Heads-Tails
    ;   must_be(list, Chosen),
        must_be(list, Others),
        length(Chosen, Left),
        length(Others, Right),
        riffled(Left, Right, Chosen, Others, List)
    ).

by_chance(Probability, _) :- maybe(Probability).

riffled(Left, Right, Xs, Ys, List) :-
    (   Left =:= 0 -> List = Ys
    ;   random(Left + Right) < Left
    ->  Xs = [X|Xs1], List = [X|Rest], Fewer is Left - 1, riffled(Fewer, Right, Xs1, Ys, Rest)
    ;   Ys = [Y|Ys1], List = [Y|Rest], Fewer is Right - 1, riffled(Left, Fewer, Xs, Ys1, Rest)
    ).

%!  random_numlist(+Probability, +Low, +High, -Integers) is det.
%
%   Integers has each integer from Low to High with Probability, in ascending order.
random_numlist(Probability, Low, High, Integers) :-
    findall(N, ( between(Low, High, N), maybe(Probability) ), Integers).

%!  randset(+K, +N, -Set) is semidet.
%!  randseq(+K, +N, -List) is semidet.
%
%   K different integers from 1 to N, in ascending or in random order. Fails when K exceeds N.
randset(K, N, Set) :-
    must_be(nonneg, K),
    must_be(integer, N),
    K =< N,
    First is N - K + 1,
    empty_assoc(Empty),
    sampled(First, N, Empty, Chosen),
    assoc_to_keys(Chosen, Set).

randseq(K, N, List) :- randset(K, N, Set), shuffled(Set, List).

% Floyd's sampling: K draws, however large N is.
sampled(Top, N, Chosen0, Chosen) :-
    (   Top > N -> Chosen = Chosen0
    ;   Drawn is 1 + random(Top),
        (   get_assoc(Drawn, Chosen0, _) -> New = Top ; New = Drawn ),
        put_assoc(New, Chosen0, chosen, Chosen1),
        Next is Top + 1,
        sampled(Next, N, Chosen1, Chosen)
    ).
