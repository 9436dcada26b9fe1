% Asking whether incremental tables are up to date, and making them so.
:- module(increval,
          [ is_incremental_subgoal/1, incr_is_invalid/1, incr_invalid_subgoals/1, incr_table_update/0,
            incr_invalidate_call/1, incr_invalidate_calls/1, incr_propagate_calls/1
          ]).

:- meta_predicate is_incremental_subgoal(:), incr_is_invalid(:), incr_invalidate_call(:),
                  incr_invalidate_calls(:), incr_propagate_calls(:).

%!  is_incremental_subgoal(?Goal) is nondet.
%
%   Goal unifies with the call of a complete table that is incremental or monotonic.
is_incremental_subgoal(Qualified) :- strip_module(Qualified, Module, Goal), staleness(Module:Goal, _).

staleness(Module:Goal, Staleness) :-
    current_table(Module:Call, _), '$table_staleness'(Module:Call, Staleness), Call = Goal.

%!  incr_is_invalid(:Goal) is semidet.
%
%   The table of this variant must be filled again at its next call. A monotonic one that is not lazy
%   is first brought up to date if clauses have only been added, as it would have been in SWI-Prolog.
incr_is_invalid(Goal) :- update(grown), '$table_staleness'(Goal, changed).

update(Staleness) :- forall(( staleness(Module:Goal, Staleness), Module:Goal ), true).

%!  incr_invalid_subgoals(-Goals) is det.
%
%   Goals are the calls of all such tables, with their modules.
incr_invalid_subgoals(Goals) :- update(grown), findall(Module:Goal, staleness(Module:Goal, changed), Goals).

%!  incr_table_update is det.
%
%   Brings every table up to date.
incr_table_update :- update(grown), update(changed).

%!  incr_invalidate_call(:Goal) is det.
%!  incr_invalidate_calls(:Goal) is det.
%!  incr_propagate_calls(:Goal) is det.
%
%   Say that the answers to Goal have changed, for a reason that tables cannot see.
incr_invalidate_call(Goal) :- incr_invalidate_calls(Goal).

incr_invalidate_calls(Goal) :- '$touch_clauses'(Goal), abolish_table_subgoals(Goal).

incr_propagate_calls(Goal) :- incr_invalidate_calls(Goal).
