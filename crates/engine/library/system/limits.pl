% Limits on the work that a goal may do.
:- module('$limits', [call_with_depth_limit/3, call_with_inference_limit/3]).

:- meta_predicate call_with_depth_limit(0, +, -), call_with_inference_limit(0, +, -).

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

%!  call_with_depth_limit(:Goal, +Limit, -Result) is nondet.
%
%   Calls Goal, and makes each call fail that is nested more than Limit deep. Result is the greatest
%   depth reached since the last answer. If Goal fails after meeting the limit, there is one more
%   answer, with `depth_limit_exceeded`. Goal is interpreted, and so runs far more slowly.
%
%       ?- call_with_depth_limit(append(Front, _, _), 2, Result).
%          Front = [], Result = 1 ; Front = [_], Result = 2 ; Result = depth_limit_exceeded.
call_with_depth_limit(Qualified, Limit, Result) :-
    must_be(integer, Limit),
    strip_module(Qualified, Module, Goal),
    (   nonvar(Goal), memberchk(Goal, [(_, _),(_ ; _),(_ -> _)]) -> Depth = 2 ; Depth = 1 ),
    Deepest = deepest(1),
    (   prolog_current_choice(Before),
        '$interpret'(Goal, Module, '$limits':descend(Depth, Limit, Deepest)),
        prolog_current_choice(After),
        arg(1, Deepest, Reached),
        nb_setarg(1, Deepest, 1),
        (   Before == After -> ! ; true )
    ;   arg(1, Deepest, Last), Last > Limit, Reached = depth_limit_exceeded
    ),
    Result = Reached.

descend(Depth, Limit, Deepest, Goal, Module) :-
    (   is_inline(Goal) -> call(Goal)
    ;   arg(1, Deepest, Reached),
        (   Depth > Reached -> nb_setarg(1, Deepest, Depth) ; true ),
        Depth =< Limit,
        (   functor(Goal, call, _) -> Next = Depth ; Next is Depth + 1 ),
        '$enter'(Goal, Module, [user,library], '$limits':descend(Next, Limit, Deepest))
    ).

% SWI-Prolog makes no call for these.
is_inline(_ = _).
is_inline(_ == _).
is_inline(_ \== _).
is_inline(var(_)).
is_inline(nonvar(_)).
is_inline(fail).
