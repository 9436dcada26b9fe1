% answer: last
include "../clpfd/knights.mzn";
h = 50;
w = 50;
