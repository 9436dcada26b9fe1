:- dynamic edge/2 as incremental.
:- dynamic([blocked/1], [incremental(true)]).
:- table path/2 as incremental, first_seen/1.

path(From, To) :- path(From, Via), step(Via, To).
path(From, To) :- step(From, To).

step(From, To) :- flag(steps, N, N + 1), edge(From, To), \+ blocked(To).

first_seen(To) :- edge(a, To).

reached(Places) :- findall(To, path(a, To), Found), sort(Found, Places).

edge(a, b).

?- reached(Places), first_seen(To).
   Places = [b], To = b.
?- assertz(edge(b, c)), assertz(edge(c, a)), reached(Places).
   Places = [a,b,c].
% With no change, nothing runs again.
?- flag(steps, _, 0), reached(_), flag(steps, Steps, Steps).
   Steps = 0.
?- assertz(blocked(c)), reached(Places).
   Places = [b].
% A table that is not incremental keeps its answers.
?- retract(edge(a, b)), reached(Places), first_seen(To).
   Places = [], To = b.
% A change while answers are being read leaves them as they were.
?- retractall(blocked(_)), assertz(edge(a, b)),
   findall(_To, ( path(a, _To), retractall(edge(_, _)), \+ path(a, _) ), _Found), sort(_Found, All).
   All = [a,b,c].

% Abolishing by a ground goal takes the more general calls with it.
:- table square/2.
square(N, Square) :- between(1, 3, N), Square is N * N.
tabled_squares(Calls) :- findall(Call, ( current_table(Call, _), Call = square(_, _) ), Calls).

?- square(1, 1), square(2, 4), abolish_table_subgoals(square(1, 1)), tabled_squares(Calls).
   Calls = [square(2, 4)].
?- square(3, _), abolish_table_subgoals(square(3, 9)), tabled_squares(Calls).
   Calls = [square(2, 4)].

% Only the tables that have read a changed predicate are filled again.
:- dynamic (left/1, right/1) as incremental.
:- table (from_left/1, from_right/1) as incremental.

from_left(X) :- write(l), left(X).
from_right(X) :- write(r), right(X).

?- \+ from_left(_), \+ from_right(_), assertz(left(1)), incr_is_invalid(from_left(_)), \+ from_right(_), from_left(X).
   outputs("lrl"), X = 1.

% After random changes, tables in and between cycles agree with plain ones that are made afresh.
:- dynamic (road/2, ferry/2) as incremental.
:- table (goes/2, sails/2) as incremental, goes_afresh/2.

goes(A, B) :- road(A, Next), ( B = Next ; goes(Next, B) ).
goes(A, B) :- A > 3, sails(A, B).
sails(A, B) :- ferry(A, Next), ( B = Next ; goes(Next, B) ).

goes_afresh(A, B) :- ( road(A, Next) ; A > 3, ferry(A, Next) ), ( B = Next ; goes_afresh(Next, B) ).

goes_astray :-
    random_between(1, 6, A), random_between(1, 6, B), random_between(1, 6, From),
    random_member(Change, [ assertz(road(A, B)), retractall(road(A, _)), assertz(ferry(A, B)), retractall(ferry(A, _)),
                            abolish_table_subgoals(sails(A, _)), abolish_table_subgoals(goes(A, _)), true, true ]),
    call(Change), abolish_table_subgoals(goes_afresh(_, _)),
    findall(To, goes(From, To), Found), findall(To, goes_afresh(From, To), Expected),
    \+ ( msort(Found, Sorted), msort(Expected, Sorted) ).

?- set_random(seed(1)), between(1, 400, Step), goes_astray.
   false.
