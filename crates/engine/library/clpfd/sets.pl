% FD sets: domains as values, which a program can take apart and combine.

%!  is_fdset(@Term) is semidet.
%!  range_to_fdset(+Domain, -Set) is det.
%!  fdset_to_range(+Set, -Domain) is det.
%!  list_to_fdset(+Integers, -Set) is det.
%!  fdset_to_list(+Set, -Integers) is semidet.
%
%   An FD set is a domain in a form of the library's own. These convert it to and from the
%   syntax of in/2 and, if it is finite, an ascending list.
%
%       ?- list_to_fdset([5,1,2], Set), fdset_to_range(Set, Domain).
%          Domain = 1..2 \/ 5.
is_fdset(Term) :- '$fd_set_parts'(Term, _, _, _).
range_to_fdset(Domain, Set) :- '$fd_range_set'(Domain, Set).
fdset_to_range(Set, Domain) :- '$fd_set_parts'(Set, Domain, _, _).
list_to_fdset(Integers, Set) :-
    must_be(list(integer), Integers),
    foldl(widened, Integers, 1..0, Domain),
    range_to_fdset(Domain, Set).
fdset_to_list(Set, Integers) :-
    fdset_size(Set, Size),
    Size \== sup,
    findall(N, fdset_member(N, Set), Integers).

widened(Part, Domain, Domain \/ Part).

%!  empty_fdset(?Set) is semidet.
%!  empty_interval(+Min, +Max) is semidet.
%!  fdset_singleton(?Set, ?Integer) is semidet.
%!  fdset_interval(?Set, ?Min, ?Max) is semidet.
%!  fdset_parts(?Set, ?Min, ?Max, ?Rest) is semidet.
%
%   Set is empty; Min..Max is empty; Set is just Integer; Set is just Min..Max, and not empty; or
%   Set's lowest range is Min..Max and its other values are the set Rest.
%
%       ?- range_to_fdset(1..3 \/ 7, Set), fdset_parts(Set, Min, Max, Rest),
%          fdset_singleton(Rest, N).
%          Min = 1, Max = 3, N = 7.
empty_fdset(empty).
empty_interval(Min, Max) :-
    ( ( Min == sup ; Max == inf ) -> true ; range_to_fdset(Min..Max, empty) ).
fdset_singleton(Set, Integer) :-
    ( nonvar(Set) -> true ; integer(Integer) ),
    fdset_interval(Set, Integer, Integer).
fdset_interval(Set, Min, Max) :- fdset_parts(Set, Min, Max, empty).
fdset_parts(Set, Min, Max, Rest) :-
    (   var(Set)
    ->  \+ empty_interval(Min, Max),
        fdset_to_range(Rest, Others),
        range_to_fdset(Min..Max \/ Others, Set)
    ;   true
    ),
    '$fd_set_parts'(Set, Domain, [Min-Max|_], _),
    range_to_fdset(\ (\ Domain \/ Min..Max), Remaining),
    ( var(Rest) -> Rest = Remaining ; fdset_eq(Rest, Remaining) ).

%!  fdset_min(+Set, -Min) is semidet.
%!  fdset_max(+Set, -Max) is semidet.
%!  fdset_size(+Set, -Size) is det.
%!  fdset_member(?Integer, +Set) is nondet.
%
%   The least and greatest value of Set, their number, and each of them.
%
%       ?- range_to_fdset(2..sup, Set), fdset_min(Set, Min), fdset_size(Set, Size).
%          Min = 2, Size = sup.
fdset_min(Set, Min) :- '$fd_set_parts'(Set, _, [Min-_|_], _).
fdset_max(Set, Max) :- '$fd_set_parts'(Set, _, Intervals, _), last(Intervals, _-Max).
fdset_size(Set, Size) :- '$fd_set_parts'(Set, _, _, Size).
fdset_member(Integer, Set) :- Integer in_set Set, indomain(Integer).

%!  fdset_add_element(+Set0, +Integer, -Set) is det.
%!  fdset_del_element(+Set0, +Integer, -Set) is det.
%!  fdset_complement(+Set0, -Set) is det.
%!  fdset_union(+Sets, -Set) is det.
%!  fdset_union(+Set1, +Set2, -Set) is det.
%!  fdset_intersection(+Set1, +Set2, -Set) is det.
%!  fdset_subtract(+Set1, +Set2, -Set) is det.
%
%   Set is the result of the set operation.
%
%       ?- range_to_fdset(1..9, A), range_to_fdset(3..7, B), fdset_subtract(A, B, C),
%          fdset_to_list(C, L).
%          L = [1,2,8,9].
fdset_add_element(Set0, Integer, Set) :- fdset_singleton(One, Integer), fdset_union(Set0, One, Set).
fdset_del_element(Set0, Integer, Set) :-
    fdset_singleton(One, Integer),
    fdset_subtract(Set0, One, Set).
fdset_complement(Set0, Set) :- fdset_to_range(Set0, Domain), range_to_fdset(\ Domain, Set).
fdset_union(Sets, Set) :-
    maplist(fdset_to_range, Sets, Parts),
    foldl(widened, Parts, 1..0, Domain),
    range_to_fdset(Domain, Set).
fdset_union(Set1, Set2, Set) :- fdset_union([Set1, Set2], Set).
fdset_intersection(Set1, Set2, Set) :-
    fdset_complement(Set2, Outside),
    fdset_subtract(Set1, Outside, Set).
fdset_subtract(Set1, Set2, Set) :-
    fdset_to_range(Set1, A),
    fdset_to_range(Set2, B),
    range_to_fdset(\ (\ A \/ B), Set).

%!  fdset_disjoint(+Set1, +Set2) is semidet.
%!  fdset_intersect(+Set1, +Set2) is semidet.
%!  fdset_subset(+Set1, +Set2) is semidet.
%!  fdset_eq(+Set1, +Set2) is semidet.
%
%   The sets share no value; share some value; Set2 has all of Set1; or they are the same.
%
%       ?- range_to_fdset(2..3, A), range_to_fdset(1..9, B), fdset_subset(A, B).
%          true.
fdset_disjoint(Set1, Set2) :- fdset_intersection(Set1, Set2, empty).
fdset_intersect(Set1, Set2) :- fdset_intersection(Set1, Set2, Set), Set \== empty.
fdset_subset(Set1, Set2) :- fdset_subtract(Set1, Set2, empty).
fdset_eq(Set1, Set2) :- fdset_to_range(Set1, Domain), fdset_to_range(Set2, Domain).
