% Each feature is explained once.
:- use_module(library(chr)).
:- chr_constraint less/2.
less(X, X) <=> fail.
:- use_module(library(http/http_open)).
:- use_module(library(clpr)).
:- thread_create(true, _, []).
origin(point{x: 0}).
:- use_rendering(chess), use_rendering(table, [header(row)]).
