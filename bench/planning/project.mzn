% Same model and search as project.pl.
% answer: last
include "cumulative.mzn";
array[int] of int: limit;
array[int] of int: d;
array[int, int] of int: use;
array[int] of set of int: earlier;
set of int: tasks = index_set(d);
array[tasks] of var 0..sum(d): s;
var 0..sum(d): finish;
constraint forall(t in tasks)(s[t] + d[t] <= finish);
constraint forall(t in tasks, e in earlier[t])(s[e] + d[e] <= s[t]);
constraint forall(r in index_set(limit))(cumulative(s, d, use[.., r], limit[r]));
solve :: int_search(s ++ [finish], input_order, indomain_split) minimize finish;
output [show(finish)];
