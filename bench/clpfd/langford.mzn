% Same model and search as langford.pl. Ask for all solutions.
% answer: count
include "all_different.mzn";
int: n;
array[1..2 * n] of var 1..n: row;
array[1..n] of var 1..2 * n: left;
array[1..n] of var 1..2 * n: right;
constraint forall(k in 1..n)(
  row[left[k]] = k /\ row[right[k]] = k /\ (right[k] = left[k] + k + 1) :: domain);
constraint all_different(left ++ right);
solve :: int_search(left, input_order, indomain_min) satisfy;
output [];
