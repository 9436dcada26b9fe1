% The options and properties of engines, threads, queues and mutexes. docs/threads.md is the guide.
:- module('$threads',
          [ engine_create/3, engine_create/4, engine_next_reified/2,
            thread_create/2, thread_create/3, thread_join/1, thread_property/2, thread_at_exit/1,
            thread_statistics/3, thread_send_message/3, thread_get_message/3, thread_wait/2,
            thread_update/2, thread_idle/2, (thread_initialization)/1, message_queue_create/1,
            message_queue_create/2, message_queue_property/2, mutex_create/2, mutex_property/2,
            '$thread_ends'/1
          ]).

:- meta_predicate engine_create(?, 0, -), engine_create(?, 0, -, +), thread_create(0, -),
                  thread_create(0, -, :), thread_at_exit(0), thread_wait(0, +), thread_update(0, +),
                  thread_idle(0, +), thread_initialization(0).

:- dynamic initial_goal/1.
:- thread_local exit_goal/1, own_goal/1.

%!  engine_create(?Template, :Goal, -Engine) is det.
%!  engine_create(?Template, :Goal, -Engine, +Options) is det.
%
%   Makes an engine for a copy of Goal, whose answers engine_next/2 gives as Template. Options are
%   `alias(Name)` and `stack_limit(Bytes)`.
engine_create(Template, Goal, Engine) :-
    current_prolog_flag(stack_limit, Limit),
    '$engine_create'(Template, Goal, Engine, Limit).

engine_create(Template, Goal, Engine, Options) :-
    naming(Options, Engine), stack_limit(Options, Limit),
    '$engine_create'(Template, Goal, Engine, Limit).

naming(Options, Name) :-
    ( is_dict(Options) -> true ; must_be(list, Options) ),
    ( option(alias(Alias), Options) -> must_be(atom, Alias), Name = Alias ; true ).

stack_limit(Options, Limit) :-
    current_prolog_flag(stack_limit, Own), option(stack_limit(Limit), Options, Own).

%!  engine_next_reified(+Engine, -Term) is det.
%
%   As engine_next/2, but Term is `the(Answer)`, `no` or `exception(Ball)`.
engine_next_reified(Engine, Term) :-
    (   catch(( engine_next(Engine, Answer), Found = the(Answer) ), Ball, Found = exception(Ball))
    ->  Term = Found
    ;   Term = no
    ).

%!  thread_create(:Goal, -Thread) is det.
%!  thread_create(:Goal, -Thread, :Options) is det.
%
%   Starts a thread that runs a copy of Goal once. It shares the program, dynamic predicates too.
%   Options are `alias(Name)`, `stack_limit(Bytes)`, `at_exit(Goal)`, and `detached(true)` for one
%   that is not to be joined.
%
%       ?- thread_create(assertz(found(42)), _T), thread_join(_T), found(N).
%          N = 42.
thread_create(Goal, Thread) :- thread_create(Goal, Thread, []).

thread_create(Goal, Thread, Module:Options) :-
    strip_module(Goal, _, Plain), must_be(callable, Plain),
    naming(Options, Thread), stack_limit(Options, Limit),
    option(detached(IsDetached), Options, false), option(at_exit(AtExit), Options, true),
    '$thread_create'('$threads':begin(Goal, Module:AtExit), Thread, IsDetached, Limit).

begin(Goal, AtExit) :-
    strip_module(Goal, _, Plain), functor(Plain, Name, Arity), assertz(own_goal(Name/Arity)),
    thread_at_exit(AtExit),
    forall(initial_goal(Initial), ignore(Initial)),
    call(Goal).

% No one will join a detached thread to hear what went wrong.
'$thread_ends'(Status) :-
    thread_self(Own),
    (   thread_property(Own, detached(true)), own_goal(Goal) -> tell_of(Status, Own, Goal) ; true ),
    forall(retract(exit_goal(Hook)), catch(ignore(Hook), Error, print_message(warning, Error))).

tell_of(Status, Thread, Goal) :-
    (   Status == false
    ->  print_message(warning, format("thread ~p, running ~q, failed", [Thread, Goal]))
    ;   Status = exception(Ball), Ball \== '$aborted'
    ->  ( Ball = error(_, _) -> message_to_string(Ball, Text) ; format(string(Text), "~p", [Ball]) ),
        print_message(warning, format("thread ~p, running ~q, ended with: ~w", [Thread, Goal, Text]))
    ;   true
    ).

%!  thread_at_exit(:Goal) is det.
%
%   Has Goal run when this thread ends.
thread_at_exit(Goal) :- ( thread_self(main) -> at_halt(Goal) ; assertz(exit_goal(Goal)) ).

%!  thread_initialization(:Goal) is det.
%
%   Runs Goal now, and at the start of each new thread.
thread_initialization(Goal) :- assertz(initial_goal(Goal)), once(Goal).

