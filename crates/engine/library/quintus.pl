% Names from Quintus Prolog that programs for SWI-Prolog use.
:- module(quintus,
          [ abs/2, acos/2, asin/2, atan/2, atan2/3, ceiling/2, cos/2, floor/2, genarg/3, log/2,
            log10/2, mode/1, on_exception/3, otherwise/0, pow/3, prolog_flag/2, raise_exception/1,
            round/2, sign/2, simple/1, sin/2, sqrt/2, tan/2
          ]).

:- meta_predicate on_exception(+, 0, 0).

%!  abs(+X, -Value) is det.
%!  sign(+X, -Value) is det.
%!  sqrt(+X, -Value) is det.
%!  sin(+X, -Value) is det.
%!  cos(+X, -Value) is det.
%!  tan(+X, -Value) is det.
%!  asin(+X, -Value) is det.
%!  acos(+X, -Value) is det.
%!  atan(+X, -Value) is det.
%!  log(+X, -Value) is det.
%!  log10(+X, -Value) is det.
%!  floor(+X, -Value) is det.
%!  ceiling(+X, -Value) is det.
%!  round(+X, -Value) is det.
%!  atan2(+Y, +X, -Value) is det.
%!  pow(+X, +Y, -Value) is det.
%
%   Value is the result of the arithmetic function of the same name.
%
%       ?- pow(2, 10, Value).
%          Value = 1024.
abs(X, Value) :- Value is abs(X).
sign(X, Value) :- Value is sign(X).
sqrt(X, Value) :- Value is sqrt(X).
sin(X, Value) :- Value is sin(X).
cos(X, Value) :- Value is cos(X).
tan(X, Value) :- Value is tan(X).
asin(X, Value) :- Value is asin(X).
acos(X, Value) :- Value is acos(X).
atan(X, Value) :- Value is atan(X).
log(X, Value) :- Value is log(X).
log10(X, Value) :- Value is log10(X).
floor(X, Value) :- Value is floor(X).
ceiling(X, Value) :- Value is ceiling(X).
round(X, Value) :- Value is round(X).
atan2(Y, X, Value) :- Value is atan2(Y, X).
pow(X, Y, Value) :- Value is X ** Y.

%!  otherwise is det.
%
%   Succeeds: the last condition of an if-then-else.
otherwise.

%!  simple(@Term) is semidet.
%
%   Term is atomic or a variable.
simple(Term) :- \+ compound(Term).

%!  genarg(?Position, +Term, ?Argument) is nondet.
%
%   The same as arg/3.
genarg(Position, Term, Argument) :- arg(Position, Term, Argument).

%!  raise_exception(+Ball).
%!  on_exception(?Catcher, :Goal, :Recovery) is nondet.
%
%   throw/1, and catch/3 with its first two arguments swapped.
raise_exception(Ball) :- throw(Ball).
on_exception(Catcher, Goal, Recovery) :- catch(Goal, Catcher, Recovery).

%!  prolog_flag(?Flag, ?Value) is nondet.
%
%   The same as current_prolog_flag/2.
prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).

%!  mode(+Declarations) is det.
%
%   Accepted and ignored, as in SWI-Prolog.
mode(_).
