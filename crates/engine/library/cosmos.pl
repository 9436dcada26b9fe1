% Cosmos values, for Prolog that calls a Cosmos file or is called by one. A Cosmos string is an
% atom, a range is Low..High, and a functor with no arguments is a compound such as 'None'().
:- module(cosmos_values,
          [ cosmos_table/2,
            '$rel'/3, '$rel'/4, '$rel'/5, '$rel'/6, '$rel'/7, '$rel'/8, '$rel'/9, '$rel'/10 ]).

:- use_module(library(cosmos/runtime), []).

%!  cosmos_table(?Table, ?Pairs) is semidet.
%
%   Table is the Cosmos table whose entries are Pairs, a list of Key-Value. A given Table yields
%   them in the order of their keys.
%
%       ?- cosmos_table(_Hero, [name-'Ida', hp-10]), cosmos_table(_Hero, Pairs).
%          Pairs = [hp-10, name-'Ida'].
cosmos_table(Table, Pairs) :-
    (   nonvar(Table) -> cosmos:table_pairs(Table, Pairs)
    ;   must_be(list(pair), Pairs), cosmos:new_table(Pairs, Table)
    ).

% A Cosmos relation is '$rel'(Name, Arities, Closure), so these let call/N take one.
'$rel'(_, _, Goal) :- call(Goal).
'$rel'(_, _, Goal, A) :- call(Goal, A).
'$rel'(_, _, Goal, A, B) :- call(Goal, A, B).
'$rel'(_, _, Goal, A, B, C) :- call(Goal, A, B, C).
'$rel'(_, _, Goal, A, B, C, D) :- call(Goal, A, B, C, D).
'$rel'(_, _, Goal, A, B, C, D, E) :- call(Goal, A, B, C, D, E).
'$rel'(_, _, Goal, A, B, C, D, E, F) :- call(Goal, A, B, C, D, E, F).
'$rel'(_, _, Goal, A, B, C, D, E, F, G) :- call(Goal, A, B, C, D, E, F, G).
