double(X, Y) :- Y #= 2 * X.
digit(X) :- X in 0..9.
:- all_different([1,2]).
:- #=(_, 1).
:- sat(1).
:- phrase(blanks, []).
