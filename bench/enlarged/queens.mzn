% answer: count
include "../clpfd/queens.mzn";
n = 13;
