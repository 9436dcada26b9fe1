% Same model and search as jobshop.pl.
% answer: last
include "disjunctive.mzn";
int: n = 5;
int: m = 5;
array[1..n, 1..m] of int: machine = [| 4,1,5,2,3 | 1,5,3,4,2 | 5,1,3,4,2 | 1,5,2,4,3 | 4,5,2,3,1 |];
array[1..n, 1..m] of int: d = [| 1,5,1,5,7 | 3,9,6,9,8 | 7,6,4,3,8 | 1,9,3,2,4 | 8,1,8,5,3 |];
array[1..n, 1..m] of var 0..sum(d): s;
var 0..sum(d): end;
constraint forall(j in 1..n, k in 2..m)(s[j, k] >= s[j, k - 1] + d[j, k - 1]);
constraint forall(j in 1..n)(s[j, m] + d[j, m] <= end);
constraint forall(c in 1..m)(disjunctive(
  [s[j, k] | j in 1..n, k in 1..m where machine[j, k] = c],
  [d[j, k] | j in 1..n, k in 1..m where machine[j, k] = c]));
solve :: int_search(array1d(s) ++ [end], first_fail, indomain_min) minimize end;
output [show(end)];
