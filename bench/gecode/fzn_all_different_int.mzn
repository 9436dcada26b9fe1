% Gecode 6.2's library predates this name, so without this file MiniZinc 2.6 would
% split all_different into disequalities.
predicate all_different_int(array[int] of var int: x);
predicate fzn_all_different_int(array[int] of var int: x) = all_different_int(x);
