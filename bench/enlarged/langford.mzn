% answer: count
include "../clpfd/langford.mzn";
n = 11;
