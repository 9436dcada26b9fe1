% Programs load this library to have maplist and its kin compiled in line. That changes no
% answer, so here it is accepted and has nothing in it.
:- module(apply_macros, []).
