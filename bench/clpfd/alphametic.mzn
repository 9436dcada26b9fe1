% Same model and search as alphametic.pl. Ask for all solutions.
% answer: each
include "all_different.mzn";
var 0..9: a;
var 0..9: e;
var 0..9: i;
var 0..9: l;
var 0..9: n;
var 0..9: o;
var 0..9: p;
var 0..9: r;
var 0..9: s;
var 0..9: t;
function var int: word(array[int] of var int: w) =
  sum(j in index_set(w))(pow(10, length(w) - j) * w[j]);
constraint all_different([a,e,i,l,n,o,p,r,s,t]);
constraint forall(x in [e,i,l,p,s,t])(x != 0);
constraint word([e,a,s,t,e,r,n]) +
  word([e,n,t,r,i,e,s]) +
  word([i,n,s,e,r,t]) +
  word([l,a,n,t,e,r,n]) +
  word([p,a,r,r,o,t]) +
  word([p,o,i,n,t,e,r]) +
  word([s,t,r,a,i,n]) +
  word([s,t,r,i,p,e]) +
  word([t,e,n,s,i,o,n]) +
  word([t,o,a,s,t,e,r]) =
  word([t,r,i,p,l,e,t,s]);
solve :: int_search([a,e,i,l,n,o,p,r,s,t], input_order, indomain_min) satisfy;
output [show([a,e,i,l,n,o,p,r,s,t])];
