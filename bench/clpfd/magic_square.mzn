% Same model and search as magic_square.pl. Ask for all solutions.
% answer: count
include "all_different.mzn";
int: n;
array[int] of int: given;
int: total = n * (n * n + 1) div 2;
array[1..n, 1..n] of var 1..n * n: x;
constraint all_different(array1d(x));
constraint forall(i in 1..n)(sum(x[i, ..]) = total /\ sum(x[.., i]) = total);
constraint sum(i in 1..n)(x[i, i]) = total /\ sum(i in 1..n)(x[i, n + 1 - i]) = total;
constraint forall(i in index_set(given))(array1d(x)[i] = given[i]);
constraint x[1, n] < x[n, 1];
solve :: int_search(array1d(x), first_fail, indomain_min) satisfy;
output [];
