% Atoms that are numbered in turn.
:- module(gensym, [gensym/2, reset_gensym/0, reset_gensym/1]).

:- dynamic issued/2.

%!  gensym(+Base, -Atom) is det.
%
%   Atom is Base followed by the next number for that base, from 1. Backtracking does not
%   undo the count.
%
%       ?- gensym(node, First), gensym(node, Second).
%          First = node1, Second = node2.
gensym(Base, Atom) :-
    atom_concat(Base, '', Key),
    (   retract(issued(Key, Last)) -> Number is Last + 1 ; Number = 1 ),
    assertz(issued(Key, Number)),
    atom_concat(Key, Number, Atom).

%!  reset_gensym is det.
%!  reset_gensym(+Base) is det.
%
%   Starts again from 1, for every base or for Base.
reset_gensym :- retractall(issued(_, _)).

reset_gensym(Base) :- atom_concat(Base, '', Key), retractall(issued(Key, _)).
