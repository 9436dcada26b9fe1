% Relations over lists. Many helpers keep the current element apart from the rest of the list,
% so that indexing on the rest sees the end coming and the last answer leaves no choice point.
:- module(lists,
          [ append/2, append/3, clumped/2, delete/3, flatten/2, intersection/3, is_set/1,
            last/2, list_to_set/2, max_list/2, max_member/2, max_member/3, member/2,
            min_list/2, min_member/2, min_member/3, nextto/3, nth0/3, nth0/4, nth1/3, nth1/4,
            numlist/3, permutation/2, prefix/2, proper_length/2, reverse/2, same_length/2,
            select/3, select/4, selectchk/3, selectchk/4, subset/2, subtract/3, sum_list/2,
            union/3
          ]).

:- meta_predicate max_member(2, -, +), min_member(2, -, +).

%!  member(?Element, ?List) is nondet.
%
%   Element occurs in List.
%
%       ?- member(X, [knight,knave]).
%          X = knight
%       ;  X = knave.
member(Element, [First|Rest]) :- first_or_later(Rest, First, Element).

first_or_later(_, Element, Element).
first_or_later([Next|Rest], _, Element) :- first_or_later(Rest, Next, Element).

%!  append(?Front, ?Back, ?List) is nondet.
%
%   List is Front followed by Back.
%
%       ?- append(Front, [c], [a,b,c]).
%          Front = [a,b].
append([], Back, Back).
append([X|Front], Back, [X|List]) :- append(Front, Back, List).

%!  append(+Lists, ?List) is nondet.
%
%   List is all of Lists, one after another.
%
%       ?- append([[a],[],[b,c]], List).
%          List = [a,b,c].
append(Lists, List) :-
    must_be(list, Lists),
    joined(Lists, List).

joined([], []).
joined([Front|Lists], List) :- append(Front, Back, List), joined(Lists, Back).

%!  prefix(?Front, ?List) is nondet.
%
%   List begins with Front.
prefix(Front, List) :- append(Front, _, List).

%!  select(?Element, ?List, ?Others) is nondet.
%
%   Others is List without one occurrence of Element.
%
%       ?- select(X, [a,b], Others).
%          X = a, Others = [b]
%       ;  X = b, Others = [a].
select(Element, [First|Rest], Others) :- taken(Rest, First, Element, Others).

taken(Rest, Element, Element, Rest).
taken([Next|Rest], Kept, Element, [Kept|Others]) :- taken(Rest, Next, Element, Others).

%!  select(?Old, ?Olds, ?New, ?News) is nondet.
%
%   News is Olds with New in the place of one occurrence of Old.
%
%       ?- select(b, [a,b,c], x, List).
%          List = [a,x,c].
select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [Kept|Olds], New, [Kept|News]) :- select(Old, Olds, New, News).

%!  selectchk(?Element, ?List, ?Others) is semidet.
%!  selectchk(?Old, ?Olds, ?New, ?News) is semidet.
%
%   The first answer of select/3 or select/4.
selectchk(Element, List, Others) :- select(Element, List, Found), !, Others = Found.

selectchk(Old, Olds, New, News) :- select(Old, Olds, New, News), !.

%!  nextto(?Left, ?Right, ?List) is nondet.
%
%   Right comes directly after Left in List.
%
%       ?- nextto(b, X, [a,b,c]).
%          X = c.
nextto(Left, Right, [Left,Right|_]).
nextto(Left, Right, [_|Rest]) :- nextto(Left, Right, Rest).

%!  delete(+List, @Pattern, -Others) is det.
%
%   Others are the elements of List that do not unify with Pattern. Nothing is bound.
%
%       ?- delete([f(1),a,f(2)], f(_), Others).
%          Others = [a].
delete([], _, []).
delete([X|Xs], Pattern, Others) :-
    (   X \= Pattern -> Others = [X|Rest] ; Others = Rest ),
    delete(Xs, Pattern, Rest).

%!  nth0(?Index, ?List, ?Element) is nondet.
%!  nth1(?Index, ?List, ?Element) is nondet.
%
%   Element stands at Index in List, counting from 0 or from 1.
%
%       ?- nth1(2, [a,b,c], X).
%          X = b.
%       ?- nth0(Index, [a,b,a], a).
%          Index = 0
%       ;  Index = 2.
nth0(Index, List, Element) :-
    (   integer(Index) -> Index >= 0, element_after(Index, List, Element)
    ;   any_position(Index, 0, List, Element)
    ).

nth1(Index, List, Element) :-
    (   integer(Index) -> Index >= 1, Skip is Index - 1, element_after(Skip, List, Element)
    ;   any_position(Index, 1, List, Element)
    ).

% Four cells a step, because puzzle programs use lists as arrays.
element_after(Skip, [First|Rest], Element) :-
    (   Skip >= 4
    ->  Rest = [_,_,_|Later], Left is Skip - 4, element_after(Left, Later, Element)
    ;   Skip =:= 0 -> Element = First
    ;   Skip =:= 1 -> Rest = [Element|_]
    ;   Skip =:= 2 -> Rest = [_,Element|_]
    ;   Rest = [_,_,Element|_]
    ).

