% The least total dislike in a week's roster for nurses. A shift is 1 (off),
% 2 (day) or 3 (night), and each nurse has a random dislike of each.
% Stresses: global_cardinality/2, automaton/3, element/3, a long sum, min/1.
% Too large for SWI-Prolog.
:- use_module(library(clpfd)).

main :-
    findall(Dislikes, nurse(Dislikes), Nurses),
    maplist(week, Nurses, Weeks, Costs),
    transpose(Weeks, Days),
    maplist(covered, Days),
    append(Costs, AllCosts),
    sum(AllCosts, #=, Total),
    append(Weeks, Shifts),
    once(labeling([min(Total)], Shifts)),
    format("least dislike: ~d~n", [Total]).

% The states are the days worked in a row: at most three, and no day shift
% straight after a night.
week(Dislikes, Shifts, Costs) :-
    maplist(element, Shifts, Dislikes, Costs),
    Off in 2..3, Nights in 1..2,
    global_cardinality(Shifts, [1-Off, 2-_, 3-Nights]),
    automaton(Shifts,
              [source(rest), sink(rest), sink(day1), sink(night1), sink(day2),
               sink(night2), sink(tired)],
              [arc(rest,1,rest), arc(rest,2,day1), arc(rest,3,night1),
               arc(day1,1,rest), arc(day1,2,day2), arc(day1,3,night2),
               arc(night1,1,rest), arc(night1,3,night2),
               arc(day2,1,rest), arc(day2,2,tired), arc(day2,3,tired),
               arc(night2,1,rest), arc(night2,3,tired),
               arc(tired,1,rest)]).

covered(Shifts) :-
    ByDay in 2..3, ByNight in 1..2,
    global_cardinality(Shifts, [1-_, 2-ByDay, 3-ByNight]).

nurse([[2,9,1],[4,1,7],[7,7,6],[3,1,7],[0,6,6],[9,0,7],[4,3,9]]).
nurse([[1,5,0],[0,0,8],[0,6,3],[6,0,8],[3,7,7],[8,3,5],[3,3,7]]).
nurse([[4,0,6],[8,1,2],[4,1,5],[8,6,8],[3,4,4],[9,7,8],[6,9,0]]).
nurse([[7,3,6],[6,2,5],[8,5,1],[7,8,1],[2,8,6],[5,7,0],[7,0,4]]).
nurse([[9,9,9],[6,2,2],[8,3,0],[3,8,8],[3,6,8],[5,9,5],[7,4,8]]).
nurse([[9,0,6],[8,2,8],[8,3,6],[0,7,5],[9,8,3],[8,6,7],[5,6,5]]).
