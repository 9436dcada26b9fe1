:- dynamic fact/2.

facts(Facts) :- findall(K-V, fact(K, V), Facts).

?- transaction(( assertz(fact(a, 1)), assertz(fact(b, 2)), assertz(fact(c, 3)) )), facts(Facts).
   Facts = [a-1, b-2, c-3].
% An erased clause comes back in its place, under its reference.
?- clause(fact(b, _), _, _Reference),
   catch(transaction(( erase(_Reference), asserta(fact(z, 0)), throw(no) )), no, true),
   facts(Facts), clause(Head, _, _Reference).
   Facts = [a-1, b-2, c-3], Head = fact(b, 2).
?- snapshot(( transaction(retract(fact(a, _))), \+ transaction(( retract(fact(b, _)), fail )), facts(Inside) )), facts(After).
   Inside = [b-2, c-3], After = [a-1, b-2, c-3].
?- snapshot(( retract(fact(a, _)), assertz(fact(d, 4)), assertz(fact(e, 5)), retract(fact(d, _)), transaction_updates(_Us) )),
   maplist([_U, _Name]>>functor(_U, _Name, 1), _Us, Kinds).
   Kinds = [erased, assertz].
?- thread_create(true, _T), catch(transaction(thread_join(_T)), error(Error, _), true), thread_join(_T).
   Error = permission_error(wait, thread, transaction).

% Random changes leave no trace, in the indexes made before them or meanwhile.
:- dynamic cell/3.

change :-
    random_between(1, 6, A), random_between(1, 6, B), random_between(1, 6, C),
    random_member(Goal, [ assertz(cell(A, B, C)), asserta(cell(A, B, C)), assertz(cell(A, _, C)), retract(cell(A, _, _)),
                          retract(cell(_, B, _)), retract(cell(_, _, C)), retract(cell(A, B, _)) ]),
    ignore(Goal).

view(View) :-
    findall(Call-Found,
            ( between(1, 6, N), member(Call, [cell(N, _, _), cell(_, N, _), cell(_, _, N), cell(N, N, _), cell(_, _, _)]),
              findall(Call, Call, Found) ), View).

leaves_trace(Seed) :-
    set_random(seed(Seed)),
    forall(between(1, 20, N), ( A is N mod 6 + 1, B is N mod 5 + 1, assertz(cell(A, B, A)) )),
    findall(cell(A, B, C), cell(A, B, C), Before),
    snapshot(( forall(between(1, 15, _), change), transaction(forall(between(1, 15, _), change)) )),
    view(View), \+ forall(member(Call-Found, View), ( findall(Call, member(Call, Before), Expected), Found =@= Expected )).

?- between(1, 8, Seed), leaves_trace(Seed).
   false.

% What an engine changes is part of the transaction that runs it.
?- \+ transaction(( assertz(fact(n, 0)), engine_create(_, ( retract(fact(n, _)), retract(fact(a, _)) ), _E), engine_next(_E, _), fail )),
   facts(Facts).
   Facts = [a-1, b-2, c-3].
