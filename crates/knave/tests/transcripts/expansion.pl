goal_expansion(is_large(N), N > 9).
goal_expansion(first(Goal), (Goal -> true)).

size(N, Size), is_large(N) => Size = large.
size(_, Size) => Size = small.
?- size(10, Large), size(1, Small).
   Large = large, Small = small.

either(X) :- ( first(X = 1) ; X = 2 ).
?- either(X).
   X = 1 ; X = 2.

% A meta-predicate's declaration is enough, before its clauses.
:- meta_predicate twice(0).
checked(N) :- twice(is_large(N)).
twice(Goal) :- call(Goal), call(Goal).
?- checked(10).
   true.

% What is known of a variable where its goal stands.
goal_expansion(note(X, Notes), Notes = Found) :- findall(Property, var_property(X, Property), Found).
noted(Old, A, B, C) :- note(Old, A), \+ \+ New = 1, ( New = 2, fail ; note(New, B) ), note(New, C).
?- noted(_, A, B, C).
   A = [fresh(false),singleton(false),name('Old')], B = [fresh(true),singleton(false),name('New')],
   C = [fresh(false),singleton(false),name('New')].
?- expand_goal(is_large(1), 0-11, Goal, Positions).
   Goal = (1 > 9), Positions = _.
