% Another name for library(http/json).
:- module('$json', []).

:- reexport(library(http/json)).
