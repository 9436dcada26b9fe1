% Variant tabling. The order of a table's answers is not promised, so they are sorted.
:- use_module(library(tabling)).

answers(Template, Goal, Sorted) :- findall(Template, Goal, Found), msort(Found, Sorted).

:- dynamic ran/1.
runs(Name, Count) :- findall(x, ran(Name), Runs), length(Runs, Count).

road(a, b). road(b, c). road(c, a). road(c, d).

:- table left/2, right/2, double/2.
left(X, Y) :- left(X, Z), road(Z, Y).
left(X, Y) :- road(X, Y).
right(X, Y) :- road(X, Z), right(Z, Y).
right(X, Y) :- road(X, Y).
double(X, Y) :- double(X, Z), double(Z, Y).
double(X, Y) :- road(X, Y).

?- answers(Y, left(a, Y), L), answers(Y, right(a, Y), R), answers(Y, double(a, Y), D).
   L = [a, b, c, d], R = [a, b, c, d], D = [a, b, c, d].
?- answers(X, double(X, X), Xs).
   Xs = [a, b, c].
?- left(d, _).
   false.
?- right(b, b).
   det.
?- predicate_property(left(_, _), tabled), \+ predicate_property(road(_, _), tabled).
   true.
?- clause(left(a, Y), road(From, To)), To == Y.
   From = a.

:- table even/1, odd/1.
even(0).
even(N) :- odd(M), M < 6, N is M + 1.
odd(N) :- even(M), N is M + 1.

?- answers(N, even(N), Evens), answers(N, odd(N), Odds).
   Evens = [0, 2, 4, 6], Odds = [1, 3, 5, 7].

:- table difference//1.
difference(N) --> difference(A), [-], [B], { N is A - B }.
difference(N) --> [N].

?- phrase(difference(N), [9, -, 3, -, 2]).
   N = 4.

% Answers are told apart as variants, and keep their sharing.
:- table shape/2.
shape(X, X).
shape(Y, Y).
shape(_, _).
shape(f(X, "text", 1.5), g(X, 123456789012345678901234567890)).

?- findall(x, shape(_, _), Xs).
   Xs = [x, x, x].
?- shape(A, B), nonvar(A).
   A = f(V, "text", 1.5), B = g(V, 123456789012345678901234567890).

:- table shared/1.
shared(Term) :- doubled(14, Term).
shared(f(Left, Right)) :- doubled(13, Left), doubled(13, Right).
doubled(0, leaf) :- !.
doubled(N, f(Half, Half)) :- M is N - 1, doubled(M, Half).

?- findall(x, shared(_), Xs).
   Xs = [x].

% A ground call stops at its first proof.
:- table proved/0.
proved :- write(first).
proved :- write(second).

?- proved, proved.
   outputs("first").

% An independent table is complete when its call returns.
:- table fanout/2, stuck/1, depth/2.
fanout(X, N) :- road(X, _), findall(Y, left(X, Y), Ys), length(Ys, N).
stuck(X) :- right(_, X), \+ double(X, _).
depth(0, 0).
depth(N, D) :- N > 0, M is N - 1, aggregate_all(max(E), (between(0, M, K), depth(K, E)), D0), D is D0 + 1.

?- abolish_all_tables, answers(X-N, fanout(X, N), Pairs), answers(X, stuck(X), Stuck), depth(9, D).
   Pairs = [a-4, b-4, c-4], Stuck = [d], D = 9.

:- table circular/1.
circular(Xs) :- findall(X, circular(X), Xs).

?- circular(_).
   existence_error(reset, _).

% A cut after a suspended call commits within each answer.
:- table stepped/1.
stepped(1).
stepped(N) :- stepped(M), M < 4, once(member(Step, [1, 10])), N is M + Step.

?- answers(N, stepped(N), Ns).
   Ns = [1, 2, 3, 4].

:- table wins/1.
wins(N) :- member(Take, [1, 2]), M is N - Take, M >= 0, tnot(wins(M)).

?- findall(N, (between(0, 9, N), tnot(wins(N))), Lost).
   Lost = [0, 3, 6, 9].
?- tnot(road(a, b)).
   permission_error(tnot, non_tabled_procedure, road/2).
?- not_exists(road(d, _)), \+ not_exists(road(a, _)).
   true.

:- table counted/1.
counted(X) :- assertz(ran(counted)), member(X, [1, 2, 3]).

