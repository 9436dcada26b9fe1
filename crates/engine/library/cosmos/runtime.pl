% What compiled Cosmos calls. It exports nothing: every call names the module.
%
% A number is an integer if it is whole and otherwise a float, a string is an atom, a list is a
% list, and a functor is a compound. The names of the other values cannot be written in Cosmos:
%
%     '..'(Low, High)                 a range, and also a domain of library(clpfd)
%     '$row'(_), '$table'(_, _)       a table; see tables.pl
%     '$object'(Table)                an object, with its prototype's fields among its own
%     '$rel'(Name, Arities, Closure)  a relation
%     '$file'(Stream)                 an open file
%
% A predicate named 'module.name' is in the standard library: the compiler asks for no other list.
:- module(cosmos, []).

:- include(values).
:- include(waiting).
:- include(numbers).
:- include(conditions).
:- include(tables).
:- include(collections).
:- include(relations).
:- include(printing).
:- include(programs).
:- include(answers).
:- include(io).
:- include(math).
:- include(list).
:- include(string).
:- include(table).
:- include(logic).
