% Negation of tabled goals, under the well-founded semantics.
:- module('$tabling', [tnot/1, not_exists/1, undefined/0, tabled_call/1]).

:- meta_predicate tnot(0), not_exists(0), tabled_call(0).

%!  tnot(:Goal) is semidet.
%
%   The tabled Goal has no answer. Goal may depend on the goal that negates it. If that leaves it
%   neither true nor false, this succeeds as *undefined*, which call_delays/2 tells from true.
%
%       ?- table(lit/1 as dynamic), assertz(lit(hall)), tnot(lit(cellar)).
%          true.
tnot(Goal) :-
    '$must_be_tabled'(Goal),
    \+ ( '$set_delays'([]), call(Goal), '$delays'([]) ),
    '$negate'(Goal, IsAbolished),
    ( IsAbolished == true, \+ \+ Goal -> undefined ; true ).

%!  not_exists(:Goal) is semidet.
%
%   As tnot/1, for a Goal that need not be tabled.
not_exists(Goal) :- tnot(tabled_call(Goal)).

:- table tabled_call/1, undefined/0.

%!  tabled_call(:Goal) is nondet.
%
%   Calls Goal through a table.
tabled_call(Goal) :- call(Goal).

%!  undefined.
%
%   Is neither true nor false.
undefined :- tnot(undefined).
