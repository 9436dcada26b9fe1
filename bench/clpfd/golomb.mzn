% Same model and search as golomb.pl.
% answer: last
include "all_different.mzn";
int: n;
array[1..n] of var 0..n * n: m;
array[int] of var 1..n * n: d = [m[j] - m[i] | i, j in 1..n where i < j];
constraint m[1] = 0 /\ forall(i in 2..n)(m[i - 1] < m[i]);
constraint all_different(d) /\ d[1] < d[length(d)];
solve :: int_search(m, input_order, indomain_min) minimize m[n];
output [show(m[n])];
