% Help for the control constructs and the predicates that the compiler turns into code. They have
% no clauses, so their comments are here.

%!  true is det.
%
%   Succeeds.

%!  fail is failure.
%!  false is failure.
%
%   Fail.

%!  ! is det.
%
%   The cut. It gives up the other clauses of its predicate, and the other answers of the goals
%   before it in its clause.
%
%       ?- member(X, [knight,knave]), !.
%          X = knight.

%!  :First, :Second is nondet.
%
%   Calls Second for each answer of First.

%!  :Either ; :Or is nondet.
%!  :Either '|' :Or is nondet.
%
%   Gives the answers of Either, and then those of Or.
%
%       ?- ( X = knight ; X = knave ).
%          X = knight ; X = knave.

%!  :Condition -> :Then is nondet.
%
%   Calls Then for the first answer of Condition. In `( Condition -> Then ; Else )`, Else is called
%   if Condition has none.
%
%       ?- ( member(X, [1,2]) -> Y = found ; Y = none ).
%          X = 1, Y = found.

%!  :Condition *-> :Then is nondet.
%
%   Calls Then for every answer of Condition. In `( Condition *-> Then ; Else )`, Else is called if
%   Condition has none.
%
%       ?- ( member(X, [1,2]) *-> true ; X = none ).
%          X = 1 ; X = 2.

%!  \+ :Goal is semidet.
%!  not(:Goal) is semidet.
%
%   Goal has no answer. Nothing is bound.
%
%       ?- \+ member(spy, [knight,knave]).
%          true.

%!  call(:Goal) is nondet.
%!  call(:Closure, ?Argument) is nondet.
%
%   Calls Goal, or Closure with one or more arguments added. A cut inside stays inside.
%
%       ?- call(succ, 1, X).
%          X = 2.

%!  once(:Goal) is semidet.
%
%   Gives only the first answer of Goal.

%!  ignore(:Goal) is det.
%
%   As once/1, but succeeds if Goal has no answer.

%!  forall(:Condition, :Action) is semidet.
%
%   Action succeeds for every answer of Condition. Nothing is bound.
%
%       ?- forall(member(X, [2,4]), X mod 2 =:= 0).
%          true.

%!  findall(?Template, :Goal, -List) is det.
%!  findall(?Template, :Goal, -List, ?Tail) is det.
%
%   List has a copy of Template for each answer of Goal, in order, and then Tail.
%
%       ?- findall(_X-_Y, append(_X, _Y, [a]), Splits).
%          Splits = [[]-[a],[a]-[]].

%!  catch(:Goal, ?Catcher, :Recovery) is nondet.
%
%   Calls Goal. If it throws a term that unifies with Catcher, its bindings are undone and Recovery
%   is called in its place.
%
%       ?- catch(_ is 1 / 0, error(Formal, _), true).
%          Formal = evaluation_error(zero_divisor).

%!  ?Left = ?Right is semidet.
%
%   Unifies two terms. The result may be cyclic.
%
%       ?- f(X, b) = f(a, Y).
%          X = a, Y = b.

%!  @Left \= @Right is semidet.
%
%   The terms do not unify as they are now. dif/2 keeps them apart later too.

%!  -Value is +Expression is semidet.
%
%   Value is the number that the arithmetic Expression comes to.
%
%       ?- X is 2 ** 70 // 3.
%          X = 393530540239137101141.

%!  +Left < +Right is semidet.
%!  +Left =< +Right is semidet.
%!  +Left =:= +Right is semidet.
%!  +Left =\= +Right is semidet.
%!  +Left >= +Right is semidet.
%!  +Left > +Right is semidet.
%
%   Compare the values of two arithmetic expressions: less, at most, equal, unequal, at least and
%   greater.
%
%       ?- 1 + 1 =:= 2.0.
%          true.

%!  @Left == @Right is semidet.
%!  @Left \== @Right is semidet.
%
%   The terms are identical, or are not. Nothing is bound.
%
%       ?- f(_X) == f(_Y).
%          false.

%!  @Left @< @Right is semidet.
%!  @Left @=< @Right is semidet.
%!  @Left @>= @Right is semidet.
%!  @Left @> @Right is semidet.
%
%   Compare two terms in the standard order, as compare/3 does.
%
%       ?- knave @< knight.
%          true.

%!  var(@Term) is semidet.
%!  nonvar(@Term) is semidet.
%
%   Term is an unbound variable, or is not.

%!  attvar(@Term) is semidet.
%
%   Term is a variable that has attributes or constraints.

%!  atom(@Term) is semidet.
%
%   Term is an atom. Strings and `[]` are not.

%!  atomic(@Term) is semidet.
%
%   Term is neither a variable nor compound.

%!  number(@Term) is semidet.
%!  integer(@Term) is semidet.
%!  rational(@Term) is semidet.
%!  float(@Term) is semidet.
%
%   Term is a number, or one of this kind. Every integer is rational.

%!  string(@Term) is semidet.
%
%   Term is a string, which is what text in double quotes is read as.

%!  compound(@Term) is semidet.
%
%   Term has a name and arguments, as a list that is not empty does.

%!  callable(@Term) is semidet.
%
%   Term is an atom, or a compound other than a dict.
