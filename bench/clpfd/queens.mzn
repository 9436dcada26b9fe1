% Same model and search as queens.pl. Ask for all solutions.
% answer: count
int: n;
array[1..n] of var 1..n: q;
constraint forall(i, j in 1..n where i < j)(
  q[i] != q[j] /\ q[i] != q[j] + (j - i) /\ q[j] != q[i] + (j - i));
solve :: int_search(q, first_fail, indomain_min) satisfy;
output [];
