% library(yall).
?- maplist([X,Y]>>(Y is X*2), [1,2], L).
   L = [2,4], det.
?- foldl([X,S0,S]>>(S is S0+X), [1,2,3], 0, Sum).
   Sum = 6, det.
?- maplist([X]>>(X = Y), [1,2]).
   det.
?- maplist({Y}/[X]>>(X = Y), [1,Z]).
   Y = 1, Z = 1, det.
?- maplist([Y]/[X]>>(X = Y), [1,Z]).
   type_error(lambda_free,[_]).
?- maplist(Y/[X]>>(X = Y), [1,Z]).
   instantiation_error.
?- maplist({}/[X]>>(X = Y), [1,Z]).
   det.
?- maplist(f(Y)/[X]>>(X = Y), [1,Z]).
   type_error(lambda_free,f(_)).
?- call([X]>>succ(X), 1, Y).
   Y = 2, det.
?- call([X,Y]>>true, 1).
   domain_error(lambda_parameters,[_,_]>>(user:true)).
?- call([X]>>true).
   domain_error(lambda_parameters,[_]>>(user:true)).
?- call([]>>(X = 1)).
   det.
?- call({X}/[]>>(X = 1)).
   X = 1, det.
?- call({X}/(X-Y = 1-2)).
   X = 1, det.
?- call({X}/plus(1,2), X).
   X = 3, det.
?- call(a/true).
   type_error(lambda_free,a).
?- call(foo>>true, 1).
   type_error(list,foo).
?- call(_>>true, 1).
   instantiation_error.
?- call([a|_]>>true, a).
   instantiation_error.
?- call([_]>>_, 1).
   instantiation_error.
?- call([X]>>member(X, [a,b]), Y).
   Y = a
;  Y = b, det.
?- call([A,B,C,D,E,F,G]>>(G is A+B+C+D+E+F), 1, 2, 3, 4, 5, 6, S).
   S = 21, det.
?- call([X]>>([Y]>>(Y = X)), 1, Z).
   Z = 1, det.
?- dif(Y, 1), call([X]>>(Y = X), 1).
   dif(Y,1), det.
?- is_lambda([X]>>true).
   det.
?- is_lambda({X}/[]>>true).
   det.
?- is_lambda({X}/true).
   det.
?- is_lambda(foo>>true).
   false.
?- is_lambda([_]>>_).
   false.
?- lambda_calls([X]>>foo(X), 2, G).
   G = foo(_,_), det.
?- lambda_calls([X]>>foo(X), [a,b], G).
   G = foo(a,b), det.
?- lambda_calls({X}/foo(X), [a], G).
   G = foo(X,a), det.
?- lambda_calls('>>'([X], foo(X), a, b), G).
   G = foo(a,b), det.
?- Count = count(0), maplist([_X]>>setarg(1, Count, _X), [1,2]).
   Count = count(2), det.
?- _Big = f([a,b],"s",1.5), copy_term(g(_X,_Big,[_X|_],h()), Copy), arg(2, Copy, _Part), same_term(_Part, _Big).
   Copy = g(_A,f([a,b],"s",1.5),[_A|_],h()), det.
?- _Loop = f(_Loop,_), copy_term_nat(_Loop, _Copy), _Copy =@= _Loop, _Copy \== _Loop.
   det.
