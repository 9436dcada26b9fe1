% Shortest schedule of a random project. A task has a duration, a use of each
% resource, and earlier tasks that must end before it starts.
% Stresses: cumulative/2, precedences, labeling with min/1.
% Too large for SWI-Prolog.
:- use_module(library(clpfd)).

main :-
    findall(Duration-Uses-Earlier, task(Duration, Uses, Earlier), Tasks),
    pairs_keys_values(Tasks, Needs, Earliers),
    pairs_keys_values(Needs, Durations, UsesByTask),
    sum_list(Durations, Horizon),
    same_length(Tasks, Starts),
    [Finish|Starts] ins 0..Horizon,
    maplist(ends_by(Finish), Starts, Durations, Ends),
    maplist(follows_all(Ends), Starts, Earliers),
    transpose(UsesByTask, UsesByResource),
    limits(Limits),
    maplist(resource(Starts, Durations, Ends), UsesByResource, Limits),
    append(Starts, [Finish], Unknowns),
    once(labeling([bisect, min(Finish)], Unknowns)),
    format("shortest project: ~d~n", [Finish]).

ends_by(Finish, Start, Duration, End) :- End #= Start + Duration, End #=< Finish.

follows_all(Ends, Start, Earlier) :- maplist(follows(Ends, Start), Earlier).

follows(Ends, Start, Task) :- nth1(Task, Ends, End), End #=< Start.

resource(Starts, Durations, Ends, Uses, Limit) :-
    pairs_keys_values(Spans, Starts, Ends),
    maplist(using, Spans, Durations, Uses, Tasks),
    cumulative(Tasks, [limit(Limit)]).

using(Start-End, Duration, Use, task(Start, Duration, End, Use, _)).

limits([12,13,11]).

task(1, [5,3,1], []).
task(2, [1,3,4], []).
task(2, [3,4,4], []).
task(6, [5,2,5], [2]).
task(3, [2,2,2], [4]).
task(5, [1,2,3], [2]).
task(5, [2,2,5], [6]).
task(4, [5,3,5], []).
task(1, [6,5,2], [5,7]).
task(3, [4,4,6], [5]).
task(7, [5,3,5], [9]).
task(7, [3,3,4], [9,11]).
task(9, [2,4,6], [10,12]).
task(6, [6,4,6], [5]).
task(9, [5,2,4], [4,8]).
task(8, [3,4,5], [6,11]).
