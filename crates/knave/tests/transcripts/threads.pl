:- use_module(library(clpfd)).

status(Goal, Status) :- thread_create(Goal, Thread), thread_join(Thread, Status).

?- maplist(status, [true, fail, throw(ball), thread_exit(7), abort], Statuses).
   Statuses = [true, false, exception(ball), exited(7), exception('$aborted')].
?- thread_create(fail, _T), thread_join(_T).
   throws(error(thread_error(_, false), _)).
?- thread_create(true, _T), thread_join(_T), thread_join(_T).
   existence_error(thread, _).
?- thread_join(main, _).
   permission_error(join, thread, main).
?- thread_create(_, _).
   instantiation_error.
?- thread_create(true, _, [alias(main)]).
   permission_error(create, thread, main).
?- status(setup_call_cleanup(true, thread_exit(early), thread_send_message(main, cleaned)), S),
   thread_get_message(Message).
   S = exited(early), Message = cleaned.
?- thread_create(true, _, [detached(true), at_exit(thread_send_message(main, gone))]), thread_get_message(Message).
   Message = gone.
?- thread_create(thread_get_message(go), Name, [alias(worker)]), thread_property(worker, status(Before)),
   thread_send_message(worker, go), thread_join(worker).
   Name = worker, Before = running.

% A wait that nothing can end is an error.
?- thread_get_message(never).
   permission_error(wait, thread, main).
?- thread_create(thread_get_message(go), _T), catch(thread_join(_T), error(Error, _), true),
   thread_send_message(_T, go), thread_join(_T).
   Error = permission_error(wait, thread, main).

% A busy thread does not keep the others waiting, even in the solver.
:- dynamic raised/0.

pigeons :- length(Holes, 14), Holes ins 1..13, all_different(Holes), label(Holes).

?- thread_create(( repeat, raised, ! ), _T), sleep(0.005), assertz(raised), thread_join(_T).
   true.
?- thread_create(pigeons, _T), sleep(0.03), thread_signal(_T, throw(stop)), thread_join(_T, Status).
   Status = exception(stop).
?- status(call_with_time_limit(0.01, pigeons), Status).
   Status = exception(time_limit_exceeded).
?- thread_create(( repeat, fail ), _T), catch(call_with_time_limit(0.01, thread_join(_T)), Ball, true),
   thread_signal(_T, abort), thread_join(_T, _).
   Ball = time_limit_exceeded.

% Each has its own output, and can wait while it is redirected.
speak(Word, Other) :-
    with_output_to(string(Text), ( write(Word), thread_send_message(Other, turn), thread_get_message(turn), write(Word) )),
    thread_send_message(main, said(Word, Text)).

?- thread_create(speak(a, second), _, [alias(first)]), thread_create(speak(b, first), _, [alias(second)]),
   thread_join(first), thread_join(second), thread_get_message(said(a, A)), thread_get_message(said(b, B)).
   A = "aa", B = "bb".

% Queues.
?- message_queue_create(_Q), maplist(thread_send_message(_Q), [a(1), b(2), a(3)]),
   thread_get_message(_Q, b(B)), thread_peek_message(_Q, First), freeze(N, N > 1), thread_get_message(_Q, a(N)),
   message_queue_property(_Q, size(Size)).
   B = 2, First = a(1), N = 3, Size = 1.
?- message_queue_create(_Q, [max_size(1)]), thread_send_message(_Q, 1), thread_send_message(_Q, 2, [timeout(0)]).
   false.
?- message_queue_create(_Q, [max_size(2)]), thread_create(forall(between(1, 20, _N), thread_send_message(_Q, _N)), _T),
   findall(_M, ( between(1, 20, _), thread_get_message(_Q, _M) ), _All), thread_join(_T), numlist(1, 20, _All).
   true.
?- message_queue_create(_Q), thread_create(thread_get_message(_Q, _), _T), sleep(0.005), message_queue_destroy(_Q),
   thread_join(_T, exception(error(existence_error(Kind, _), _))).
   Kind = message_queue.
?- _X in 1..3, thread_send_message(main, var(_X)), thread_get_message(var(_Y)), fd_dom(_Y, Domain).
   Domain = 1..3.
?- thread_send_message(nobody, hello).
   existence_error(message_queue, nobody).

% Mutexes.
:- dynamic count/1.

add_one :- with_mutex(count, ( retract(count(N)), sleep(0.0002), M is N + 1, assertz(count(M)) )).

?- assertz(count(0)), findall(_T, ( between(1, 4, _), thread_create(forall(between(1, 10, _), add_one), _T) ), _Ts),
   maplist(thread_join, _Ts), count(Count).
   Count = 40.
?- mutex_create(_M), mutex_lock(_M), mutex_lock(_M), status(mutex_trylock(_M), Other), mutex_property(_M, status(Held)).
   Other = false, Held = locked(main, 2).
?- mutex_create(_M), status(mutex_lock(_M), true), mutex_unlock(_M).
   permission_error(unlock, mutex, _).
?- catch(with_mutex(door, throw(out)), out, true), mutex_property(door, status(Status)).
   Status = unlocked.

% Alarms.
ring(Word) :- write(Word), thread_send_message(main, rang).

?- alarm(600, ring(later), _A), alarm(0.01, ring(sooner), _, [remove(true)]), thread_get_message(rang), remove_alarm(_A).
   outputs("sooner").
?- alarm(600, ring(''), _A), uninstall_alarm(_A), current_alarm(_, _, _A, Before), install_alarm(_A, 0),
   thread_get_message(rang), current_alarm(_, _, _A, After), remove_alarm(_A), \+ current_alarm(_, _, _A, _).
   Before = inactive, After = done.
