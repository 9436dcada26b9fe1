% Random choices that are the same in every Prolog.
%
% These grammar rules thread the state of a Lehmer generator, not a list.

integer(Low, High, Value, State0, State) :-
    State is State0 * 48271 mod 2147483647,
    Value is Low + (State >> 8) mod (High - Low + 1).

one_of(Items, Item) --> { length(Items, Count) }, integer(1, Count, N), { nth1(N, Items, Item) }.

several(Fewest, Most, Rule, Items) -->
    integer(Fewest, Most, Count),
    { length(Items, Count) },
    foldl(Rule, Items).
