% Each feature is explained once.
:- use_module(library(clp/clp_distinct)).
:- use_module(library(http/http_open)).
:- http_open(somewhere, _, []).
load_xsl(_, _, _).
:- load_xml(page, _, []).
:- use_rendering(chess), use_rendering(table, [header(row)]).
