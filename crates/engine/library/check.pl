% Faults that show in the text of the loaded program. `knave check` looks for the same ones.
:- module(check, [check/0, list_undefined/0, list_undefined/1]).

:- use_module(library(laws/check)).
:- use_module(library(laws/lint)).

%!  check is det.
%!  list_undefined is det.
%!  list_undefined(+Options) is det.
%
%   Warn of each call to a predicate that is not defined. check/0 also warns of clauses that can never
%   be reached. Options are ignored.
check :- lint_program(files).

list_undefined :- list_undefined([]).

list_undefined(_) :- program_clauses(files, Predicates), warn_of_undefined(Predicates).
