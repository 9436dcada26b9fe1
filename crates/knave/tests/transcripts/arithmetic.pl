% Arithmetic functions defined in Prolog.
:- use_module(library(arithmetic)).
:- arithmetic_function(twice/1).
:- arithmetic_function(answer/0).
twice(X, Y) :- Y is 2*X.
answer(42).
sum(X) :- X is twice(1+2) + answer.
nested(X) :- X is twice(twice(2)).
small(X) :- twice(X) < 10.
?- sum(X).
   X = 48, det.
?- nested(X).
   X = 8, det.
?- small(4), \+ small(5).
   det.
?- arithmetic_expression_value(2*3+1, X).
   X = 7, det.
?- arithmetic_expression_value(_, _).
   instantiation_error.
