% A limit on the time that a goal may take, and goals that run at a set time.
:- module(time,
          [ call_with_time_limit/2, alarm/3, alarm/4, alarm_at/3, alarm_at/4, install_alarm/1,
            install_alarm/2, uninstall_alarm/1, remove_alarm/1, current_alarm/4
          ]).

:- meta_predicate call_with_time_limit(+, 0), alarm(+, 0, -), alarm(+, 0, -, +), alarm_at(+, 0, -),
                  alarm_at(+, 0, -, +), current_alarm(?, :, ?, ?).

% known(Number, Thread, Goal, IsRemovedAfter) and due(Number, Time, Status).
:- dynamic known/4, due/3.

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

%!  alarm(+Seconds, :Goal, -Alarm) is det.
%!  alarm(+Seconds, :Goal, -Alarm, +Options) is det.
%!  alarm_at(+Time, :Goal, -Alarm) is det.
%!  alarm_at(+Time, :Goal, -Alarm, +Options) is det.
%
%   Has this thread run Goal after Seconds, or at a Time as get_time/1 gives it, between two of its own
%   goals. With `remove(true)` the alarm is then removed, and with `install(false)` it is not set yet.
%
%       ?- alarm(0.01, throw(ring), _, [remove(true)]), repeat, fail.
%          throws(ring).
alarm(Seconds, Goal, Alarm) :- alarm(Seconds, Goal, Alarm, []).

alarm(Seconds, Goal, Alarm, Options) :- from_now(Seconds, Time), alarm_at(Time, Goal, Alarm, Options).

alarm_at(Time, Goal, Alarm) :- alarm_at(Time, Goal, Alarm, []).

alarm_at(Time, Goal, '$alarm'(Number), Options) :-
    must_be(number, Time), must_be(list, Options), option(remove(IsRemoved), Options, false),
    with_mutex('$alarm', flag('$alarm', Number, Number + 1)),
    thread_self(Own), assertz(known(Number, Own, Goal, IsRemoved)), assertz(due(Number, Time, inactive)),
    ( option(install(true), Options, true) -> install(Number, Time) ; true ).

from_now(Seconds, Time) :- must_be(number, Seconds), get_time(Now), Time is Now + Seconds.

%!  install_alarm(+Alarm) is det.
%!  install_alarm(+Alarm, +Seconds) is det.
%!  uninstall_alarm(+Alarm) is det.
%!  remove_alarm(+Alarm) is det.
%
%   Set an alarm of this thread again, for its time or for Seconds from now; stop it; and forget it.
install_alarm(Alarm) :- numbered(Alarm, Number), due(Number, Time, _), !, install(Number, Time).

install_alarm(Alarm, Seconds) :- numbered(Alarm, Number), from_now(Seconds, Time), install(Number, Time).

uninstall_alarm(Alarm) :- numbered(Alarm, Number), '$stop_timer'(Number), set_status(Number, inactive).

remove_alarm(Alarm) :- sig_atomic(( numbered(Alarm, Number), forget(Number) )).

numbered(Alarm, Number) :-
    must_be(nonvar, Alarm),
    ( Alarm = '$alarm'(Number), integer(Number) -> true ; type_error(alarm, Alarm) ),
    ( known(Number, _, _, _) -> true ; domain_error(alarm, Alarm) ).

install(Number, Time) :-
    ( due(Number, _, scheduled) -> permission_error(install, alarm, '$alarm'(Number)) ; true ),
    retractall(due(Number, _, _)), assertz(due(Number, Time, scheduled)),
    get_time(Now), Seconds is Time - Now,
    '$start_timer'(Number, Seconds, time:ring(Number)).

set_status(Number, Status) :- once(retract(due(Number, Time, _))), assertz(due(Number, Time, Status)).

forget(Number) :- '$stop_timer'(Number), retractall(known(Number, _, _, _)), retractall(due(Number, _, _)).

ring(Number) :-
    known(Number, _, Goal, IsRemoved),
    ( IsRemoved == true -> forget(Number) ; '$stop_timer'(Number), set_status(Number, done) ),
    call(Goal).

%!  current_alarm(?Time, :Goal, ?Alarm, ?Status) is nondet.
%
%   Alarm is one of this thread's. Status is `scheduled`, `inactive` or `done`.
current_alarm(Time, Qualified, '$alarm'(Number), Status) :-
    strip_module(Qualified, _, Goal), thread_self(Own),
    known(Number, Own, _:Goal, _), due(Number, Time, Status).
