:- use_module(library(fair)).
:- use_module(library(clpfd)).

always(Value, Value).
always(Value, X) :- always(Value, X).

never :- never.
never_with_cut :- !, never_with_cut.
bushy :- bushy.
bushy :- bushy.

countdown(0).
countdown(N) :- N > 0, M is N - 1, countdown(M).

first(Count, X, Goal, Xs) :- findall(X, limit(Count, fair(Goal)), Xs).

% Endless branches take turns.
?- first(6, X, ( always(a, X) ; always(b, X) ), Xs).
   Xs = [a, b, a, b, a, b].
?- first(6, X, ( always(a, X) ; always(b, X) ; always(c, X) ), Xs).
   Xs = [a, b, c, a, b, c].
?- first(200, X, between(1, inf, X), _Xs), numlist(1, 200, _Xs).
   true.

% No kind of endless branch hides a later answer.
hidden(Goal) :- once(fair(( Goal, X = wrong ; countdown(2000), X = right ))), X == right.

?- maplist(hidden, [ never, never_with_cut, bushy, (repeat, fail), (length(_, _), fail),
                     \+ never, once(never), ( never -> true ; true ), ( never *-> true ; true ),
                     forall(repeat, true), maplist(call, [never]), phrase({never}, []),
                     (append(_, _, _), fail), catch(never, _, true) ]).
   true.

% Left recursion, and a generator before a test.
path(X, Z) :- path(X, Y), edge(Y, Z).
path(X, Y) :- edge(X, Y).
edge(a, b).
edge(b, c).

?- first(2, Z, path(a, Z), Zs).
   Zs = [b, c].
?- once(fair(( length(Xs, _), length(Ys, _), Xs = [a], Ys = [b, c] ))).
   Xs = [a], Ys = [b, c].

% A search that ends has the answers that it has depth-first, as many times each.
size(X, small) :- X < 3, !.
size(X, medium) :- member(Y, [3, 4, 4]), X =:= Y, !.
size(_, large).

after_cut(X-Y) :- member(X, [1, 2, 3]), X > 1, !, member(Y, [a, b]).
after_cut(no).

before_cut(0).
before_cut(X) :- ( member(X, [1, 2]), X > 1 -> ! ; true ).
before_cut(3).

two_cuts(X-Y) :- member(X, [1, 2]), !, member(Y, [a, b]), !.
slow_first(X) :- ( countdown(1000), X = slow ; X = quick ), !.

:- table reach/1.
reach(a).
reach(Y) :- reach(X), edge(X, Y).

agrees(X-Goal) :-
    findall(X, Goal, Plain), findall(X, fair(Goal), Fair),
    msort(Plain, Sorted), msort(Fair, Sorted).

?- exclude(agrees,
           [ X-( between(1, 6, N), size(N, X) ), X-after_cut(X), X-before_cut(X), X-two_cuts(X),
             X-slow_first(X), X-( member(X, [1, 2, 2]), ! ), X-( call(( member(X, [1, 2]), ! )) ; X = 3 ),
             X-( member(X, [1, 2]) *-> true ; X = none ), X-( fail *-> true ; X = none ),
             X-( member(X, [1, 2]), ! -> true ; X = none ), X-( between(1, 100, X), \+ size(X, large) ),
             X-permutation([1, 2, 3, 3], X), X-between(1, 32, X), X-between(1, 33, X), X-reach(X),
             X-catch(( member(X, [1, 2]) ; throw(3) ), X, true), X-foldl(plus, [1, 2], 0, X),
             X-phrase(( [X], ( [] | [_] ) ), [a, b]), X-ignore(fail), X-fail ],
           Differing).
   Differing = [].

% So do random programs.
:- dynamic random_rule/3.

random_goal(0, Level, Variables, Goal) :- !,
    random_member(V, Variables), random_member(W, Variables), random_between(1, 3, K),
    ( Level > 0 -> Call = random_rule(0, V, W) ; Call = true ),
    random_member(Goal, [ V = K, V = W, dif(V, K), dif(V, W), V #< W, member(V, [1, 2, 3]), !,
                          between(1, 2, _), true, fail, Call, Call, V == K, nonvar(V) ]).
random_goal(Depth, Level, Variables, Goal) :-
    Less is Depth - 1,
    maplist(random_goal(Less, Level, Variables), [A, B, C]),
    random_member(Goal, [ (A, B), (A, B), (A ; B), (A ; B), (A -> B ; C), (A *-> B ; C), \+ A,
                          once(A), call((A, B)), (A -> B), catch(( A ; B, throw(ball) ), ball, C) ]).

random_program_agrees(Seed) :-
    set_random(seed(Seed)),
    retractall(random_rule(_, _, _)),
    forall(( member(Level, [0, 0, 1, 1]), random_goal(2, Level, [X, Y, _], Body) ),
           assertz(( random_rule(Level, X, Y) :- Body ))),
    agrees((X-Y)-( random_rule(1, X, Y), [X, Y] ins 1..3, label([X, Y]) )).

?- numlist(1, 60, _Seeds), exclude(random_program_agrees, _Seeds, Differing).
   Differing = [].

?- fair(catch(catch(throw(outer), inner, fail), Ball, true)).
   Ball = outer.
?- fair(( catch(member(X, [1, 2]), _, true), throw(X) )).
   throws(1).

% What follows a cut is fair again.
committed(X) :- !, ( always(a, X) ; always(b, X) ).

?- first(4, X, committed(X), Xs).
   Xs = [a, b, a, b].

% Effects happen once, and not in a branch that is cut.
:- dynamic item/1.
take(X) :- retract(item(X)), !.

?- forall(between(1, 50, N), assertz(item(N))), fair(take(X)), aggregate_all(count, item(_), Left).
   X = 1, Left = 49.
?- fair(once(( write(a) ; write(b) ))).
   outputs("a").

% Constraints go in, through and out.
?- dif(X, a), fair(( member(X, [a, b, c]), dif(X, c) )).
   X = b.
?- once(fair(( dif(X, a), ( never ; true ) ))).
   dif(X, a).
?- once(fair(( X #> 3, ( never ; X #< 6 ) ))).
   X in 4..5.
?- X + Y #= 10, once(fair(( never ; X = 3 ))).
   X = 3, Y = 7.
?- findall(X-Y, fair(( [X, Y] ins 1..3, X #< Y, ( X = 2 ; X = 3 ), label([Y]) )), Pairs).
   Pairs = [2-3].

?- fair(_).
   instantiation_error.
?- fair(( true, 1 )).
   type_error(callable, _).
?- fair(no_such_predicate).
   existence_error(procedure, _).
?- fair(( never ; throw(ball) )).
   throws(ball).
