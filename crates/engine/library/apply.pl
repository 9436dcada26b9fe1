% A goal applied to the elements of lists. Each helper takes a list first, for indexing.
:- module(apply,
          [ convlist/3, exclude/3, foldl/4, foldl/5, foldl/6, foldl/7, include/3,
            maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, maplist/7,
            partition/4, partition/5, scanl/4, scanl/5, scanl/6, scanl/7
          ]).

:- meta_predicate
    maplist(1, ?), maplist(2, ?, ?), maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?),
    maplist(5, ?, ?, ?, ?, ?), maplist(6, ?, ?, ?, ?, ?, ?),
    include(1, +, -), exclude(1, +, -), partition(1, +, -, -), partition(2, +, -, -, -),
    convlist(2, +, -),
    foldl(3, +, +, -), foldl(4, +, +, +, -), foldl(5, +, +, +, +, -), foldl(6, +, +, +, +, +, -),
    scanl(3, +, +, -), scanl(4, +, +, +, -), scanl(5, +, +, +, +, -), scanl(6, +, +, +, +, +, -).

%!  maplist(:Goal, ?As) is nondet.
%!  maplist(:Goal, ?As, ?Bs) is nondet.
%!  maplist(:Goal, ?As, ?Bs, ?Cs) is nondet.
%!  maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds) is nondet.
%!  maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Es) is nondet.
%!  maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Es, ?Fs) is nondet.
%
%   The lists are equally long, and Goal holds for their elements at each position.
%
%       ?- maplist(succ, [1,2,3], Ns).
%          Ns = [2,3,4].
maplist(Goal, As) :- each(As, Goal).
maplist(Goal, As, Bs) :- each(As, Bs, Goal).
maplist(Goal, As, Bs, Cs) :- each(As, Bs, Cs, Goal).
maplist(Goal, As, Bs, Cs, Ds) :- each(As, Bs, Cs, Ds, Goal).
% SWI-Prolog lacks these two, but expands them in any program that loads library(clpfd).
maplist(Goal, As, Bs, Cs, Ds, Es) :- each(As, Bs, Cs, Ds, Es, Goal).
maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :- each(As, Bs, Cs, Ds, Es, Fs, Goal).

each([], _).
each([A|As], Goal) :- call(Goal, A), each(As, Goal).

each([], [], _).
each([A|As], [B|Bs], Goal) :- call(Goal, A, B), each(As, Bs, Goal).

each([], [], [], _).
each([A|As], [B|Bs], [C|Cs], Goal) :- call(Goal, A, B, C), each(As, Bs, Cs, Goal).

