% Same model and search as kenken.pl. Ask for all solutions.
% answer: count
include "all_different.mzn";
int: n;
array[int] of set of int: cage;
array[int] of int: goal;
set of int: products;
array[1..n * n] of var 1..n: x;
constraint forall(i in 0..n - 1)(
  all_different([x[n * i + j + 1] | j in 0..n - 1]) /\
  all_different([x[n * j + i + 1] | j in 0..n - 1]));
constraint forall(c in index_set(cage))(
  if c in products then product(p in cage[c])(x[p]) else sum(p in cage[c])(x[p]) endif = goal[c]);
solve :: int_search(x, first_fail, indomain_min) satisfy;
output [];
