% How time and memory grow with the size of a job. `cargo bench-peers growth/` runs each size/2 as
% a goal, and again at a tenth of that size. A job fails if its result is wrong.
:- use_module(library(clpfd)).
:- dynamic edge/2, passing/1.
:- table tabled/2.

size(assert_clauses, 1000000).
size(consult_clauses, 1000000).
size(long_list, 10000000).
size(deep_term, 1000000).
size(constraint_variables, 100000).
size(long_clause, 100000).
size(drop_atoms, 5000000).
size(drop_clauses, 2000000).
size(drop_constraints, 500000).
size(chain_of_inequalities, 100000).
size(cycle_of_inequalities, 1000000000000).
size(dif_of_lists, 100000).
size(partial_keys, 200000).
size(abolish_tables, 100000).
size(accented_string, 2000000).
size(determinism_marks, 30000000).
size(shared_hash, 260000).

% Adds facts, finds each by either argument, and removes them.
assert_clauses(Count) :-
    forall(between(1, Count, N), ( M is -N, assertz(edge(N, M)) )),
    forall(between(1, Count, N), ( edge(N, M), edge(Back, M), Back == N )),
    retractall(edge(_, _)).

% Writes facts to a file, loads it, and finds each.
consult_clauses(Count) :-
    tmp_file_stream(text, File, Out),
    forall(between(1, Count, N), format(Out, "stored(~d, item_~d).~n", [N, N])),
    close(Out),
    load_files(File, []),
    delete_file(File),
    forall(between(1, Count, N), call(stored, N, _)).

% Builds, reverses, sorts, compares and sums.
long_list(Length) :-
    numlist(1, Length, Numbers),
    reverse(Numbers, Reversed),
    msort(Reversed, Sorted),
    Sorted == Numbers,
    sum_list(Sorted, Sum),
    Sum =:= Length * (Length + 1) // 2.

% Builds, copies, unifies, evaluates, stores, writes and reads.
deep_term(Depth) :-
    nested(Depth, Leaf, Term),
    copy_term(Term, Copy),
    Term = Copy,
    Leaf = 0,
    Depth =:= Term,
    assertz(passing(Term)),
    retract(passing(Stored)),
    term_to_atom(Stored, Text),
    term_to_atom(Read, Text),
    Read == Term.

nested(0, Term, Term) :- !.
nested(Depth, Inner, Term) :- Less is Depth - 1, nested(Less, Inner + 1, Term).

% Colours a path, with a second constraint over each three neighbours.
constraint_variables(Count) :-
    length(Colours, Count),
    Colours ins 1..5,
    neighbours(Colours),
    label(Colours).

neighbours([A, B, C|Rest]) :- !, A #\= B, A + B + C #>= 5, neighbours([B, C|Rest]).
neighbours(_).

% One clause, in which each goal has a variable that stays live to the end.
long_clause(Length) :-
    length(Variables, Length),
    foldl(with_goal, Variables, sum_list(Variables, Sum), Body),
    assertz((passing(Sum) :- Body)),
    passing(Length).

with_goal(Variable, Goals, (one(Variable), Goals)).

one(1).

% Loops that never backtrack, and keep nothing.
drop_atoms(Count) :- repeat_step(Count, atom).
drop_clauses(Count) :- repeat_step(Count, clause).
drop_constraints(Count) :- repeat_step(Count, constraints).

repeat_step(0, _) :- !.
repeat_step(N, Kind) :- step(Kind, N), Less is N - 1, repeat_step(Less, Kind).

step(atom, N) :- atom_concat(name_, N, _).
step(clause, N) :- assertz(passing(N)), once(retract(passing(N))).
step(constraints, N) :- [X, Y, Z] ins 0..N, X #< Y, Y #=< Z, once(label([X])).

% Posts the links upward, downward, all at once, and before the domains, and labels each chain.
chain_of_inequalities(Length) :-
    Most is 3 * Length,
    forall(member(Vars-Goal, [ Vars-( Vars ins 1..Most, linked(Vars, #<) ),
                               Vars-( Vars ins 1..Most, reverse(Vars, Last), linked(Last, #>) ),
                               Vars-( Vars ins 1..Most, chain(Vars, #<) ),
                               Vars-( chain(Vars, #<), Vars ins 1..Most ) ]),
           ( length(Vars, Length), Goal, Vars = [First|_], fd_sup(First, Greatest),
             Greatest =:= Most - Length + 1, label(Vars), last(Vars, Length) )).

linked([X|Xs], Relation) :- foldl(link(Relation), Xs, X, _).

link(Relation, Next, Previous, Next) :- call(Relation, Previous, Next).

cycle_of_inequalities(Most) :-
    [X, Y, Z] ins 0..Most,
    \+ ( X #> Y, Y #> X ),
    \+ ( X #= Y + 1, Y #>= X ),
    \+ ( X + Z #< Y, Y #=< max(X, 5) - 6 ).

% Makes the lists equal an item at a time, from either end, and as they grow.
dif_of_lists(Length) :-
    numlist(1, Length, Numbers),
    same_length(Numbers, Vars),
    dif(Vars, Numbers),
    \+ maplist(=, Vars, Numbers),
    \+ ( reverse(Vars, Last), reverse(Numbers, Falling), maplist(=, Last, Falling) ),
    dif(Left, Right),
    \+ maplist([N, N, N]>>true, Numbers, Left, Right).

% Finds facts by a part of a compound, where the call or the fact has a variable in the rest.
partial_keys(Count) :-
    forall(between(1, Count, N), ( assertz(passing(p(N, a))), assertz(edge(p(_, N), N)) )),
    forall(between(1, Count, N), ( passing(p(N, _)), edge(p(a, N), _) )).

abolish_tables(Count) :-
    forall(between(1, Count, N), tabled(N, _)),
    forall(between(1, Count, N), abolish_table_subgoals(tabled(N, _))),
    \+ current_table(tabled(1, _), _).

tabled(N, N).

accented_string(Length) :-
    format(string(Text), "~*c", [Length, 0xe9]),
    forall(between(1, Length, N), ( Before is N - 1, sub_string(Text, Before, 1, _, _) )).

determinism_marks(0) => true.
determinism_marks(N) => $one(_), $, Less is N - 1, determinism_marks(Less).

% The term would have 2 to the power of Depth leaves, if it shared nothing.
shared_hash(Depth) :- doubled(Depth, a, Term), term_hash(Term, Hash), integer(Hash).

doubled(0, Term, Term) :- !.
doubled(Depth, Inner, Term) :- Less is Depth - 1, doubled(Less, f(Inner, Inner), Term).
