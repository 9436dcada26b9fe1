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
