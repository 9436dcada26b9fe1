% The recorded database. A record is a clause of one dynamic predicate, so it is indexed as
% clauses are, and erase/1 takes its reference.
:- module('$recorded',
          [ current_key/1, instance/2, recorda/2, recorda/3, recorded/2, recorded/3, recordz/2,
            recordz/3 ]).

:- dynamic record/2.

%!  recorda(+Key, +Term) is det.
%!  recorda(+Key, +Term, -Reference) is det.
%
%   Keeps a copy of Term under Key, before the others. Key is an atom, a small integer or a
%   compound, of which only the name and arity count.
recorda(Key, Term) :- record_clause(Key, Term, Clause), asserta(Clause).

recorda(Key, Term, Reference) :- record_clause(Key, Term, Clause), asserta(Clause, Reference).

% Its body gives the term back its constraints.
record_clause(Key, Term, Clause) :-
    '$general_key'(Key, General),
    '$detach'(Term, Detached),
    (   Detached = constrained(_, _)
    ->  Clause = (record(General, Copy) :- '$attach'(Detached, Copy))
    ;   Clause = record(General, Term)
    ).

%!  recordz(+Key, +Term) is det.
%!  recordz(+Key, +Term, -Reference) is det.
%
%   As recorda/2,3, but after the others.
recordz(Key, Term) :- record_clause(Key, Term, Clause), assertz(Clause).

recordz(Key, Term, Reference) :- record_clause(Key, Term, Clause), assertz(Clause, Reference).

%!  recorded(?Key, ?Term) is nondet.
%!  recorded(?Key, ?Term, ?Reference) is nondet.
%
%   Term is kept under Key.
%
%       ?- recordz(colour, red), recorda(colour, blue), recorded(colour, Colour).
%          Colour = blue ; Colour = red.
recorded(Key, Term) :- search_key(Key, General), record(General, Term).

recorded(Key, Term, Reference) :-
    search_key(Key, General),
    clause(record(General, Term), Body, Reference),
    call(Body).

search_key(Key, General) :- ( var(Key) -> General = Key ; '$general_key'(Key, General) ).

%!  current_key(?Key) is nondet.
%
%   Something is recorded under Key.
current_key(Key) :- distinct(Key, recorded(Key, _)).

%!  instance(+Reference, -Term) is semidet.
%
%   Term is the record or the clause that Reference names.
instance(Reference, Term) :-
    '$written_clause'(Reference, Module, Clause),
    (   Module == '$recorded' -> recorded(_, Term, Reference) ; Term = Clause ).
