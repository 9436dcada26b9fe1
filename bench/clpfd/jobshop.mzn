% Same model and search as jobshop.pl.
% answer: last
include "disjunctive.mzn";
int: n;
int: m;
array[1..n, 1..m] of int: machine;
array[1..n, 1..m] of int: d;
array[1..n, 1..m] of var 0..sum(d): s;
var 0..sum(d): end;
constraint forall(j in 1..n, k in 2..m)(s[j, k] >= s[j, k - 1] + d[j, k - 1]);
constraint forall(j in 1..n)(s[j, m] + d[j, m] <= end);
constraint forall(c in 1..m)(disjunctive(
  [s[j, k] | j in 1..n, k in 1..m where machine[j, k] = c],
  [d[j, k] | j in 1..n, k in 1..m where machine[j, k] = c]));
solve :: int_search(array1d(s) ++ [end], first_fail, indomain_min) minimize end;
output [show(end)];
