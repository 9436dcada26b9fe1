% Tries a law on its cases.
:- module(law_trial, [trial/5]).

:- use_module(cases).

% trial(+Module, +Given, +Claim, +Bounds, -Verdict): Bounds is bounds(Cases, Seconds, Inferences).
% Verdict is End-Count, for the Count cases that held. End is `all`, the name of the bound that was
% reached, or unsettled(Goals) or broken(Reason), with the variables of Given bound to that case.
trial(Module, Given, Claim, bounds(Most, Seconds, Limit), End-Count) :-
    statistics(inferences, Start),
    Tally = tally(0, Start),
    Search = ( first_stop(Module, Given, Claim, Most, Limit, Tally, End) -> true ; End = all ),
    Timed = ( Seconds == none -> Search ; '$within'(Seconds, Search, End = time) ),
    setup_call_cleanup('$check_commits'(WasStrict, true),
                       once('$silently'(Timed)),
                       '$check_commits'(_, WasStrict)),
    arg(1, Tally, Count).

first_stop(Module, Given, Claim, Most, Limit, Tally, End) :-
    % A generator may have to search for its next case, so it is allowed more.
    Wide is 10 * Limit,
    '$residue_mark'(Mark),
    generate(Given, Module, Wide, Tally, Trouble),
    ( var(Trouble) -> guarded(( labelled(Given), can_hold(Given, Mark) ), Wide, Trouble) ; true ),
    arg(1, Tally, Count0),
    (   Count0 =:= Most -> End = cases
    ;   Trouble == fruitless -> End = inferences
    ;   nonvar(Trouble) -> ending(Trouble, End)
    ;   objection(Module:Claim, Limit, Reason) -> ending(Reason, End)
    ;   Count is Count0 + 1, nb_setarg(1, Tally, Count),
        statistics(inferences, Now), nb_setarg(2, Tally, Now),
        fail
    ).

ending(Reason, End) :-
    ( Reason = raised(error(unsettled_constraints(Goals), _)) -> End = unsettled(Goals) ; End = broken(Reason) ).

% Each goal is guarded by itself, so that trouble in one keeps the bindings of those before it.
generate(Given, Module, Limit, Tally, Trouble) :-
    (   nonvar(Given), Given = (First, Rest), \+ '$has_cut'(Given)
    ->  generate(First, Module, Limit, Tally, Trouble),
        (   nonvar(Trouble) -> true
        ;   statistics(inferences, Now), arg(2, Tally, LastCase), Now - LastCase > Limit
        ->  Trouble = fruitless
        ;   generate(Rest, Module, Limit, Tally, Trouble)
        )
    ;   guarded(Module:Given, Limit, Trouble)
    ).

% The count is looked at too, since the rules may have caught the limit's ball.
objection(Claim, Limit, Reason) :-
    forget_reason,
    statistics(inferences, Before),
    (   guarded(settled(Claim), Limit, Trouble) -> true
    ;   reason(Why), Trouble = false(Why)
    ),
    '$check_time',
    statistics(inferences, After),
    ( After - Before > Limit -> Reason = endless(Limit) ; nonvar(Trouble), Reason = Trouble ).

guarded(Goal, Limit, Trouble) :-
    catch(call_with_inference_limit(Goal, Limit, Result), Ball,
          ( '$check_time', Trouble = raised(Ball) )),
    ( Result == inference_limit_exceeded -> Trouble = endless(Limit) ; true ).
