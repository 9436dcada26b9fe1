:- use_module(library(clpfd)).
:- dynamic fact/1.
:- table counting/1.

% Programs that never stop taking memory.
endless(power) :- _ is 2 ** (10 ** 12).
endless(length) :- length(_, 10000000000).
endless(recursion) :- recursion(0).
endless(hoarding) :- hoarding([]).
endless(list) :- list([]).
endless(choices) :- choices.
endless(squares) :- squares(2).
endless(clauses) :- numbered(Name), assertz(fact(Name)), fact(Name), fail.
endless(predicates) :- numbered(Name), assertz(Name), fail.
endless(declarations) :- numbered(Name), dynamic(Name/0), fail.
endless(atoms) :- format(atom(Long), "~`xt~999|", []), atoms(Long, 0, _).
endless(large_atoms) :- format(atom(Long), "~`xt~999999|", []), atoms(Long, 0, _).
endless(streams) :- format(atom(Long), "~`xt~99999|", []), repeat, open_string(Long, _), fail.
endless(flags) :- numlist(1, 999, List), numbered(Name), create_prolog_flag(Name, List, [type(term)]), fail.
endless(counters) :- between(1, inf, N), flag(N, _, 1), fail.
endless(solutions) :- findall(N, between(1, inf, N), _).
endless(answers) :- counting(_).
endless(constraints) :- constraints(_).

recursion(N) :- M is N + 1, recursion(M), recursion(N).
list(Items) :- list([item|Items]).
hoarding(Kept) :-
    catch(length(List, 20000), error(resource_error(_), _), true), hoarding([List|Kept]).
choices :- choices.
choices.
squares(N) :- Square is N * N, squares(Square).
numbered(Name) :- between(1, inf, N), atom_concat(name, N, Name).
atoms(Stem, N, Atoms) :- atom_concat(Stem, N, Atom), M is N + 1, atoms(Stem, M, [Atom|Atoms]).
counting(N) :- between(1, inf, N).
constraints(X) :- X in 0..9, X #\= Y, constraints(Y).

% Jobs that fit in 8 MB, but not beside the list that filled/1 makes.
large(length) :- length(List, 300000), used(List).
large(functor) :- functor(Term, f, 500000), used(Term).
large(woken) :- freeze(List, Woken = true), length(List, 300000), Woken == true, used(List).
large(woken_on_return) :- freeze(List, true), unbound(List, 140000), used(List).
large(recursion) :- deep(150000).
large(choices) :- choices(50000).
large(solutions) :- findall(N, between(1, 200000, N), List), used(List).
large(constraints) :- length(List, 8000), List ins 0..9, chain(List, #=<), used(List).

filled(List) :- numlist(1, 400000, List), garbage_collect.
deep(N) :- ( N =:= 0 -> true ; M is N - 1, deep(M), used(N) ).
choices(N) :- ( N =:= 0 -> true ; M is N - 1, ( choices(M) ; true ) ).
unbound(List, Length) :- length(List, Length).
used(_).

after_dropping(Kind) :- filled(List), used(List), large(Kind).
while_keeping(Kind) :- filled(List), catch(large(Kind), error(Error, _), print(Error)), used(List).

% Here the goal that overflows is the last thing in its catch/3, and makes no call.
while_keeping :-
    filled(List), catch(functor(Term, f, 500000), error(Error, _), print(Error)), used(List-Term).

% The goal passes the limit and then fails or throws, with much garbage not yet collected.
cleanup_after(Goal) :-
    format(atom(Long), "~`xt~150000|", []), filled(List), used(List), unbound(_, 100000),
    ignore(catch(setup_call_cleanup(true, call(Goal, Long), write(cleaned)), _, true)).

fails(Long) :- atom_codes(Long, []).
throws(Long) :- string_concat(Long, Long, Longer), split_string(Longer, "x", "", _).

% The first list is dead by the end, though the last collection found the limit nearly reached.
after_a_near_miss :-
    numlist(1, 200000, Kept), unbound(Old, 250000), garbage_collect, used(Old),
    unbound(New, 300000), used(Kept-New), unbound(_, 50000).

% Each overflows with cleanup goals waiting, and counts how many more were begun than cleaned up.
guarded(solutions) :- findall(N, guard(between(1, inf, N)), _).
guarded(recursion) :- guard(guarded(recursion)).
guarded(list) :- guard(guard(list(_))).
guard(Goal) :- call_cleanup(( flag(open, N, N + 1), Goal ), flag(open, M, M - 1)).

cleans_up(Kind) :-
    numlist(1, 40000, List), garbage_collect,
    catch(guarded(Kind), error(Error, _), print(Error)), flag(open, Open, Open), Open =< 0,
    used(List).

% The innermost catch/3 frees next to nothing, and must still be the one that recovers.
catching(Depth, Size) :-
    Next is Depth + 1, unbound(List, Size),
    catch(( flag(deepest, _, Depth), catching(Next, Size) ), error(resource_error(_), _),
          flag(caught, _, Depth)),
    used(List).

recovers_innermost(Size) :-
    catching(0, Size), flag(deepest, Deepest, 0), flag(caught, Caught, 0), Deepest - Caught =< 1.

% Loops that never backtrack, and keep nothing.
loop(_, _, 0) :- !.
loop(Kind, Kept, N) :- step(Kind, Kept, N), M is N - 1, loop(Kind, Kept, M).

long_name(N, Name) :- format(atom(Name), "~`xt~d~400|", [N]).

step(atoms, _, N) :- long_name(N, _).
step(balls, _, N) :- long_name(N, Name), catch(throw(Name), _, true).
step(globals, _, N) :- long_name(N, Name), nb_setval(Name, Name), nb_delete(Name), flag(last, _, Name).
step(streams, _, N) :- long_name(N, Name), open_string("", In), set_stream(In, alias(Name)), close(In).
step(clauses, _, N) :- long_name(N, Name), assertz((fact(X) :- X = Name)), fact(_), retract((fact(_) :- _)), !.
step(unsolved, _, N) :- [X, Y] ins 0..N, X #< Y.
step(solved, _, _) :- once(( Vs = [X, Y, Z], Vs ins 0..9, all_different(Vs), X + Y #= Z, label(Vs) )).
step(watched, _, N) :- [X, Y] ins 0..N, X #=< Y, dif(X, Y).
step(entailed, Kept, _) :- Kept in 0..9, once(( Kept #< Y, Y = 20 )).
