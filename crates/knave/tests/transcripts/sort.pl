% library(sort).
by_length(Order, A, B) :- atom_length(A, M), atom_length(B, N), compare(Order, M, N).
never_equal(Order, A-_, B-_) :- ( A < B -> Order = (<) ; Order = (>) ).
?- predsort(compare, [c,a,b,a], L).
   L = [a,b,c], det.
?- predsort(by_length, [ccc,a,bb,b,aa,d,eeee], L).
   L = [a,bb,ccc,eeee], det.
?- predsort(never_equal, [1-a,1-b,0-c,1-d,1-e,0-f,1-g], L).
   L = [0-f,0-c,1-g,1-e,1-d,1-b,1-a], det.
?- predsort([_O,_A,_B]>>(write(_A-_B), write(' '), compare(_O,_A,_B)), [5,3,1,4,2], L).
   outputs("5-3 4-2 1-2 3-1 3-2 3-4 5-4 "), L = [1,2,3,4,5], det.
?- predsort(compare, [], L).
   L = [], det.
?- predsort([_,_,_]>>fail, [a,b], _).
   false.
?- predsort([foo,_,_]>>true, [a,b], _).
   false.
?- locale_sort([b,a,c], L).
   L = [a,b,c], det.

?- _List = [b,a|_List], sort([c|_List], Sorted).
   Sorted = [a,b,c].
