% Same model and search as alphametic.pl. Ask for all solutions.
% answer: each
include "all_different.mzn";
int: base;
int: letters;
% A row spells a word in letters' numbers, with 0 before its start. The last is the total.
array[int, int] of int: word;
int: total = max(index_set_1of2(word));
int: width = max(index_set_2of2(word));
array[1..letters] of var 0..base - 1: digit;
function var int: value(int: w) =
  sum(j in 1..width where word[w, j] > 0)(pow(base, width - j) * digit[word[w, j]]);
constraint all_different(digit);
constraint forall(w in 1..total)(digit[word[w, min(j in 1..width where word[w, j] > 0)(j)]] != 0);
constraint sum(w in 1..total - 1)(value(w)) = value(total);
solve :: int_search(digit, input_order, indomain_min) satisfy;
output [show(digit)];