each([], [], [], [], _).
each([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :- call(Goal, A, B, C, D), each(As, Bs, Cs, Ds, Goal).

each([], [], [], [], [], _).
each([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :-
    call(Goal, A, B, C, D, E),
    each(As, Bs, Cs, Ds, Es, Goal).

each([], [], [], [], [], [], _).
each([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F),
    each(As, Bs, Cs, Ds, Es, Fs, Goal).

%!  include(:Test, +List, -Passing) is det.
%!  exclude(:Test, +List, -Failing) is det.
%!  partition(:Test, +List, -Passing, -Failing) is det.
%
%   The elements of List for which Test succeeds, and those for which it fails.
%
%       ?- partition(integer, [1,a,2], Passing, Failing).
%          Passing = [1,2], Failing = [a].
include(Test, List, Passing) :- passing(List, Test, Passing).
exclude(Test, List, Failing) :- failing(List, Test, Failing).
partition(Test, List, Passing, Failing) :- split(List, Test, Passing, Failing).

passing([], _, []).
passing([X|Xs], Test, Passing) :-
    (   call(Test, X) -> Passing = [X|Rest] ; Passing = Rest ),
    passing(Xs, Test, Rest).

failing([], _, []).
failing([X|Xs], Test, Failing) :-
    (   call(Test, X) -> Failing = Rest ; Failing = [X|Rest] ),
    failing(Xs, Test, Rest).

split([], _, [], []).
split([X|Xs], Test, Passing, Failing) :-
    (   call(Test, X) -> Passing = [X|Rest], split(Xs, Test, Rest, Failing)
    ;   Failing = [X|Rest], split(Xs, Test, Passing, Rest)
    ).

%!  partition(:Compare, +List, -Less, -Equal, -Greater) is semidet.
%
%   Divides List by the order, `<`, `=` or `>`, that call(Compare, Element, Order) gives.
partition(Compare, List, Less, Equal, Greater) :- split(List, Compare, Less, Equal, Greater).

split([], _, [], [], []).
split([X|Xs], Compare, Less, Equal, Greater) :-
    call(Compare, X, Order),
    (   Order = (<) -> Less = [X|Rest], split(Xs, Compare, Rest, Equal, Greater)
    ;   Order = (=) -> Equal = [X|Rest], split(Xs, Compare, Less, Rest, Greater)
    ;   Order = (>) -> Greater = [X|Rest], split(Xs, Compare, Less, Equal, Rest)
    ;   must_be(oneof([<,=,>]), Order)
    ).

%!  convlist(:Goal, +List, -Results) is det.
%
%   Like maplist/3, but leaves out the elements for which Goal fails.
%
%       ?- convlist(succ, [0,1], Results).
%          Results = [1,2].
convlist(Goal, List, Results) :- converted(List, Goal, Results).

converted([], _, []).
converted([X|Xs], Goal, Results) :-
    (   call(Goal, X, Result) -> Results = [Result|Rest] ; Results = Rest ),
    converted(Xs, Goal, Rest).

%!  foldl(:Goal, ?As, ?Start, ?End) is nondet.
%!  foldl(:Goal, ?As, ?Bs, ?Start, ?End) is nondet.
%!  foldl(:Goal, ?As, ?Bs, ?Cs, ?Start, ?End) is nondet.
%!  foldl(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Start, ?End) is nondet.
%
%   Carries a state from Start to End along the lists. At each position Goal is called with the
%   elements there, the state before and the state after.
%
%       ?- foldl(plus, [1,2,3], 0, Sum).
%          Sum = 6.
foldl(Goal, As, S0, S) :- fold(As, Goal, S0, S).
foldl(Goal, As, Bs, S0, S) :- fold(As, Bs, Goal, S0, S).
foldl(Goal, As, Bs, Cs, S0, S) :- fold(As, Bs, Cs, Goal, S0, S).
foldl(Goal, As, Bs, Cs, Ds, S0, S) :- fold(As, Bs, Cs, Ds, Goal, S0, S).

fold([], _, S, S).
fold([A|As], Goal, S0, S) :- call(Goal, A, S0, S1), fold(As, Goal, S1, S).

fold([], [], _, S, S).
fold([A|As], [B|Bs], Goal, S0, S) :- call(Goal, A, B, S0, S1), fold(As, Bs, Goal, S1, S).

fold([], [], [], _, S, S).
fold([A|As], [B|Bs], [C|Cs], Goal, S0, S) :-
    call(Goal, A, B, C, S0, S1),
    fold(As, Bs, Cs, Goal, S1, S).

fold([], [], [], [], _, S, S).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, S0, S) :-
    call(Goal, A, B, C, D, S0, S1),
    fold(As, Bs, Cs, Ds, Goal, S1, S).

%!  scanl(:Goal, ?As, ?Start, ?States) is nondet.
%!  scanl(:Goal, ?As, ?Bs, ?Start, ?States) is nondet.
%!  scanl(:Goal, ?As, ?Bs, ?Cs, ?Start, ?States) is nondet.
%!  scanl(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Start, ?States) is nondet.
%
%   Like foldl, but States lists every state, Start first.
%
%       ?- scanl(plus, [1,2,3], 0, Sums).
%          Sums = [0,1,3,6].
scanl(Goal, As, S0, [S0|States]) :- scan(As, Goal, S0, States).
scanl(Goal, As, Bs, S0, [S0|States]) :- scan(As, Bs, Goal, S0, States).
scanl(Goal, As, Bs, Cs, S0, [S0|States]) :- scan(As, Bs, Cs, Goal, S0, States).
scanl(Goal, As, Bs, Cs, Ds, S0, [S0|States]) :- scan(As, Bs, Cs, Ds, Goal, S0, States).

scan([], _, _, []).
scan([A|As], Goal, S0, [S|States]) :- call(Goal, A, S0, S), scan(As, Goal, S, States).

scan([], [], _, _, []).
scan([A|As], [B|Bs], Goal, S0, [S|States]) :-
    call(Goal, A, B, S0, S),
    scan(As, Bs, Goal, S, States).

scan([], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], Goal, S0, [S|States]) :-
    call(Goal, A, B, C, S0, S),
    scan(As, Bs, Cs, Goal, S, States).

scan([], [], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, S0, [S|States]) :-
    call(Goal, A, B, C, D, S0, S),
    scan(As, Bs, Cs, Ds, Goal, S, States).
