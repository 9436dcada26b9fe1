% A limit on the time that a goal may take.
:- module(time, [call_with_time_limit/2]).

:- meta_predicate call_with_time_limit(+, 0).

%!  call_with_time_limit(+Seconds, :Goal) is semidet.
%
%   As once/1, but throws `time_limit_exceeded` when Seconds of wall time have passed.
%
%       ?- call_with_time_limit(0.01, (repeat, fail)).
%          throws(time_limit_exceeded).
call_with_time_limit(Seconds, Goal) :-
    Time is Seconds,
    (   Time > 0
    ->  setup_call_cleanup('$tighten_deadline'(Time, Saved), once(Goal), '$restore_deadline'(Saved))
    ;   throw(time_limit_exceeded)
    ).