%!  thread_join(+Thread) is det.
%
%   As thread_join/2, but it is an error if the thread's goal did not succeed.
thread_join(Thread) :-
    thread_join(Thread, Status),
    ( Status == true -> true ; throw(error(thread_error(Thread, Status), _)) ).

%!  thread_property(?Thread, ?Property) is nondet.
%
%   Property is `id(Number)`, `alias(Name)`, `status(Status)`, `detached(Bool)` or `engine(false)`.
%   Status is `running`, or as thread_join/2 gives it.
thread_property(Thread, Property) :-
    '$thread_facts'(Thread, Facts),
    has_property(thread_property, [id, alias, status, detached, engine, size, thread, debug,
                                   system_thread_id, affinity], Facts, Thread, Property).

%!  message_queue_property(?Queue, ?Property) is nondet.
%
%   Property is `size(Messages)`, `max_size(Messages)` or `alias(Name)`.
message_queue_property(Queue, Property) :-
    '$queue_facts'(Queue, Facts),
    has_property(message_queue_property, [size, max_size, alias, waiting], Facts, Queue, Property).

%!  mutex_property(?Mutex, ?Property) is nondet.
%
%   Property is `alias(Name)`, `status(unlocked)` or `status(locked(Thread, Times))`.
mutex_property(Mutex, Property) :-
    '$mutex_facts'(Mutex, Facts),
    has_property(mutex_property, [alias, status], Facts, Mutex, Property).

has_property(Domain, Keys, Facts, Subject, Property) :-
    (   var(Property) -> true
    ;   functor(Property, Key, 1), memberchk(Key, Keys) -> true
    ;   domain_error(Domain, Property)
    ),
    (   var(Subject) -> member(Subject-Property, Facts)
    ;   var(Property) -> member(_-Property, Facts)
    ;   memberchk(_-Property, Facts)
    ).

%!  thread_statistics(+Thread, +Key, -Value) is det.
%
%   As statistics/2, in Thread.
thread_statistics(Thread, Key, Value) :- call_in_thread(Thread, statistics(Key, Value)).

%!  message_queue_create(?Queue) is det.
%!  message_queue_create(-Queue, +Options) is det.
%
%   Makes a queue. Options are `alias(Name)`, and `max_size(Messages)` past which a sender waits.
%
%       ?- message_queue_create(_Q), thread_send_message(_Q, job(1)), thread_get_message(_Q, Job).
%          Job = job(1).
message_queue_create(Queue) :- '$queue_create'(Queue, 0).

message_queue_create(Queue, Options) :-
    naming(Options, Queue), option(max_size(Most), Options, 0), '$queue_create'(Queue, Most).

%!  mutex_create(-Mutex, +Options) is det.
%
%   As mutex_create/1, with the option `alias(Name)`.
mutex_create(Mutex, Options) :- naming(Options, Mutex), mutex_create(Mutex).

%!  thread_send_message(+Queue, +Term, +Options) is semidet.
%!  thread_get_message(+Queue, ?Term, +Options) is semidet.
%
%   As with two arguments, but they fail rather than wait past `timeout(Seconds)` or `deadline(Time)`.
%
%       ?- thread_get_message(main, never, [timeout(0.01)]).
%          false.
thread_send_message(Queue, Term, Options) :-
    (   patience(Options, Seconds) -> '$send_within'(Queue, Term, Seconds)
    ;   thread_send_message(Queue, Term)
    ).

thread_get_message(Queue, Term, Options) :-
    (   patience(Options, Seconds) -> '$receive_within'(Queue, Term, Seconds)
    ;   thread_get_message(Queue, Term)
    ).

% Fails if there is no limit.
patience(Options, Seconds) :-
    must_be(list, Options), option(timeout(Timeout), Options, inf),
    (   option(deadline(Time), Options) -> get_time(Now), Seconds is min(Timeout, Time - Now)
    ;   Timeout \== inf, Seconds = Timeout
    ).

%!  thread_wait(:Goal, +Options) is semidet.
%!  thread_update(:Goal, +Options) is semidet.
%
%   thread_wait/2 tries Goal every few milliseconds until it succeeds, and has the options of
%   thread_get_message/3. It never tries while a goal of thread_update/2 is running.
thread_wait(Goal, Options) :-
    get_time(Start),
    ( patience(Options, Seconds) -> End is Start + Seconds ; End is inf ),
    repeat,
    (   with_mutex('$thread_wait', Goal) -> !
    ;   get_time(Now), Now >= End -> !, fail
    ;   sleep(0.002), fail
    ).

thread_update(Goal, _) :- with_mutex('$thread_wait', Goal).

%!  thread_idle(:Goal, +Duration) is semidet.
%
%   The same as once(Goal).
thread_idle(Goal, _) :- once(Goal).
