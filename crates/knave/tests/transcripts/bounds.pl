:- use_module(library(clp/bounds)).

?- Letters = [S,E,N,D,M,O,R,Y], Letters in 0..9, all_different(Letters), S #\= 0, M #\= 0,
   1000*S + 100*E + 10*N + D + 1000*M + 100*O + 10*R + E #= 10000*M + 1000*O + 100*N + 10*E + Y,
   label(Letters).
   Letters = [9,5,6,7,1,0,8,2].
?- X in 0..4+5, X / 2 #= 3, indomain(X).
   X = 6
;  X = 7.
?- X in 1..3, X #> 2 #=> X #= 1, X #= 2 #<= X #< 2, label([X]).
   X = 2.
?- [X,Y] in 0..2, sum([X,Y], #=<, 2), labeling([max(X + Y)], [X,Y]).
   X = 0, Y = 2.
?- _ in 3.
   type_error(range, 3).
