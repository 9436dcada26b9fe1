% Same model and search as knights.pl. Ask for the first solution.
% answer: last
include "circuit.mzn";
int: h;
int: w;
array[1..h * w] of var 1..h * w: next;
constraint forall(a in 0..h * w - 1)(next[a + 1] in
  {b + 1 | b in 0..h * w - 1 where abs(a div w - b div w) * abs(a mod w - b mod w) = 2});
constraint circuit(next) :: domain;
solve :: int_search(next, input_order, indomain_min) satisfy;
output [show(next)];
