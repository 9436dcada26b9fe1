% Same model and search as sudoku.pl, one puzzle a run: set k in 1..40 and
% ask for all solutions.
% answer: each k=1..40
include "all_different.mzn";
int: k;
int: box;
int: n = box * box;
array[int, int] of int: given;
array[0..n * n - 1] of var 1..n: x;
constraint forall(p in 0..n * n - 1 where given[k, p + 1] > 0)(x[p] = given[k, p + 1]);
constraint forall(i in 0..n - 1)(
  all_different([x[n * i + j] | j in 0..n - 1]) :: domain /\
  all_different([x[n * j + i] | j in 0..n - 1]) :: domain /\
  all_different([x[n * (box * (i div box) + j div box) + box * (i mod box) + j mod box]
                 | j in 0..n - 1]) :: domain);
solve :: int_search(x, first_fail, indomain_min) satisfy;
output [show(x[p]) ++ if n > 9 then " " else "" endif | p in 0..n * n - 1];
