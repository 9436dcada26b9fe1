% A finding as text for a person, and as the term of a JSON object.
:- module(why_report, [write_finding/1, finding_json/2]).

:- use_module(entries).

write_finding(proved(Steps)) :-
    format("Yes: the goal succeeds, by this proof:~n~n"),
    write_steps(Steps, 2).
write_finding(unsettled(Steps, Pending)) :-
    format("Perhaps: the goal succeeds only if these can hold, and knave cannot tell:~n~n  ~s~n~n", [Pending]),
    format("The rest is by this proof:~n~n"),
    write_steps(Steps, 2).
write_finding(conflict(Constraints, Domains, IsMinimal, IsOnly)) :-
    write_conflict(Constraints, Domains, IsMinimal),
    (   IsOnly == true -> true
    ;   format("~nThis is the attempt that got furthest. Other clauses or branches failed too.~n")
    ).
write_finding(failed(Failures)) :-
    format("No: the goal fails. These got furthest, and could not be proved:~n"),
    maplist(write_failure, Failures).
write_finding(raised(Error)) :-
    format("The goal throws:~n~n"),
    write_line(2, "", Error).
write_finding(unfinished(Seconds)) :-
    format("The goal neither succeeded nor failed in ~w seconds.~n", [Seconds]).
write_finding(unfinished(_, [Again|Callers], IsCertain)) :-
    (   IsCertain == true -> format("The goal never ends: this call is")
    ;   format("The goal did not end. It had come to this call, which is")
    ),
    format(" the same as one of its callers.~n~n"),
    write_line(2, "", Again), maplist(write_line(4, "for "), Callers),
    format("~nMake the recursion get nearer to its end before it calls itself, or declare the predicate with table/1.~n"),
    format("In a tabled predicate, write tnot/1 for a \\+ that the recursion passes through.~n").

write_conflict([], Domains, _) :- !,
    format("No solution: the domains conflict by themselves.~n~n"),
    write_entries(Domains, domains).
write_conflict(Constraints, Domains, IsMinimal) :-
    length(Constraints, Count),
    (   Count =:= 1 -> format("No solution: this constraint cannot hold.~n~n")
    ;   IsMinimal == true
    ->  format("No solution: these ~D constraints conflict. Drop any one, and the rest can hold.~n~n",
               [Count])
    ;   format("No solution: these ~D constraints conflict.~n~n", [Count])
    ),
    write_entries(Constraints, constraints),
    ( Domains == [] -> true ; format("~nwith the domains~n~n"), write_entries(Domains, domains) ),
    (   IsMinimal == true -> true
    ;   format("~nThe time limit was reached, so the set may not be minimal.~n")
    ).

write_line(Indent, Lead, Text-Place) :-
    format("~*c~s~s", [Indent, 0' , Lead, Text]),
    ( Place == none -> true ; format(" ~t~60| "), '$write_place'(Place) ),
    nl.

write_steps(Steps, Indent) :-
    (   length(Shown, 30), append(Shown, [_, _|Others], Steps)
    ->  maplist(write_step(Indent), Shown),
        length([_, _|Others], Count),
        format("~*c... and ~d more goals~n", [Indent, 0' , Count])
    ;   maplist(write_step(Indent), Steps)
    ).

write_step(Indent, folded) :- !, format("~*c...~n", [Indent, 0' ]).
write_step(Indent, step(Goal, Steps)) :-
    write_line(Indent, "", Goal),
    Inner is Indent + 2,
    write_steps(Steps, Inner).

write_failure(failure(Goal, Callers, Heads)) :-
    nl,
    write_line(2, "", Goal),
    (   Heads == none -> true
    ;   Heads = held(Steps) -> format("    since this holds:~n"), write_steps(Steps, 6)
    ;   Heads == [] -> format("    it has no clauses~n")
    ;   format("    no head matches; the closest:~n"), maplist(write_line(6, ""), Heads)
    ),
    maplist(write_line(4, "for "), Callers).

finding_json(Finding, json([status = Kind|Fields])) :-
    functor(Finding, Kind, _),
    fields(Finding, Fields).

fields(proved(Steps), [proof = Proof]) :- convlist(step_json, Steps, Proof).
fields(unsettled(Steps, Pending), [pending = Pending, proof = Proof]) :- convlist(step_json, Steps, Proof).
fields(conflict(Constraints, Domains, IsMinimal, IsOnly),
       [conflict = Conflict, domains = Background, minimal = @(IsMinimal), only_attempt = @(IsOnly),
        lines = Lines]) :-
    entries(Constraints, Entries), maplist(entry_json, Entries, Lines),
    maplist(maplist(posted_json), [Constraints, Domains], [Conflict, Background]).
fields(failed(Failures), [failed = Objects]) :- maplist(failure_json, Failures, Objects).
fields(raised(Error), [error = Object]) :- object(message, [], Error, Object).
fields(unfinished(Seconds, Calls, IsCertain), [seconds = Seconds, loop = Objects, certain = @(IsCertain)]) :-
    maplist(object(goal, []), Calls, Objects).
fields(unfinished(Seconds), [seconds = Seconds]).

entry_json(entry(Place, Total, Members), json([line = Line, file = File, count = Count, total = Total])) :-
    length(Members, Count),
    place_json(Place, File, Line).

posted_json(posted(Goal, Callers0, _, _), Object) :-
    maplist(object(goal, []), Callers0, Callers),
    object(constraint, [callers = Callers], Goal, Object).

step_json(step(Goal, Steps), Object) :-
    ( Steps == [folded] -> Folded = true ; Folded = false ),
    convlist(step_json, Steps, Because),
    object(goal, [because = Because, folded = @(Folded)], Goal, Object).

failure_json(failure(Goal, Callers0, Heads0), Object) :-
    maplist(object(goal, []), Callers0, Callers),
    ( is_list(Heads0) -> maplist(object(head, []), Heads0, Heads) ; Heads = [] ),
    ( Heads0 = held(Steps) -> convlist(step_json, Steps, Proof), More = [because = Proof] ; More = [] ),
    object(goal, [closest = Heads, callers = Callers|More], Goal, Object).

object(Key, More, Text-Place, json([line = Line, Key = Text, file = File|More])) :-
    place_json(Place, File, Line).

place_json(Place, File, Line) :-
    ( Place = place(File, Line, _) -> true ; Line = @(null), File = @(null) ).
