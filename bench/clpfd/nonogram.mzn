% Same model and search as nonogram.pl. Ask for all solutions.
% Here a cell is 1 when blank and 2 when filled.
% answer: count
include "regular.mzn";
int: n;
% Each row of these has the runs of one line, filled up with zeros.
array[int, int] of int: rows;
array[int, int] of int: columns;
array[1..n, 1..n] of var 1..2: x;
predicate line(array[int] of var int: cells, array[int] of int: runs) =
  let {
    set of int: blanks =
      {1} union {1 + r + sum(runs[1..r]) | r in index_set(runs) where runs[r] > 0};
    int: m = max(blanks);
    array[int] of int: pattern = [bool2int(not (s in blanks)) | s in 1..m];
  } in
  regular(cells, m, 2, array2d(1..m, 1..2,
    [if s < m /\ pattern[min(s + 1, m)] = c then s + 1
     elseif c = 0 /\ pattern[s] = 0 then s else 0 endif | s in 1..m, c in 0..1]),
    1, {m - 1, m});
constraint forall(i in 1..n)(line(x[i, ..], rows[i, ..]));
constraint forall(i in 1..n)(line(x[.., i], columns[i, ..]));
solve :: int_search(array1d(x), input_order, indomain_min) satisfy;
output [];
