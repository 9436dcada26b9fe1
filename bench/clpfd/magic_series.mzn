% Same model and search as magic_series.pl. Ask for all solutions.
% answer: each
int: n;
array[0..n - 1] of var 0..n - 1: s;
constraint forall(v in 0..n - 1)(s[v] = sum(i in 0..n - 1)(bool2int(s[i] = v)));
constraint sum(s) = n;
solve :: int_search(s, input_order, indomain_min) satisfy;
output [show(s)];