?- sig_atomic(( alarm(0, ring(late), _, [remove(true)]), sleep(0.005), write(first) )), thread_get_message(rang).
   outputs("firstlate").
% One that does not throw leaves a search as it was.
?- alarm(0.01, ( _X #> 1, _X #< 3, write(_X) ), _, [remove(true)]), alarm(0.1, throw(enough), _, [remove(true)]), pigeons.
   outputs("2"), throws(enough).

% library(thread).
sum_to(N, Sum) :- numlist(1, N, Ns), sum_list(Ns, Sum).
note(N) :- assertz(count(N)).

?- concurrent_maplist(sum_to, [60000, 70000, 3], Sums).
   Sums = [1800030000, 2450035000, 6].
?- concurrent_maplist(sum_to, [60000, 70000, 80000, many], _).
   type_error(integer, many).
?- concurrent(2, [sum_to(150000, _), dif(_X, a)], []), _X = a.
   false.
?- concurrent(2, [sum_to(150000, _), 1 > 2], []).
   false.
?- retractall(count(_)), concurrent_maplist(note, [1, 2, 3]), setof(_N, count(_N), Noted).
   Noted = [1, 2, 3].
?- retractall(count(_)), concurrent_forall(between(1, 300, _N), note(_N)), aggregate_all(count, count(_), Count).
   Count = 300.
?- concurrent_forall(between(1, inf, _N), ( note(_N), _N < 5 )).
   false.
?- concurrent_forall(between(1, inf, _N), _N < 5).
   false.
?- concurrent(2, [thread_get_message(post, Got), thread_send_message(post, letter)], []).
   existence_error(message_queue, post).
?- message_queue_create(_Q), concurrent(2, [thread_get_message(_Q, Got), thread_send_message(_Q, letter)], []).
   Got = letter.
?- first_solution(X, [pigeons, member(X, [a, b])], []).
   X = a.
?- first_solution(X, [fail, ( sleep(0.01), X = slow )], [on_fail(continue)]).
   X = slow.
?- first_solution(_, [throw(lost), sleep(60)], []).
   throws(lost).
?- thread_create(thread_get_message(go), _T), call_in_thread(_T, thread_self(_Own)), thread_send_message(_T, go),
   thread_join(_T), _Own == _T.
   true.
?- thread_pool_create(pool, 1, []), thread_create_in_pool(pool, thread_get_message(go), _T, []),
   catch(thread_create_in_pool(pool, true, _, [wait(false)]), error(Error, _), true),
   thread_send_message(_T, go), thread_create_in_pool(pool, true, _U, []), maplist(thread_join, [_T, _U]).
   Error = resource_error(threads_in_pool(pool)).
?- statistics(threads, Live).
   Live = 1.

% Many start before any has had a turn.
?- findall(_T, ( between(1, 12, _), thread_create(sleep(0.002), _T) ), _Ts), maplist(thread_join, _Ts).
   true.

% A loop that holds signals, or sets limits, still lets them in.
?- alarm(0.01, throw(ring), _, [remove(true)]), repeat, setup_call_cleanup(true, true, true), fail.
   throws(ring).
?- call_with_time_limit(0.01, ( repeat, call_with_inference_limit(true, 100000, _), fail )).
   throws(time_limit_exceeded).
?- thread_create(true, _T), thread_signal(_T, thread_send_message(main, late)), thread_join(_T), thread_get_message(Message).
   Message = late.

% A message finds the thread that wants it, among many that wait.
?- message_queue_create(_Q), findall(_T, ( between(1, 9, _N), thread_create(thread_get_message(_Q, for(_N)), _T) ), _Ts),
   sleep(0.005), forall(member(_N, [9, 1, 5, 2, 8, 3, 7, 4, 6]), thread_send_message(_Q, for(_N))), maplist(thread_join, _Ts).
   true.
?- thread_send_message(main, '$constrained'(a, fail)), thread_get_message(Message).
   Message = '$constrained'(a, fail).

:- thread_local own/1.

?- assertz(own(main)), thread_create(( assertz(own(other), _R), thread_send_message(main, _R) ), _T), thread_join(_T),
   thread_get_message(_Reference), catch(ignore(erase(_Reference)), _, true), own(Whose).
   Whose = main.

% A transaction is not stopped by a mutex that another thread happened to hold.
?- thread_create(( repeat, with_mutex(busy, forall(between(1, 200, _), true)), fail ), _T),
   forall(between(1, 5, _), ( sleep(0.003), transaction(with_mutex(busy, true)) )), thread_signal(_T, abort), thread_join(_T, _).
   true.

:- dynamic edge/1.
:- table seen/1 as shared.

seen(X) :- edge(X).

?- engine_create(_X, ( \+ seen(_), engine_yield(none), seen(_X) ), _E), engine_next(_E, none), assertz(edge(1)),
   abolish_all_tables, engine_next(_E, X).
   X = 1.

% One thread can feed a filter that another reads, though neither pipe holds it all.
lines(In, Count0, Count) :-
    read_line_to_string(In, Line), ( Line == end_of_file -> Count = Count0 ; Next is Count0 + 1, lines(In, Next, Count) ).

?- process_create(path(cat), [], [stdin(pipe(_To)), stdout(pipe(_From))]),
   thread_create(( forall(between(1, 400, _), format(_To, "~`ét~999|~n", [])), close(_To) ), _T),
   lines(_From, 0, Count), thread_join(_T), close(_From).
   Count = 400.

?- set_random(seed(1)), random(_A), set_random(seed(1)), status(random(_), true), random(_B), _A =:= _B.
   true.
