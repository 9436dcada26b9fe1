% Goals that wait for a variable. The attribute is one goal, or '$and'(Earlier, Later).
:- module(freeze, [freeze/2, frozen/2]).

:- meta_predicate freeze(?, 0).

%!  freeze(?Variable, :Goal) is nondet.
%
%   Runs Goal as soon as Variable is bound.
%
%       ?- freeze(X, Y is X + 1), X = 1.
%          Y = 2.
freeze(Variable, Goal) :- ( var(Variable) -> suspend(Variable, Goal) ; call(Goal) ).

suspend(Variable, Goals) :-
    (   get_attr(Variable, freeze, Earlier) -> put_attr(Variable, freeze, '$and'(Earlier, Goals))
    ;   put_attr(Variable, freeze, Goals)
    ).

attr_unify_hook(Goals, Value) :- ( var(Value) -> suspend(Value, Goals) ; thaw(Goals) ).

thaw(Goals) :- ( Goals = '$and'(Earlier, Later) -> thaw(Earlier), thaw(Later) ; call(Goals) ).

attribute_goals(Variable) --> { get_attr(Variable, freeze, Goals) }, residuals(Goals, Variable).

residuals(Goals, Variable) -->
    (   { Goals = '$and'(Earlier, Later) }
    ->  residuals(Earlier, Variable), residuals(Later, Variable)
    ;   [freeze(Variable, Goals)]
    ).

%!  frozen(@Term, -Goal) is det.
%
%   Goal is the conjunction of all that waits on the variables of Term, or `true`.
%
%       ?- freeze(X, write(X)), frozen(X, Goal).
%          Goal = freeze(X, user:write(X)).
frozen(Term, Goal) :-
    term_attvars(Term, Constrained),
    maplist('$hooked_attributes', Constrained, Attributes),
    term_variables(Constrained-Attributes, Variables),
    copy_term(Variables, Copies, Goals),
    maplist(restored, Copies, Variables),
    sort(Goals, Distinct),
    (   Distinct = [First|Rest] -> conjunction(Rest, First, Goal) ; Goal = true ).

% A copy that is bound is a mark that some attribute_goals//1 made, and must not reach the original.
restored(Copy, Variable) :- ( var(Copy) -> Copy = Variable ; true ).

conjunction([], Last, Last).
conjunction([Next|Rest], First, (First, Goal)) :- conjunction(Rest, Next, Goal).
