% Sets as lists in strictly ascending standard order, so that most operations are one merge.
:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_add_element/3, ord_del_element/3, ord_disjoint/2,
            ord_empty/1, ord_intersect/2, ord_intersect/3, ord_intersection/2,
            ord_intersection/3, ord_intersection/4, ord_memberchk/2, ord_selectchk/3,
            ord_seteq/2, ord_subset/2, ord_subtract/3, ord_symdiff/3, ord_union/2, ord_union/3,
            ord_union/4
          ]).

%!  is_ordset(@Term) is semidet.
%
%   Term is a complete list in strictly ascending standard order.
is_ordset(Term) :- is_list(Term), ( Term = [X|Xs] -> ascending(Xs, X) ; true ).

ascending([], _).
ascending([X|Xs], Previous) :- Previous @< X, ascending(Xs, X).

%!  list_to_ord_set(+List, -Set) is det.
%
%   Set has the elements of List.
list_to_ord_set(List, Set) :- sort(List, Set).

%!  ord_empty(?Set) is semidet.
%
%   Set has no elements.
ord_empty([]).

%!  ord_seteq(+Xs, +Ys) is semidet.
%
%   The two sets are identical.
ord_seteq(Xs, Ys) :- Xs == Ys.

%!  ord_memberchk(@Element, +Set) is semidet.
%
%   Element is identical to a member of Set.
ord_memberchk(Element, [X|Xs]) :- ( Element @> X -> ord_memberchk(Element, Xs) ; Element == X ).

%!  ord_add_element(+Set0, +Element, -Set) is det.
%!  ord_del_element(+Set0, +Element, -Set) is det.
%
%   Set is Set0 with Element, or without it.
%
%       ?- ord_add_element([a,c], b, Set).
%          Set = [a,b,c].
ord_add_element([], Element, [Element]).
ord_add_element([X|Xs], Element, Set) :-
    (   X @< Element -> Set = [X|Rest], ord_add_element(Xs, Element, Rest)
    ;   X == Element -> Set = [X|Xs]
    ;   Set = [Element,X|Xs]
    ).

ord_del_element([], _, []).
ord_del_element([X|Xs], Element, Set) :-
    (   X @< Element -> Set = [X|Rest], ord_del_element(Xs, Element, Rest)
    ;   X == Element -> Set = Xs
    ;   Set = [X|Xs]
    ).

%!  ord_selectchk(+Element, ?Set, ?Others) is semidet.
%
%   Element is in Set, and Others are its other members. One of the two sets must be known.
ord_selectchk(Element, Set, Others) :-
    (   is_list(Set) -> without(Set, Element, Others)
    ;   \+ ord_memberchk(Element, Others), once(ord_add_element(Others, Element, Set))
    ).

% Element may have variables, and takes the first member that does not come before it.
without([Member|Members], Element, Others) :-
    (   Member @< Element -> Others = [Member|Rest], without(Members, Element, Rest)
    ;   Element = Member, Others = Members, \+ ( Members = [Next|_], Next @=< Member )
    ).

%!  ord_subset(+Xs, +Ys) is semidet.
%
%   Each member of Xs is in Ys.
ord_subset([], _).
ord_subset([X|Xs], [Y|Ys]) :- ( X @> Y -> ord_subset([X|Xs], Ys) ; X == Y, ord_subset(Xs, Ys) ).

%!  ord_intersect(+Xs, +Ys) is semidet.
%!  ord_disjoint(+Xs, +Ys) is semidet.
%
%   The sets have a member in common, or have none.
ord_intersect([X|Xs], [Y|Ys]) :-
    (   X @< Y -> ord_intersect(Xs, [Y|Ys]) ; X == Y -> true ; ord_intersect([X|Xs], Ys) ).

ord_disjoint(Xs, Ys) :- \+ ord_intersect(Xs, Ys).

%!  ord_intersection(+Xs, +Ys, -Common) is det.
%!  ord_intersect(+Xs, +Ys, -Common) is det.
%!  ord_intersection(+Xs, +Ys, -Common, -OnlyYs) is det.
%!  ord_intersection(+Sets, -Common) is semidet.
%
%   Common are the members of both sets, or of all of one or more Sets. OnlyYs is the rest of Ys.
%
%       ?- ord_intersection([a,b,c], [b,c,d], Common).
%          Common = [b,c].
ord_intersection([], _, []).
ord_intersection([X|Xs], Ys, Common) :- common(Ys, X, Xs, Common).

% In each merge, the set that has just moved on comes first, and the other's head is at hand.
common([], _, _, []).
common([Y|Ys], X, Xs, Common) :-
    compare(Order, X, Y),
    (   Order == (<) -> common(Xs, Y, Ys, Common)
    ;   Order == (>) -> common(Ys, X, Xs, Common)
    ;   Common = [X|Rest], ord_intersection(Xs, Ys, Rest)
    ).

ord_intersect(Xs, Ys, Common) :- ord_intersection(Xs, Ys, Common).

ord_intersection(Xs, Ys, Common, OnlyYs) :-
    ord_intersection(Xs, Ys, Common),
    ord_subtract(Ys, Xs, OnlyYs).

ord_intersection([Set|Sets], Common) :- foldl(ord_intersection, Sets, Set, Common).

%!  ord_union(+Xs, +Ys, -Union) is det.
%!  ord_union(+Xs, +Ys, -Union, -OnlyYs) is det.
%!  ord_union(+Sets, -Union) is det.
%
%   Union has the members of either set, or of any of Sets. OnlyYs are those that Xs lacks.
%
%       ?- ord_union([a,c], [b,c], Union).
%          Union = [a,b,c].
ord_union([], Ys, Ys).
ord_union([X|Xs], Ys, Union) :- either(Ys, X, Xs, Union).

either([], X, Xs, [X|Xs]).
either([Y|Ys], X, Xs, Union) :-
    compare(Order, X, Y),
    (   Order == (<) -> Union = [X|Rest], either(Xs, Y, Ys, Rest)
    ;   Order == (>) -> Union = [Y|Rest], either(Ys, X, Xs, Rest)
    ;   Union = [X|Rest], ord_union(Xs, Ys, Rest)
    ).

ord_union(Xs, Ys, Union, OnlyYs) :- ord_union(Xs, Ys, Union), ord_subtract(Ys, Xs, OnlyYs).

ord_union(Sets, Union) :- append(Sets, Members), sort(Members, Union).

%!  ord_subtract(+Xs, +Ys, -OnlyXs) is det.
%
%   OnlyXs are the members of Xs that are not in Ys.
%
%       ?- ord_subtract([a,b,c], [b,d], Set).
%          Set = [a,c].
ord_subtract([], _, []).
ord_subtract([X|Xs], Ys, OnlyXs) :- lacking(Ys, X, Xs, OnlyXs).

lacking([], X, Xs, [X|Xs]).
lacking([Y|Ys], X, Xs, OnlyXs) :-
    compare(Order, X, Y),
    (   Order == (<) -> OnlyXs = [X|Rest], ord_subtract(Xs, [Y|Ys], Rest)
    ;   Order == (>) -> lacking(Ys, X, Xs, OnlyXs)
    ;   ord_subtract(Xs, Ys, OnlyXs)
    ).

%!  ord_symdiff(+Xs, +Ys, -Difference) is det.
%
%   Difference has the members of exactly one of the sets.
ord_symdiff(Xs, Ys, Difference) :-
    ord_subtract(Xs, Ys, OnlyXs),
    ord_subtract(Ys, Xs, OnlyYs),
    ord_union(OnlyXs, OnlyYs, Difference).
