% The scores that a game can end with, read from the text of over/2. None of its goals is run.
:- module(game_endings, []).

% endings(-Endings): every answer of over/2 has the numbers of one of Endings, though some of those
% may never arise. It fails if the text leaves a number open, as when one is computed.
endings(Endings) :-
    findall(Scores, limit(1000, may_hold(over(_, Scores), Scores, 4)), Found),
    length(Found, Count), Count < 1000,
    maplist(numbers, Found, Endings).

numbers(Scores, Numbers) :- is_list(Scores), maplist(number_of, Scores, Numbers).

number_of(Entry, Number) :- subsumes_term(_-_, Entry), Entry = _-Number, number(Number).

% may_hold(+Goal, ?Scores, +Depth): binds no more than a proof of Goal would, for each of its
% branches. Any goal that is not followed is taken to succeed, so no ending is missed.
may_hold(Goal, Scores, Depth) :-
    (   ( var(Goal) ; numbers(Scores, _) ) -> true
    ;   Goal = (Left = Right) -> Left = Right
    ;   Goal = (Left ; Right) -> ( may_hold(Left, Scores, Depth) ; may_hold(Right, Scores, Depth) )
    ;   in_sequence(Goal, First, Second) -> may_hold(First, Scores, Depth), may_hold(Second, Scores, Depth)
    ;   Depth > 0, shares_a_variable(Goal, Scores), is_fixed(Goal)
    ->  Rest is Depth - 1, clause(user:Goal, Body), may_hold(Body, Scores, Rest)
    ;   true
    ).

in_sequence((First, Second), First, Second).
in_sequence((First -> Second), First, Second).
in_sequence((First *-> Second), First, Second).

shares_a_variable(Goal, Scores) :-
    term_variables(Scores, Variables), member(Variable, Variables), contains_var(Variable, Goal).

% The clauses of a dynamic predicate may change, and a table may add up its answers.
is_fixed(Goal) :-
    Goal \= _:_, '$is_own'(user:Goal, user),
    \+ predicate_property(user:Goal, dynamic), \+ predicate_property(user:Goal, tabled).
