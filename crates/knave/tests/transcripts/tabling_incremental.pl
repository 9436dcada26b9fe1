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
