% answer: count
include "../clpfd/magic_square.mzn";
n = 5;
given = [1, 22, 13, 24, 5, 7];
