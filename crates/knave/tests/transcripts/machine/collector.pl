% What must survive a collection, and what must hold afterwards.

garbage(0) :- !, garbage_collect.
garbage(N) :- functor(_, junk, 20), M is N - 1, garbage(M).

% Variables keep their order.
?- length(_Variables, 5), msort(_Variables, _Before), garbage(50), msort(_Variables, _After), _Before == _After.
   true.

% Boxes hold raw bits that may look like addresses.
?- A is 2.0 ** 0.5, B is 7 ** 80, C is 1r3 * B, D = "text", garbage(50), A =:= sqrt(2.0), C * 3 =:= B.
   D = "text".

% Bindings and assignments are undone after a collection has moved them.
?- Term = f(X, old), ( garbage(20), X = g(_), setarg(2, Term, new(_)), garbage(20), fail ; true ), var(X).
   Term = f(X, old).
?- Term = f(0), ( between(1, 3, N), garbage(20), nb_setarg(1, Term, g(N, "s")), garbage(20), fail ; true ).
   Term = f(g(3, "s")).
?- b_setval(key, [a]), ( garbage(20), b_setval(key, [b]), b_setval(key, [c]), garbage(20), fail ; b_getval(key, Value) ).
   Value = [a].
?- forall(between(1, 3, N), ( nb_setval(key, f(N, _)), garbage(20) )), nb_getval(key, Value).
   Value = f(3, _).

% A slot that one branch sets is not read by a collection in another.
branches(Result) :- ( garbage(10), A = f(_), garbage(10), A = g ; garbage(30), Result = second ).

?- branches(Result).
   Result = second.

% Atoms that only a clause, a bag or a global variable mentions.
:- dynamic named/1.
many_atoms :- forall(between(1, 60000, N), ( atom_concat(a_long_prefix_for_an_atom_, N, Atom), nonempty(Atom) )).
nonempty(Atom) :- Atom \== ''.

?- atom_concat(in_, clause, _A), assertz(named(_A)), fail.
   false.
?- findall(Atom, ( atom_concat(in_, bag, Atom) ; many_atoms, fail ), [_Found]), named(_Named),
   atom_length(_Found, Bag), atom_length(_Named, Clause).
   Bag = 6, Clause = 9.

% A value read from a term does not change with it.
snapshot(Saved) :- functor(Term, f, 1), arg(1, Term, Old), Old = 0, Saved = [Old], nb_setarg(1, Term, 5).

?- snapshot(Saved).
   Saved = [0].
