% Makes the calls of one group. Each is noted in a log before it starts, so that if this process
% dies or stalls, the last line names the call, and another process can go on from the next.
:- module(worker, [work/4]).

:- use_module(calls).
:- use_module(manual).
:- use_module(values).

%!  work(+Group, +Stride, +Manual, +Fatal) is det.
%
%   Makes one in Stride of the calls. Fatal lists those that ended earlier workers, latest first,
%   as at(Subject, Phase, Number).
work(Group, Stride, Manual, Fatal) :-
    open('../log', append, _, [alias(log)]),
    prepare_values,
    read_manual(Manual),
    subjects(Group, Subjects),
    (   Fatal = [at(First, _, _)|_] -> true ; First = 1 ),
    catch(forall(( nth1(Index, Subjects, Subject), Index >= First ),
                 try_subject(Subject, job(Index, Stride, Fatal))),
          Ball,
          ( close(user_error), throw(Ball) )),
    note("finished", []),
    halt.

note(Format, Arguments) :- format(log, Format, Arguments), nl(log), flush_output(log).

try_subject(Subject, Job) :-
    Job = job(Index, Stride, Fatal),
    note("subject ~q", [Subject]),
    (   Subject = Module:_ -> true ; Module = user ),
    set_random(seed(Index)),
    seeds(Subject, Module, Job, Seeds),
    (   Fatal = [at(Index, case, Done)|_] -> true ; Done = 0 ),
    forall(( call_nth(case(Subject, Seeds, Setup, Goal, Holes), Number),
             Number > Done,
             term_hash(Index-Number, Hash),
             Hash mod Stride =:= 0
           ),
           try(at(Index, case, Number), Module, Setup, Goal, Holes, _)).

% Without an example, guesses are tried until two succeed. Failing that, one that raises no error
% will do, and failing that, any.
seeds(Subject, _, _, Seeds) :- example_seeds(Subject, Seeds), Seeds \== [], !.
seeds(Subject, Module, job(Index, Stride, Fatal), Seeds) :-
    Most is max(12, 400 // Stride),
    findall(Guess, distinct(Guess, limit(Most, guess(Subject, Guess))), Guesses),
    Guesses = [First|_],
    Found = found([], First),
    forall(limit(2, ( nth1(Number, Guesses, Setup-Goal),
                      \+ memberchk(at(Index, guess, Number), Fatal),
                      try(at(Index, guess, Number), Module, Setup, Goal, [], Outcome),
                      (   Outcome == failed -> nb_setarg(2, Found, Setup-Goal) ; true ),
                      Outcome == succeeded
                    )),
           ( arg(1, Found, Earlier), nb_setarg(1, Found, [Setup-Goal|Earlier]) )),
    (   Found = found([], Seed) -> note("unseeded ~q", [Subject]), Seeds = [Seed]
    ;   Found = found(Seeds, _)
    ).

% No findall/3 is around a call, since the built-ins that it is made of are among those called.
try(Place, Module, Setup, Goal, Holes, Outcome) :-
    note("call ~q ~W", [Place,Goal-Holes,[quoted(true),max_depth(8)]]),
    Result = result(failed),
    open_null_stream(Null),
    set_stream(Null, alias(user_error)),
    \+ \+ (   maplist(filled, Holes),
              catch(call_with_time_limit(0.05, answer(Module:Setup, Module:Goal, Result)), Ball,
                    judge(Ball, Goal, Result))
          ),
    tidy,
    Result = result(Outcome).

filled(Variable=Name) :- once(hostile(Name, Value)), Variable = Value.

% The collector checks that each answer leaves the heap in order.
answer(Setup, Goal, Result) :-
    forall(( once(Setup), limit(3, counted(Goal)) ),
           ( garbage_collect, nb_setarg(1, Result, succeeded) )).

judge(Ball, Goal, Result) :-
    nb_setarg(1, Result, raised),
    (   (   Ball = error(_, _) ; Ball == time_limit_exceeded
        ;   memberchk(Goal, [throw(_),raise_exception(_)])
        )
    ->  true
    ;   note("fault it threw ~W, which is no error term", [Ball,[max_depth(5)]])
    ).

counted(Goal) :- call_with_inference_limit(Goal, 5000, _).

% Undoes what a call may have done that would get in the way of the next.
tidy :-
    '$set_last_inference'([]),
    '$restore_deadline'([]),
    set_prolog_flag(stack_limit, 32 000 000),
    notrace,
    forall(nb_current(Name, _), nb_delete(Name)),
    forall(( current_predicate(_, user:Head), predicate_property(user:Head, dynamic) ),
           retractall(user:Head)),
    forall(recorded(_, _, Reference), erase(Reference)),
    forall(( stream_property(Stream, mode(_)), \+ stream_property(Stream, alias(log)) ),
           close(Stream, [force(true)])),
    garbage_collect.
