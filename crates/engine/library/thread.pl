% Goals that run side by side. Those with no effects use the cores, and others take turns as threads.
:- module(thread,
          [ concurrent/3, concurrent_maplist/2, concurrent_maplist/3, concurrent_maplist/4,
            concurrent_forall/2, concurrent_forall/3, concurrent_and/2, concurrent_and/3,
            first_solution/3, call_in_thread/2
          ]).

:- use_module(settling/purity).
:- use_module(thread/jobs).

:- meta_predicate concurrent(+, :, +), concurrent_maplist(1, +), concurrent_maplist(2, ?, ?),
                  concurrent_maplist(3, ?, ?, ?), concurrent_forall(0, 0), concurrent_forall(0, 0, +),
                  concurrent_and(0, 0), concurrent_and(0, 0, +), first_solution(-, :, +),
                  call_in_thread(+, 0).

%!  concurrent(+Threads, :Goals, +Options) is semidet.
%
%   Runs a copy of each of Goals once, up to Threads at a time, and then takes their bindings. If one
%   fails or throws, the others are stopped and this does the same. Options are for thread_create/3.
%
%       ?- concurrent(2, [A is 2 ** 10, atom_length(knave, B)], []).
%          A = 1024, B = 5.
concurrent(Threads, Module:Goals, Options) :-
    must_be(positive_integer, Threads), must_be(list(callable), Goals),
    maplist(qualified(Module), Goals, Qualified),
    effects(Qualified, Effects),
    solve_all(Effects, Qualified, Threads, Options).

qualified(Module, Goal, Module:Goal).

effects(Goals, Effects) :- effects(Goals, [], Effects).

% Binding an attributed variable of Goals or Data could run anything.
effects(Goals, Data, Effects) :-
    ( term_attvars(Goals-Data, []), are_pure(Goals) -> Effects = none ; Effects = some ).

%!  concurrent_maplist(:Goal, +List) is semidet.
%!  concurrent_maplist(:Goal, ?List1, ?List2) is semidet.
%!  concurrent_maplist(:Goal, ?List1, ?List2, ?List3) is semidet.
%
%   As maplist/2 and its kin, with the calls made as by concurrent/3. Each gives its first answer.
%
%       ?- concurrent_maplist([N, Square]>>(Square is N * N), [1, 2, 3], Squares).
%          Squares = [1, 4, 9].
concurrent_maplist(Goal, As) :- map(Goal, [As]).
concurrent_maplist(Goal, As, Bs) :- map(Goal, [As, Bs]).
concurrent_maplist(Goal, As, Bs, Cs) :- map(Goal, [As, Bs, Cs]).

map(Goal, Lists) :-
    (   member(Known, Lists), is_list(Known) -> true ; Lists = [Known|_], must_be(list, Known) ),
    maplist(same_length(Known), Lists),
    same_length(Lists, Items), Sample =.. [call, Goal|Items], effects([Sample], Lists, Effects),
    current_prolog_flag(cpu_count, Threads),
    length(Known, Length), Size is 1 + Length // (64 * Threads),
    batches(Lists, Size, Goal, Batches),
    solve_all(Effects, Batches, Threads, []).

% A copy of Goal is made for each job, so one job takes many items.
batches([[]|_], _, _, []) :- !.
batches(Lists, Size, Goal, [thread:Batch|Batches]) :-
    maplist(split(Size), Lists, Fronts, Rests),
    Batch =.. [maplist, first_answer(Goal)|Fronts],
    batches(Rests, Size, Goal, Batches).

split(Size, List, Front, Rest) :-
    (   Size > 0, List = [Item|Items]
    ->  Front = [Item|More], Fewer is Size - 1, split(Fewer, Items, More, Rest)
    ;   Front = [], Rest = List
    ).

first_answer(Goal, A) :- call(Goal, A), !.
first_answer(Goal, A, B) :- call(Goal, A, B), !.
first_answer(Goal, A, B, C) :- call(Goal, A, B, C), !.

%!  concurrent_forall(:Condition, :Action) is semidet.
%!  concurrent_forall(:Condition, :Action, +Options) is semidet.
%
%   As forall/2, with the actions run as by concurrent/3. The option `threads(Count)` says how many
%   at a time.
%
%       ?- concurrent_forall(between(1, 100, _N), _N * _N >= _N).
%          true.
concurrent_forall(Condition, Action) :- concurrent_forall(Condition, Action, []).

concurrent_forall(Condition, Action, Options) :-
    current_prolog_flag(cpu_count, Cores), option(threads(Threads), Options, Cores),
    must_be(positive_integer, Threads),
    (   '$in_transaction' -> forall(Condition, Action)
    ;   effects([Condition, Action], none)
    ->  term_variables(Action, Variables), Count = count(Threads),
        forall(findnsols(Count, Variables, Condition, Cases),
               (   length(Cases, Length), Size is 1 + Length // (64 * Threads),
                   batches([Cases], Size, holds(Variables, Action), Batches),
                   effects([], Cases, Effects), solve_all(Effects, Batches, Threads, []),
                   More is min(4 * Length, 16384), nb_setarg(1, Count, More)
               ))
    ;   for_each_in_turns(Condition, Action, Threads)
    ).

holds(Variables, Action, Values) :- \+ \+ ( Variables = Values, Action ).

%!  concurrent_and(:Generator, :Test) is nondet.
%!  concurrent_and(:Generator, :Test, +Options) is nondet.
%
%   The answers of `Generator, Test`. SWI-Prolog may give them in any order, and knave gives them in
%   that of the conjunction.
concurrent_and(Generator, Test) :- call(Generator), call(Test).

concurrent_and(Generator, Test, _) :- concurrent_and(Generator, Test).

%!  first_solution(-Template, :Goals, +Options) is semidet.
%
%   Races copies of Goals, and takes Template from the first to succeed. The race ends without a winner
%   when one fails or throws, unless Options has `on_fail(continue)` or `on_error(continue)`.
%
%       ?- first_solution(X, [(repeat, fail), X = quick], []).
%          X = quick.
first_solution(Template, Module:Goals, Options) :-
    must_be(list(callable), Goals),
    findall(Kind, ( member(Key-Kind, [on_fail-false, on_error-raised]), ends_race(Key, Options) ), Kinds),
    maplist(qualified(Module), Goals, Qualified),
    effects(Qualified, Effects),
    race(Effects, Template, Qualified, [true|Kinds]).

ends_race(Key, Options) :-
    Option =.. [Key, Value], option(Option, Options, stop), must_be(oneof([stop, continue]), Value),
    Value == stop.

%!  call_in_thread(+Thread, :Goal) is semidet.
%
%   Has Thread run Goal once, by thread_signal/2, and takes the result.
call_in_thread(Thread, Goal) :-
    (   thread_self(Thread) -> once(Goal)
    ;   term_variables(Goal, Variables),
        setup_call_cleanup(message_queue_create(Queue),
                           (   thread_signal(Thread, answer_if_wanted(Queue, Variables-Goal)),
                               thread_get_message(Queue, Ending)
                           ),
                           message_queue_destroy(Queue)),
        take(Ending, Variables-Goal)
    ).

answer_if_wanted(Queue, Job) :-
    ending(0, Job, Ending),
    catch(thread_send_message(Queue, Ending), error(existence_error(_, _), _), true).