any_position(Index, Base, List, Element) :-
    (   var(Index) -> List = [First|Rest], position(Rest, First, Element, Base, Index)
    ;   type_error(integer, Index)
    ).

position(_, Element, Element, Index, Index).
position([Next|Rest], _, Element, Here, Index) :-
    There is Here + 1,
    position(Rest, Next, Element, There, Index).

%!  nth0(?Index, ?List, ?Element, ?Others) is nondet.
%!  nth1(?Index, ?List, ?Element, ?Others) is nondet.
%
%   Element stands at Index in List, and Others is List without it.
%
%       ?- nth1(2, List, x, [a,b]).
%          List = [a,x,b].
nth0(Index, List, Element, Others) :-
    (   var(Index) -> taken_at(List, Element, Others, 0, Index)
    ;   must_be(nonneg, Index), taken_after(Index, List, Element, Others)
    ).

nth1(Index, List, Element, Others) :-
    (   var(Index) -> taken_at(List, Element, Others, 1, Index)
    ;   must_be(positive_integer, Index),
        Skip is Index - 1,
        taken_after(Skip, List, Element, Others)
    ).

taken_at([Element|Rest], Element, Rest, Index, Index).
taken_at([Kept|Rest], Element, [Kept|Others], Here, Index) :-
    There is Here + 1,
    taken_at(Rest, Element, Others, There, Index).

taken_after(Skip, [First|Rest], Element, Others) :-
    (   Skip =:= 0 -> Element = First, Others = Rest
    ;   Others = [First|Later], Left is Skip - 1, taken_after(Left, Rest, Element, Later)
    ).

%!  last(?List, ?Last) is nondet.
%
%   List ends with the element Last.
last([First|Rest], Last) :- final(Rest, First, Last).

final([], Last, Last).
final([Next|Rest], _, Last) :- final(Rest, Next, Last).

%!  proper_length(@List, -Length) is semidet.
%
%   List is a complete list of Length elements.
proper_length(List, Length) :- is_list(List), length(List, Count), Length = Count.

%!  same_length(?Xs, ?Ys) is nondet.
%
%   The lists Xs and Ys are equally long.
same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).

%!  reverse(?List, ?Reversed) is nondet.
%
%   Reversed has the elements of List in the opposite order. Either may be the known one.
%
%       ?- reverse(List, [a,b,c]).
%          List = [c,b,a].
reverse(List, Reversed) :-
    (   var(Reversed) -> true ; same_length(List, Reversed) ),
    stacked(List, [], Reversed).

stacked([], Stack, Stack).
stacked([X|Xs], Stack, Reversed) :- stacked(Xs, [X|Stack], Reversed).

%!  permutation(?List, ?Permutation) is nondet.
%
%   Permutation has the elements of List in some order.
%
%       ?- permutation([a,b], P).
%          P = [a,b]
%       ;  P = [b,a].
permutation(List, Permutation) :-
    must_be(list_or_partial_list, List),
    must_be(list_or_partial_list, Permutation),
    same_length(List, Permutation),
    arrangement(Permutation, List).

arrangement([], []).
arrangement([X|Xs], [First|Rest]) :- taken(Rest, First, X, Others), arrangement(Xs, Others).

%!  flatten(+Nested, -Leaves) is det.
%
%   Leaves are the parts of Nested, at any depth, that are not lists.
%
%       ?- flatten([a,[[b],[]],c], Leaves).
%          Leaves = [a,b,c].
flatten(Nested, Leaves) :- leaves(Nested, Found, []), Leaves = Found.

leaves(Term, Leaves, Tail) :-
    (   var(Term) -> Leaves = [Term|Tail]
    ;   Term = [First|Rest] -> leaves(First, Leaves, Middle), leaves(Rest, Middle, Tail)
    ;   Term == [] -> Leaves = Tail
    ;   Leaves = [Term|Tail]
    ).

%!  clumped(+Items, -Runs) is det.
%
%   Runs has an Item-Count pair for each run of identical neighbours in Items.
%
%       ?- clumped([a,a,b,a], Runs).
%          Runs = [a-2,b-1,a-1].
clumped([], []).
clumped([Item|Items], Runs) :- runs(Items, Item, 1, Runs).

runs([], Item, Count, [Item-Count]).
runs([Next|Items], Item, Count, Runs) :-
    (   Next == Item -> More is Count + 1, runs(Items, Item, More, Runs)
    ;   Runs = [Item-Count|Rest], runs(Items, Next, 1, Rest)
    ).

%!  sum_list(+Numbers, -Sum) is det.
%
%   Sum is the total of Numbers.
%
%       ?- sum_list([1,2,3], Sum).
%          Sum = 6.
sum_list(Numbers, Sum) :- sum_list(Numbers, 0, Sum).

sum_list([], Total, Sum) => Sum = Total.
sum_list([N|Ns], Total0, Sum) => Total is Total0 + N, sum_list(Ns, Total, Sum).

