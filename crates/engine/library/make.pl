% make/0 is built in. This library is here for the programs that load it.
:- module(make, []).
