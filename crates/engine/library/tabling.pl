% Tabling is built in. This library is here for the programs that load it.
:- module(tabling, []).