%!  max_list(+Numbers, -Largest) is semidet.
%!  min_list(+Numbers, -Smallest) is semidet.
%
%   The largest or smallest of Numbers. Fails for the empty list.
%
%       ?- max_list([1,3,2], Largest).
%          Largest = 3.
max_list([], _) => fail.
max_list([N|Ns], Largest) => max_list(Ns, N, Largest).

max_list([], Best, Largest) => Largest = Best.
max_list([N|Ns], Best0, Largest) => Best is max(Best0, N), max_list(Ns, Best, Largest).

min_list([], _) => fail.
min_list([N|Ns], Smallest) => min_list(Ns, N, Smallest).

min_list([], Best, Smallest) => Smallest = Best.
min_list([N|Ns], Best0, Smallest) => Best is min(Best0, N), min_list(Ns, Best, Smallest).

%!  max_member(-Largest, +List) is semidet.
%!  max_member(:AtMost, -Largest, +List) is semidet.
%!  min_member(-Smallest, +List) is semidet.
%!  min_member(:AtMost, -Smallest, +List) is semidet.
%
%   The first largest or smallest element of List, by AtMost or else by the standard order.
%
%       ?- min_member(X, [b,a,c]).
%          X = a.
max_member(_, []) => fail.
max_member(Largest, [X|Xs]) => largest(Xs, @=<, X, Largest).

max_member(_, _, []) => fail.
max_member(AtMost, Largest, [X|Xs]) => largest(Xs, AtMost, X, Largest).

largest([], _, Best, Largest) => Largest = Best.
largest([X|Xs], AtMost, Best0, Largest) =>
    (   call(AtMost, X, Best0) -> Best = Best0 ; Best = X ),
    largest(Xs, AtMost, Best, Largest).

min_member(_, []) => fail.
min_member(Smallest, [X|Xs]) => smallest(Xs, @=<, X, Smallest).

min_member(_, _, []) => fail.
min_member(AtMost, Smallest, [X|Xs]) => smallest(Xs, AtMost, X, Smallest).

smallest([], _, Best, Smallest) => Smallest = Best.
smallest([X|Xs], AtMost, Best0, Smallest) =>
    (   call(AtMost, Best0, X) -> Best = Best0 ; Best = X ),
    smallest(Xs, AtMost, Best, Smallest).

%!  numlist(+Low, +High, -Integers) is semidet.
%
%   Integers run from Low up to High. Fails when High is below Low.
%
%       ?- numlist(1, 4, Integers).
%          Integers = [1,2,3,4].
numlist(Low, High, Integers) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    counted(Low, High, Integers).

counted(N, High, [N|Ns]) :-
    (   N < High -> Next is N + 1, counted(Next, High, Ns) ; Ns = [] ).

%!  is_set(@List) is semidet.
%
%   List is a complete list with no two identical elements.
is_set(List) :- is_list(List), sort(List, Distinct), same_length(List, Distinct).

%!  list_to_set(+List, -Set) is det.
%
%   Set keeps the first of each group of identical elements of List, in order.
%
%       ?- list_to_set([b,a,b,c,a], Set).
%          Set = [b,a,c].
list_to_set(List, Set) :-
    must_be(list, List),
    flagged(List, Flagged),
    sort(1, @<, Flagged, Firsts),
    raise_flags(Firsts),
    raised(Flagged, Set).

flagged([], []).
flagged([X|Xs], [X-_|Flagged]) :- flagged(Xs, Flagged).

raise_flags([]).
raise_flags([_-first|Flagged]) :- raise_flags(Flagged).

raised([], []).
raised([X-Flag|Flagged], Set) :-
    (   var(Flag) -> Set = Rest ; Set = [X|Rest] ),
    raised(Flagged, Rest).

%!  intersection(+Xs, +Ys, -Common) is det.
%
%   Common are those of Xs that unify with one of Ys.
intersection([], _, Common) => Common = [].
intersection([X|Xs], Ys, Common) =>
    (   memberchk(X, Ys) -> Common = [X|Rest] ; Common = Rest ),
    intersection(Xs, Ys, Rest).

%!  union(+Xs, +Ys, -All) is det.
%
%   All is those of Xs that unify with none of Ys, followed by Ys.
union([], Ys, All) => All = Ys.
union([X|Xs], Ys, All) =>
    (   memberchk(X, Ys) -> All = Rest ; All = [X|Rest] ),
    union(Xs, Ys, Rest).

%!  subtract(+Xs, +Ys, -Others) is det.
%
%   Others are those of Xs that unify with none of Ys.
%
%       ?- subtract([a,b,c], [b], Others).
%          Others = [a,c].
subtract([], _, Others) => Others = [].
subtract([X|Xs], Ys, Others) =>
    (   memberchk(X, Ys) -> Others = Rest ; Others = [X|Rest] ),
    subtract(Xs, Ys, Rest).

%!  subset(+Xs, +Ys) is semidet.
%
%   Each of Xs unifies with one of Ys.
subset([], _) => true.
subset([X|Xs], Ys) => memberchk(X, Ys), subset(Xs, Ys).
