% Sorting by an order other than the standard one.
:- module(sort, [locale_sort/2, predsort/3]).

:- meta_predicate predsort(3, +, -).

%!  predsort(:Compare, +List, -Sorted) is nondet.
%
%   Sorted is List in the order that call(Compare, Order, X, Y) gives as `<`, `=` or `>`. Of
%   elements that compare as `=`, only the first is kept.
%
%       ?- predsort([Order,X,Y]>>compare(Order, Y, X), [1,3,2,3], Sorted).
%          Sorted = [3,2,1].
predsort(Compare, List, Sorted) :-
    length(List, Count),
    (   Count =:= 0 -> Sorted = [] ; front_sorted(Count, Compare, List, _, Front), Sorted = Front ).

% A merge sort of the first Count elements.
front_sorted(Count, Compare, List, Rest, Sorted) :-
    (   Count =:= 1 -> List = [X|Rest], Sorted = [X]
    ;   Half is Count // 2,
        Others is Count - Half,
        front_sorted(Half, Compare, List, Middle, Xs),
        front_sorted(Others, Compare, Middle, Rest, Ys),
        merged(Xs, Ys, Compare, Sorted)
    ).

merged(Xs, Ys, Compare, Merged) :-
    (   Xs == [] -> Merged = Ys
    ;   Ys == [] -> Merged = Xs
    ;   Xs = [X|Xs1], Ys = [Y|Ys1],
        call(Compare, Order, X, Y),
        (   Order = (<) -> Merged = [X|Rest], merged(Xs1, Ys, Compare, Rest)
        ;   Order = (>) -> Merged = [Y|Rest], merged(Xs, Ys1, Compare, Rest)
        ;   Order = (=), merged(Xs, Ys1, Compare, Merged)
        )
    ).

%!  locale_sort(+Atoms, -Sorted) is det.
%
%   Sorted is Atoms in the order of their characters' code points, as in the C locale, which is
%   the only one that knave has. Duplicates are kept.
locale_sort(Atoms, Sorted) :-
    map_list_to_pairs(atom_codes, Atoms, Pairs),
    keysort(Pairs, SortedPairs),
    pairs_values(SortedPairs, Sorted).
