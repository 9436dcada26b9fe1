% answer: last
include "../clpfd/golomb.mzn";
n = 11;
