neighbour(a, b).
misspelt :- nieghbour(a, _).
miscounted :- neighbour(a), true.
in_library :- apend([], [], _).
:- misspelt.
:- miscounted.
:- in_library.
:- xyzzy.
:- use_module(library(list)).
:- consult(nowhere).
