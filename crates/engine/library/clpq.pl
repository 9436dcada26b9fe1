% Linear constraints over rational numbers, solved exactly.
%
% The solver, which library(clpr) shares, is in the folder clpq. Start at tableau.pl.
:- module(clpq,
          [ {}/1, bb_inf/3, bb_inf/4, clp_type/2, dump/3, entailed/1, inf/2, inf/4, maximize/1, minimize/1,
            sup/2, sup/4
          ]).

:- use_module(library(clpq/extremes)).
:- use_module(library(clpq/residuals)).
:- use_module(library(clpq/store)).

%!  {}(+Constraints) is nondet.
%
%   Constraints hold. They are comparisons by `=`, `=:=`, `<`, `>`, `=<`, `>=` and `=\=`, joined by `,` and
%   `;`. An expression is made of numbers, variables, `+`, `-`, `*`, `/`, `^`, pow/2, exp/2, abs/1, min/2,
%   max/2, sin/1, cos/1 and tan/1. A variable is bound as soon as it can have only one value. A constraint
%   that is not linear waits until it is.
%
%       ?- {Heads = Hens + Goats, Legs = 2*Hens + 4*Goats}, Heads = 10, Legs = 26.
%          Hens = 7, Goats = 3.
{Constraints} :- post(clpq, Constraints).

%!  entailed(+Constraint) is semidet.
%
%   Constraint follows from the linear constraints so far.
%
%       ?- {_X > _Y, _Y > 1}, entailed(_X > 1).
%          true.
entailed(Constraint) :- entailed(clpq, Constraint).

%!  inf(+Expression, -Infimum) is semidet.
%!  inf(+Expression, -Infimum, +Variables, -Vertex) is semidet.
%
%   Infimum is the greatest lower bound of Expression, and Vertex has the values of Variables there. Nothing
%   is constrained. Fails if there is no bound.
%
%       ?- {_X >= 1, _Y >= _X + 1}, inf(_X + _Y, Infimum, [_X,_Y], Vertex).
%          Infimum = 3, Vertex = [1,2].
inf(Expression, Infimum) :- extreme(clpq, inf(Expression, Infimum), 1, Expression, Infimum, [], _).

inf(Expression, Infimum, Variables, Vertex) :-
    extreme(clpq, inf(Expression, Infimum, Variables, Vertex), 1, Expression, Infimum, Variables, Vertex).

%!  sup(+Expression, -Supremum) is semidet.
%!  sup(+Expression, -Supremum, +Variables, -Vertex) is semidet.
%
%   As inf/2 and inf/4, for the least upper bound.
%
%       ?- {2*_X < 3}, sup(_X, Supremum).
%          Supremum = 3r2.
sup(Expression, Supremum) :- extreme(clpq, sup(Expression, Supremum), -1, Expression, Supremum, [], _).

sup(Expression, Supremum, Variables, Vertex) :-
    extreme(clpq, sup(Expression, Supremum, Variables, Vertex), -1, Expression, Supremum, Variables, Vertex).

%!  minimize(+Expression) is semidet.
%
%   Expression equals its infimum. Fails if it has none, or cannot reach it.
%
%       ?- {X >= 1, Y >= X + 1}, minimize(Y).
%          X = 1, Y = 2.
minimize(Expression) :- attain(clpq, minimize(Expression), 1, Expression).

%!  maximize(+Expression) is semidet.
%
%   Expression equals its supremum. Fails if it has none, or cannot reach it.
%
%       ?- {X + Y =< 4, X =< 3}, maximize(2*X + Y).
%          X = 3, Y = 1.
maximize(Expression) :- attain(clpq, maximize(Expression), -1, Expression).

%!  bb_inf(+Integers, +Expression, -Infimum) is semidet.
%!  bb_inf(+Integers, +Expression, -Infimum, -Vertex) is semidet.
%
%   Infimum is that of Expression when the variables in the list Integers are whole numbers, and Vertex has
%   their values there. Nothing is constrained. The search may not end if they have no bounds.
%
%       ?- {2*_X >= 1, _Y > _X}, bb_inf([_X,_Y], _X + _Y, Infimum, Vertex).
%          Infimum = 3, Vertex = [1,2].
bb_inf(Integers, Expression, Infimum) :- bb_inf(Integers, Expression, Infimum, _).

bb_inf(Integers, Expression, Infimum, Vertex) :-
    Goal = bb_inf(Integers, Expression, Infimum, Vertex),
    integer_minimum(clpq, Goal, Integers, 0, Expression, Infimum, Vertex).

%!  dump(+Variables, +Names, -Constraints) is semidet.
%
%   Constraints say all that is known of Variables, with Names in their place and other variables eliminated.
%
%       ?- {_X + _Y =< 3, _Y >= 1}, dump([_X], [x], Constraints).
%          Constraints = [x =< 2].
dump(Variables, Names, Constraints) :- dumped(Variables, Names, Constraints).

%!  clp_type(+Variable, -Library) is semidet.
%
%   Variable is constrained by Library, which is `clpq` or `clpr`.
%
%       ?- {_X > 0}, clp_type(_X, Library).
%          Library = clpq.
clp_type(Variable, Library) :- is_of(Library, Variable).
