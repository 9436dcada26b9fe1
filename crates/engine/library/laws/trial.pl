% Tries a law on its cases.
:- module(law_trial, [trial/5]).

% trial(+Module, +Given, +Claim, +Bounds, -Verdict): Bounds is bounds(Cases, Seconds, Inferences).
% Verdict is End-Count, for the Count cases that held. End is `all`, `cases`, `time`, or
% broken(Reason) with the variables of Given bound to the counterexample.
trial(Module, Given, Claim, bounds(Most, Seconds, Limit), End-Count) :-
    Tally = tally(0),
    Search = ( first_stop(Module, Given, Claim, Most, Limit, Tally, End) -> true ; End = all ),
    (   Seconds == none
    ->  b_setval('$law_deadline', inf), '$silently'(Search)
    ;   get_time(Now), Deadline is Now + Seconds - 0.001, b_setval('$law_deadline', Deadline),
        catch('$silently'(call_with_time_limit(Seconds, Search)), time_limit_exceeded, End = time)
    ),
    arg(1, Tally, Count).

first_stop(Module, Given, Claim, Most, Limit, Tally, End) :-
    % A generator may have to search for its next case, so it is allowed more.
    ( Given = trusted(Generator) -> call(Module:Generator)
    ; Wide is 10 * Limit, generate(Given, Module, Wide, Trouble)
    ),
    arg(1, Tally, Count0),
    (   Count0 =:= Most -> End = cases
    ;   nonvar(Trouble) -> End = broken(Trouble)
    ;   objection(Module:Claim, Limit, Reason) -> End = broken(Reason)
    ;   Count is Count0 + 1, nb_setarg(1, Tally, Count), fail
    ).

% Each goal is guarded by itself, so that trouble in one keeps the bindings of those before it.
generate(Given, Module, Limit, Trouble) :-
    (   nonvar(Given), Given = (First, Rest), \+ cuts(Given)
    ->  generate(First, Module, Limit, Trouble),
        ( var(Trouble) -> generate(Rest, Module, Limit, Trouble) ; true )
    ;   guarded(Module:Given, Limit, Trouble)
    ).

cuts(Goal) :-
    nonvar(Goal),
    (   Goal == ! -> true
    ;   ( Goal = (A, B) ; Goal = (A ; B) ; Goal = (A -> B) ; Goal = (A *-> B) )
    ->  ( cuts(A) -> true ; cuts(B) )
    ).

objection(Claim, Limit, Reason) :-
    nb_setval('$law_reason', none),
    (   guarded(Claim, Limit, Trouble)
    ->  nonvar(Trouble), Reason = Trouble
    ;   nb_getval('$law_reason', Why), Reason = false(Why)
    ).

guarded(Goal, Limit, Trouble) :-
    catch(call_with_inference_limit(Goal, Limit, Result), Ball, caught(Ball, Trouble)),
    ( Result == inference_limit_exceeded -> Trouble = endless(Limit) ; true ).

caught(Ball, raised(Ball)) :-
    b_getval('$law_deadline', Deadline),
    ( Ball == time_limit_exceeded, get_time(Now), Now >= Deadline -> throw(Ball) ; true ).
