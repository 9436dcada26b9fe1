% Counts the placements of 13 queens with count_labelings/2.
:- use_module(library(clpfd)).
:- ensure_loaded(model:'../clpfd/queens').

main :-
    length(Rows, 13),
    Rows ins 1..13,
    model:peaceful(Rows),
    count_labelings(Rows, Count),
    format("queens 13: ~d solutions~n", [Count]).
