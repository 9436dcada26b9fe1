% Parts goals into groups that have no variable in common.
:- module(settling_groups, [groups/2]).

% Each group has the goals that share variables, directly or not.
groups(Goals, Groups) :-
    maplist(term_variables, Goals, Variables),
    copy_term(Variables, Copies),
    maplist(merged, Copies, Keys),
    numbervars(Keys, 0, _),
    pairs_keys_values(Pairs, Keys, Goals),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Grouped),
    pairs_values(Grouped, Groups).

merged(Variables, Key) :- maplist(=(Key), Variables).
