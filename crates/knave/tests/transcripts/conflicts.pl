% library(conflicts).
:- use_module(library(clpfd)).

lacks_one_of(Clash, Items) :- \+ subset(Clash, Items).
lacks_each(Clashes, Items) :- forall(member(Clash, Clashes), lacks_one_of(Clash, Items)).
counted(Goal, Items) :- flag(tests, N, N + 1), call(Goal, Items).
% Never decides a list that has 1 but not 8.
stubborn(Items) :-
    ( memberchk(1, Items), \+ memberchk(8, Items) -> repeat, fail ; lacks_one_of([1,2], Items) ).
sublist([], []).
sublist([X|Xs], Ys) :- ( Ys = [X|Zs] ; Ys = Zs ), sublist(Xs, Zs).

?- minimal_conflict(lacks_one_of([9]), [1,2,3], _).
   false.
?- minimal_conflict(lacks_one_of([]), [1,2,3], Conflict).
   Conflict = [], det.
?- minimal_conflict(lacks_one_of([]), [], Conflict).
   Conflict = [], det.
?- forall(sublist([1,2,3,4,5,6,7], Clash),
          ( minimal_conflict(lacks_one_of(Clash), [1,2,3,4,5,6,7], Found), Found == Clash )).
   true.
?- minimal_conflict(lacks_each([[1,6], [2,3,4], [5]]), [1,2,3,4,5,6], Conflict).
   Conflict = [2,3,4], det.
% The tests see the items in order.
?- minimal_conflict([Items]>>(assertion(sort(Items, Items)), lacks_one_of([2,5,6], Items)),
                    [1,2,3,4,5,6,7], Conflict).
   Conflict = [2,5,6].
?- numlist(1, 1000, _Items), minimal_conflict(counted(lacks_one_of([17,900])), _Items, Conflict),
   flag(tests, _Tests, 0), _Tests < 45.
   Conflict = [17,900].
?- minimal_conflict(maplist(call), [[X,Y] ins 0..9, X #\= 3, X #> Y, Y #\= 4, Y #> X], _Conflict,
                    [time_limit(60), minimal(Minimal)]),
   length(_Conflict, Length), \+ fd_var(X).
   Length = 3, Minimal = true.
?- minimal_conflict(stubborn, [1,2,3,4,5,6,7,8], _Conflict, [time_limit(0.3), minimal(Minimal)]),
   subset([1,2,8], _Conflict).
   Minimal = false.
?- minimal_conflict(stubborn, [1,2], _, [time_limit(0.01)]).
   throws(time_limit_exceeded).
?- call_with_time_limit(0.05, minimal_conflict(stubborn, [1,2,8], _, [time_limit(60)])).
   throws(time_limit_exceeded).
?- minimal_conflict(lacks_one_of([1]), items, _).
   type_error(list, items).
