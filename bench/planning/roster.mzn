% Same model and search as roster.pl.
% answer: last
include "global_cardinality.mzn";
include "regular.mzn";
int: n;
array[1..n, 1..7, 1..3] of int: dislike;
array[1..n, 1..7] of var 1..3: shift;
var int: total = sum(i in 1..n, j in 1..7)(dislike[i, j, ..][shift[i, j]]);
% The states are rest, day1, night1, day2, night2 and tired.
array[1..6, 1..3] of int: next = [| 1,2,3 | 1,4,5 | 1,0,5 | 1,6,6 | 1,0,6 | 1,0,0 |];
constraint forall(i in 1..n)(
  let { var 2..3: off; var 0..7: days; var 1..2: nights } in
  global_cardinality(shift[i, ..], [1, 2, 3], [off, days, nights]) /\
  regular(shift[i, ..], 6, 3, next, 1, 1..6));
constraint forall(j in 1..7)(
  let { var 0..n: off; var 2..3: days; var 1..2: nights } in
  global_cardinality(shift[.., j], [1, 2, 3], [off, days, nights]));
solve :: int_search(array1d(shift), input_order, indomain_min) minimize total;
output [show(total)];
