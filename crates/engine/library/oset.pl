% Older names for the operations of library(ordsets).
:- module(oset,
          [ oset_addel/3, oset_delel/3, oset_diff/3, oset_dint/2, oset_dunion/2, oset_int/3, oset_is/1,
            oset_power/2, oset_union/3
          ]).

%!  oset_is(@Term) is semidet.
%!  oset_addel(+Set0, +Element, -Set) is det.
%!  oset_delel(+Set0, +Element, -Set) is det.
%!  oset_union(+Xs, +Ys, -Union) is det.
%!  oset_int(+Xs, +Ys, -Common) is det.
%!  oset_diff(+Xs, +Ys, -OnlyXs) is det.
%!  oset_dunion(+Sets, -Union) is det.
%!  oset_dint(+Sets, -Common) is semidet.
%
%   The same as is_ordset/1, ord_add_element/3, ord_del_element/3, ord_union/3, ord_intersection/3,
%   ord_subtract/3, ord_union/2 and ord_intersection/2.
%
%       ?- oset_dint([[a,b,c],[b,c],[a,c]], Common).
%          Common = [c].
oset_is(Term) :- is_ordset(Term).
oset_addel(Set0, Element, Set) :- ord_add_element(Set0, Element, Set).
oset_delel(Set0, Element, Set) :- ord_del_element(Set0, Element, Set).
oset_union(Xs, Ys, Union) :- ord_union(Xs, Ys, Union).
oset_int(Xs, Ys, Common) :- ord_intersection(Xs, Ys, Common).
oset_diff(Xs, Ys, OnlyXs) :- ord_subtract(Xs, Ys, OnlyXs).
oset_dunion(Sets, Union) :- ord_union(Sets, Union).
oset_dint(Sets, Common) :- ord_intersection(Sets, Common).

%!  oset_power(+Set, -Subsets) is det.
%
%   Subsets is the ordered set of all the subsets of Set.
%
%       ?- oset_power([a,b], Subsets).
%          Subsets = [[],[a],[a,b],[b]].
oset_power(Set, [[]|Subsets]) :- must_be(list, Set), nonempty_subsets(Set, Subsets).

nonempty_subsets([], []).
nonempty_subsets([First|Rest], [[First]|Subsets]) :-
    nonempty_subsets(Rest, Others),
    each_with(Others, First, Subsets, Others).

each_with([], _, Tail, Tail).
each_with([Set|Sets], First, [[First|Set]|More], Tail) :- each_with(Sets, First, More, Tail).
