% Same model and search as kenken.pl. Ask for all solutions.
% answer: count
include "all_different.mzn";
int: n = 8;
array[1..n * n] of var 1..n: x;
constraint forall(i in 0..n - 1)(
  all_different([x[n * i + j + 1] | j in 0..n - 1]) /\
  all_different([x[n * j + i + 1] | j in 0..n - 1]));
constraint x[1] * x[2] = 6;
constraint x[3] + x[4] + x[10] + x[11] = 15;
constraint x[5] + x[6] = 13;
constraint x[7] * x[8] * x[16] = 112;
constraint x[9] + x[17] = 12;
constraint x[12] + x[20] = 3;
constraint x[13] + x[14] + x[15] + x[23] = 19;
constraint x[18] + x[19] + x[27] = 14;
constraint x[21] * x[28] * x[29] * x[36] = 420;
constraint x[22] * x[30] * x[31] = 12;
constraint x[24] * x[32] * x[40] = 168;
constraint x[25] + x[26] + x[34] = 15;
constraint x[33] + x[41] = 10;
constraint x[35] + x[43] + x[44] = 18;
constraint x[37] + x[38] + x[45] = 9;
constraint x[39] * x[47] * x[48] * x[55] = 288;
constraint x[42] + x[50] = 6;
constraint x[46] * x[54] * x[62] * x[63] = 140;
constraint x[49] + x[57] + x[58] + x[59] = 14;
constraint x[51] + x[52] + x[53] + x[60] = 24;
constraint x[56] * x[64] = 5;
constraint x[61] = 8;
solve :: int_search(x, first_fail, indomain_min) satisfy;
