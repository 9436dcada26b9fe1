% A limit on the work that a goal may do.
:- module('$limits', [call_with_inference_limit/3]).

:- meta_predicate call_with_inference_limit(0, +, -).

%!  call_with_inference_limit(:Goal, +Limit, -Result) is nondet.
%
%   Calls Goal, allowing Limit inferences for each answer. Result is `!` for a last answer, `true`
%   where there may be more, and otherwise `inference_limit_exceeded`. Built-ins and arithmetic do
%   not count, so a goal takes fewer inferences than in SWI-Prolog.
%
%       ?- call_with_inference_limit((repeat, fail), 1000, Result).
%          Result = inference_limit_exceeded.
call_with_inference_limit(Goal, Limit, Result) :-
    '$last_inference'(Outer),
    catch(limited(Goal, Limit, Outer, Outcome), Ball,
          ( '$set_last_inference'(Outer), stopped(Ball, Outcome) )),
    Result = Outcome.

% The limit is lifted whenever control leaves Goal, and set again whenever it returns.
limited(Goal, Limit, Outer, Outcome) :-
    (   '$tighten_inferences'(Limit) ; '$set_last_inference'(Outer), fail ),
    prolog_current_choice(Before),
    call(Goal),
    prolog_current_choice(After),
    '$set_last_inference'(Outer),
    (   Before == After -> !, Outcome = !
    ;   Outcome = true
    ;   '$tighten_inferences'(Limit), fail
    ).

stopped(Ball, Outcome) :- ( Ball == inference_limit_exceeded -> Outcome = Ball ; throw(Ball) ).
