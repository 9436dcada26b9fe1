% Named limits on how many threads run at once.
:- module(thread_pool,
          [ thread_pool_create/3, thread_pool_destroy/1, current_thread_pool/1, thread_pool_property/2,
            thread_create_in_pool/4
          ]).

:- meta_predicate thread_create_in_pool(+, 0, -, :).

% Tickets is a queue with a message for each free place.
:- dynamic pool/4, member_of/2, waiting_for/2.

%!  thread_pool_create(+Pool, +Size, +Options) is det.
%
%   Makes a pool for up to Size threads, each made with Options. With `backlog(Count)`, only so many
%   requests may wait for a place.
thread_pool_create(Pool, Size, Options) :-
    must_be(ground, Pool), must_be(positive_integer, Size), must_be(list, Options),
    ( current_thread_pool(Pool) -> permission_error(create, thread_pool, Pool) ; true ),
    message_queue_create(Tickets),
    forall(between(1, Size, _), thread_send_message(Tickets, free)),
    assertz(pool(Pool, Size, Options, Tickets)).

%!  thread_pool_destroy(+Pool) is det.
%
%   Forgets a pool. Its threads run on.
thread_pool_destroy(Pool) :-
    existing(Pool, _, _, Tickets), retractall(pool(Pool, _, _, _)), message_queue_destroy(Tickets).

existing(Pool, Size, Options, Tickets) :-
    must_be(ground, Pool),
    ( pool(Pool, Size, Options, Tickets) -> true ; existence_error(thread_pool, Pool) ).

%!  current_thread_pool(?Pool) is nondet.
%
%   Pool exists.
current_thread_pool(Pool) :- pool(Pool, _, _, _).

%!  thread_pool_property(?Pool, ?Property) is nondet.
%
%   Property is `size(N)`, `free(N)`, `running(N)`, `backlog(N)`, `members(Threads)` or `options(List)`.
thread_pool_property(Pool, Property) :-
    pool(Pool, Size, Options, Tickets),
    message_queue_property(Tickets, size(Free)), Running is Size - Free,
    findall(Thread, member_of(Tickets, Thread), Threads),
    aggregate_all(count, waiting_for(Tickets, _), Waiting),
    All = [options(Options), free(Free), size(Size), members(Threads), running(Running), backlog(Waiting)],
    ( var(Property) -> member(Property, All) ; memberchk(Property, All) ).

%!  thread_create_in_pool(+Pool, :Goal, -Thread, :Options) is det.
%
%   As thread_create/3, once Pool has a free place. With `wait(false)`, a full pool is an error.
thread_create_in_pool(Pool, Goal, Thread, Module:Options) :-
    existing(Pool, _, Usual, Tickets),
    (   thread_get_message(Tickets, free, [timeout(0)]) -> true
    ;   option(wait(true), Options, true), option(backlog(Most), Usual, infinite),
        ( Most == infinite -> true ; aggregate_all(count, waiting_for(Tickets, _), Count), Count < Most )
    ->  thread_self(Own),
        setup_call_cleanup(assertz(waiting_for(Tickets, Own), Reference),
                           thread_get_message(Tickets, free), erase(Reference))
    ;   resource_error(threads_in_pool(Pool))
    ),
    append(Options, Usual, All), option(at_exit(AtExit), All, true),
    with_mutex(thread_pool,
               (   catch(thread_create(Goal, Thread, [at_exit(leave(Tickets, Module:AtExit))|All]), Error,
                         ( thread_send_message(Tickets, free), throw(Error) )),
                   assertz(member_of(Tickets, Thread))
               )).

leave(Tickets, AtExit) :-
    thread_self(Own), with_mutex(thread_pool, retractall(member_of(Tickets, Own))),
    ( pool(_, _, _, Tickets) -> thread_send_message(Tickets, free) ; true ),
    call(AtExit).