?- counted(1), counted(1), counted(2), runs(counted, N).
   N = 2.
?- current_table(counted(1), _), \+ current_table(counted(_), _).
   true.
?- answers(X, (current_table(Goal, _), Goal = counted(X)), Xs).
   Xs = [1, 2].
?- abolish_table_subgoals(counted(2)), counted(1), counted(2), runs(counted, N).
   N = 3.
?- answers(X, (counted(X), abolish_all_tables), Xs), \+ current_table(counted(_), _).
   Xs = [1, 2, 3].
?- untable(counted/1), retractall(ran(counted)), once(counted(1)), once(counted(1)), runs(counted, N).
   N = 2.

:- table forgetful/1.
forgetful(0).
forgetful(N) :- forgetful(M), abolish_all_tables, M < 2, N is M + 1.

?- answers(N, forgetful(N), Ns), \+ current_table(forgetful(_), _).
   Ns = [0, 1, 2].

:- table stock/1 as dynamic.
:- dynamic order/1.
:- table order/1.

?- assertz(stock(tea)), assertz(stock(tea)), findall(X, stock(X), Before),
   assertz(stock(jam)), findall(X, stock(X), Stale), abolish_all_tables, answers(X, stock(X), After).
   Before = [tea], Stale = [tea], After = [jam, tea].
?- assertz((order(X) :- order(X))), assertz(order(1)), assertz(order(2)), retract(order(1)), order(Y).
   Y = 2.

% An exception leaves no table half filled.
:- dynamic armed/0.
:- table fragile/1, partner/1.
fragile(0).
fragile(N) :- partner(M), M < 3, N is M + 1.
partner(N) :- fragile(N), ( N == 2, retract(armed) -> throw(broken) ; true ).

?- assertz(armed), fragile(_).
   throws(broken).
?- \+ current_table(fragile(_), _), \+ current_table(partner(_), _), answers(N, partner(N), Ns).
   Ns = [0, 1, 2, 3].

:- table outer/1, inner/1.
outer(1).
outer(N) :- catch(inner(N), broken, N = 10).
outer(N) :- outer(M), M < 3, N is M + 1.
inner(N) :- outer(N).
inner(_) :- throw(broken).

?- answers(N, outer(N), Ns).
   Ns = [1, 2, 3, 10].

:- table resumed/1.
resumed(0).
resumed(N) :- catch((resumed(M), M < 3, throw(next(M))), next(K), N is K + 1).

?- answers(N, resumed(N), Ns).
   Ns = [0, 1, 2, 3].

:- table endless/1.
endless(0).
endless(N) :- endless(M), N is M + 1.

?- call_with_inference_limit(endless(_), 5000, Result), \+ current_table(endless(_), _).
   Result = inference_limit_exceeded.

:- table anything/1, frozen/1, knotted/1.
anything(_).
frozen(X) :- freeze(X, true).
knotted(X) :- X = f(X).

?- freeze(X, true), anything(f(X)).
   type_error(free_of_attvar, _).
?- frozen(_).
   type_error(free_of_attvar, _).
?- X = f(X), catch(anything(X), error(type_error(Type, _), _), true).
   Type = acyclic_term.
?- catch(knotted(_), error(type_error(Type, _), _), true).
   Type = acyclic_term.

:- table chain/1, ring/2.
chain(0).
chain(N) :- N > 0, M is N - 1, chain(M).
ring(0, found).
ring(N, X) :- M is (N + 1) mod 20000, ring(M, X).

?- chain(20000), ring(1, X).
   X = found.

?- table(_).
   instantiation_error.
?- table(misspelt/1 as incrementle).
   domain_error(table_option, incrementle).
?- table(atom_length/2).
   permission_error(modify, static_procedure, atom_length/2).
?- table(clauseless/0), clauseless.
   existence_error(procedure, clauseless/0).

:- table kept_pair/2.
kept_pair(_, _).

?- forall(between(1, 20, N), kept_pair(f(N), _)), kept_pair(_, 1), kept_pair(f(3), 2), abolish_table_subgoals(kept_pair(f(3), 1)),
   findall(A-B, ( member(A-B, [f(2)-_, f(3)-_, _-1, f(3)-2]), current_table(kept_pair(A, B), _) ), Left).
   Left = [f(2)-_, f(3)-2].
