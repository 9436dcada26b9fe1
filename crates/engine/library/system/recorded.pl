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
recorda(Key, Term) :- '$general_key'(Key, General), asserta(record(General, Term)).

recorda(Key, Term, Reference) :-
    '$general_key'(Key, General),
    asserta(record(General, Term), Reference).

%!  recordz(+Key, +Term) is det.
%!  recordz(+Key, +Term, -Reference) is det.
%
%   As recorda/2,3, but after the others.
recordz(Key, Term) :- '$general_key'(Key, General), assertz(record(General, Term)).

recordz(Key, Term, Reference) :-
    '$general_key'(Key, General),
    assertz(record(General, Term), Reference).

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
    clause(record(General, Term), true, Reference).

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
    (   Module == '$recorded' -> Clause = record(_, Term) ; Term = Clause ).
