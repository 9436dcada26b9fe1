% reset/3 and shift/1.

yielded(Goal, Items) :-
    reset(Goal, yield(Item), Rest),
    ( Rest == 0 -> Items = [] ; Items = [Item|More], yielded(Rest, More) ).

leaves(leaf(X)) :- shift(yield(X)).
leaves(Left+Right) :- leaves(Left), leaves(Right).

?- reset(true, _, Rest).
   Rest = 0, det.
?- reset(fail, _, _).
   false.
?- yielded(leaves((leaf(a)+leaf(b))+(leaf(c)+leaf(d))), Items).
   Items = [a, b, c, d].
?- reset((member(X, [1, 2]), shift(X)), Ball, _).
   Ball = 1 ; Ball = 2.
?- yielded((member(X, [1, 2]), shift(yield(X)), member(Y, [a, b]), shift(yield(Y))), Items).
   Items = [1, a] ; Items = [1, b] ; Items = [2, a] ; Items = [2, b].

greet :- shift(name(Name)), write(hello(Name)).

% A continuation is a term: it can be copied and called again.
?- reset(greet, Ball, Rest), copy_term(Ball-Rest, name(bob)-Copy), Ball = name(ann),
   call(Rest), call(Copy), call(Rest).
   outputs("hello(ann)hello(bob)hello(ann)").

% A shift passes resets that do not take its ball, and they are part of the continuation.
nested(Inner) :- reset((shift(outer), shift(inner(1))), inner(Inner), _), write(done).

?- reset(nested(X), outer, Rest), write(between), call(Rest).
   outputs("betweendone"), X = 1.

first_above(Limit, X) :- shift(wait), member(X, [1, 2, 3]), X > Limit, !.

% A cut in a continuation goes no further back than its call.
?- reset(first_above(Limit, X), wait, Rest), member(Limit, [0, 1]), call(Rest).
   Limit = 0, X = 1 ; Limit = 1, X = 2.

:- dynamic fleeting/1.

?- assertz((fleeting(X) :- shift(pause), X = kept)), reset(fleeting(Y), pause, Rest),
   retractall(fleeting(_)), garbage_collect, call(Rest).
   Y = kept.
?- catch((reset((shift(a), throw(late)), a, Rest), call(Rest)), Ball, true).
   Ball = late.
?- shift(lost).
   existence_error(_, lost).
?- reset(findall(X, shift(X), _), _, _).
   existence_error(reset, _).

guarded(Outcome) :-
    catch(catch((shift(ask(Ball)), throw(Ball)), inner, Outcome = inner), outer, Outcome = outer).

% A catch/3 goes with the continuation, and catches nothing meanwhile.
?- reset(guarded(Outcome), ask(Ball), Rest), member(Ball, [inner, outer, other]), call(Rest).
   Outcome = inner ; Outcome = outer ; throws(other).
?- reset(guarded(_), ask(_), _), throw(inner).
   throws(inner).

committed(X) :- catch((shift(pause), member(X, [1, 2]), !, X > 0), _, fail), member(_, [a, b]), !.

?- reset(committed(X), pause, Rest), call(Rest).
   X = 1.

late_throw :- shift(pause), throw(late).

?- reset(catch(late_throw, Ball, true), pause, Rest), call(Rest).
   Ball = late.
