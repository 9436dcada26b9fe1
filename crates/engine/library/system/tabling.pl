% Negation of tabled goals.
:- module('$tabling', [tnot/1, not_exists/1]).

:- meta_predicate tnot(0), not_exists(0).

%!  tnot(:Goal) is semidet.
%
%   The tabled Goal has no answer. It is an error for Goal to depend on the goal that negates it.
%
%       ?- table(lit/1 as dynamic), assertz(lit(hall)), tnot(lit(cellar)).
%          true.
tnot(Goal) :-
    '$must_be_tabled'(Goal),
    \+ Goal,
    % A call of a table that is still being filled fails for now, which proves nothing.
    '$must_be_complete'(Goal).

%!  not_exists(:Goal) is semidet.
%
%   As tnot/1, for a Goal that need not be tabled.
not_exists(Goal) :- tnot(tabled_call(Goal)).

:- table tabled_call/1.

tabled_call(Goal) :- call(Goal).
