% answer: each
include "../clpfd/magic_series.mzn";
n = 150;
