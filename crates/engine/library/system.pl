% This library is here for the programs that load it, as those written for SICStus Prolog do.
:- module(swi_system_utilities, []).
