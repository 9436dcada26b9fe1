:- use_module(library(clpfd)).

answers(Engine, Answers) :-
    ( engine_next(Engine, Answer) -> Answers = [Answer|More], answers(Engine, More) ; Answers = [] ).

?- engine_create(_X, between(1, 3, _X), _E), answers(_E, Xs).
   Xs = [1, 2, 3].
% The goal is copied.
?- engine_create(X, X = 1, _E), engine_next(_E, Y), var(X).
   Y = 1.
?- engine_create(_, fail, _E), \+ engine_next(_E, _), \+ is_engine(_E), engine_next(_E, _).
   existence_error(engine, _).
?- engine_create(_, throw(oops), _E), catch(engine_next(_E, _), Ball, true), engine_destroy(_E).
   Ball = oops.
?- engine_create(_X, member(_X, [a]), _E), engine_next_reified(_E, A), engine_next_reified(_E, B).
   A = the(a), B = no.
?- engine_next(_, _).
   instantiation_error.
?- engine_next(f(x), _).
   type_error(engine, f(x)).

total(Sum0) :- engine_fetch(N), Sum is Sum0 + N, engine_yield(Sum), total(Sum).

?- engine_create(_, total(0), _E), maplist(engine_post(_E), [1, 2, 3], Sums).
   Sums = [1, 3, 6].
?- engine_create(_X, ( member(_X, [1, 2]), engine_yield(before) ), _E), answers(_E, All).
   All = [before, 1, before, 2].
?- engine_create(_, total(0), _E), engine_next(_E, _).
   existence_error(term, delivery, _).
?- engine_create(_, total(0), _E), engine_post(_E, 1), engine_post(_E, 2).
   permission_error(post_to, engine, _).
?- engine_create(_, with_output_to(string(_), engine_yield(1)), _E), engine_next(_E, _).
   permission_error(yield, engine, _).
?- engine_yield(1).
   permission_error(yield, engine, _).
?- engine_create(_, ( engine_self(_Own), engine_next(_Own, _) ), _E), engine_next(_E, _).
   permission_error(resume, engine, _).
?- engine_create(_S, engine_self(_S), _, [alias(named)]), engine_next(named, Own), engine_destroy(named).
   Own = named.

% Destroying one runs its cleanup goals.
?- engine_create(_, call_cleanup(repeat, write(bye)), _E), engine_next(_E, _), engine_destroy(_E).
   outputs("bye").

% Constraints travel in and out.
?- _X #> 3, engine_create(_X, _X #< 6, _E), engine_next(_E, _Y), fd_dom(_Y, Domain), fd_inf(_X, 4), fd_sup(_X, sup).
   Domain = 4..5.

% Each has its own global variables and thread-local clauses, and shares the dynamic ones.
:- thread_local mine/1.
:- dynamic ours/1.

?- nb_setval(colour, red), assertz(mine(outer)),
   engine_create(_M, ( \+ nb_current(colour, _), assertz(mine(inner)), assertz(ours(1)), findall(_X, mine(_X), _M) ), _E),
   engine_next(_E, Inner), findall(_X, mine(_X), Outer), ours(N).
   Inner = [inner], Outer = [outer], N = 1.

% Searches of one predicate interleave, and each sees the clauses that it started with.
:- dynamic item/1.

search(Engine, First) :- engine_create(X, item(X), Engine), engine_next(Engine, First).

?- forall(between(1, 4, _N), assertz(item(_N))),
   search(_A, 1), retract(item(3)), search(_B, 1), retractall(item(_)), assertz(item(9)),
   engine_next(_A, 2), engine_next(_B, 2), answers(_A, As), answers(_B, Bs), findall(_X, item(_X), Now).
   As = [3, 4], Bs = [4], Now = [9].

relay(0, Engine, Engine) :- !.
relay(Count, Older, Last) :-
    search(Newer, _), assertz(item(Count)), once(retract(item(_))),
    engine_next(Older, _), engine_destroy(Older), Fewer is Count - 1, relay(Fewer, Newer, Last).

?- assertz(item(8)), search(_E, _), relay(100, _E, _Last), answers(_Last, Rest).
   Rest = [2].

% What only a parked engine holds is not freed.
?- engine_create(_A, ( atom_concat(fresh_, atom, _A), engine_yield(made) ), _E), engine_next(_E, made),
   garbage_collect_atoms, forall(between(1, 50, _N), atom_concat(other, _N, _)),
   engine_next(_E, _Atom), atom_length(_Atom, Length).
   Length = 10.

:- dynamic rule/1.

?- assertz((rule(_X) :- engine_yield(inside), _X = done)), engine_create(_Y, rule(_Y), _E), engine_next(_E, inside),
   retractall(rule(_)),
   forall(between(1, 600, _N), ( assertz((rule(_N) :- _N > 0)), rule(_N), retractall(rule(_)), garbage_collect )),
   engine_next(_E, Answer).
   Answer = done.

% Those that nothing names are freed.
?- forall(between(1, 1500, _), ( engine_create(_, repeat, _E), engine_next(_E, _) )), statistics(engines, _N), _N < 1000.
   true.

deep(N) :- M is N + 1, deep(M), M > 0.

?- engine_create(_, deep(0), _E, [stack_limit(1_000_000)]), engine_next(_E, _).
   resource_error(_).
?- engine_create(_, ( repeat, fail ), _E), call_with_time_limit(0.02, engine_next(_E, _)).
   throws(time_limit_exceeded).

% Its own limits are not its caller's.
?- engine_create(_, call_with_inference_limit(engine_yield(a), 1000, _), _E), engine_next(_E, a),
   forall(between(1, 5000, _), true), engine_destroy(_E).
   true.
