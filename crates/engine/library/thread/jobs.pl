% Running jobs, each Template-Goal, on the cores or on threads.
%
% Each ends as ended(Position, Kind, Term). Kind is `true` with a copy of the template, `false`, or
% `raised` with the ball in a list. A core sends no ball, and says `unfit` for an answer that it
% cannot send. Since its goal has no effects, that is then simply run again.
:- module(thread_jobs, [solve_all/4, race/4, for_each_in_turns/3, ending/3, take/2]).

:- meta_predicate for_each_in_turns(0, 0, +).

% Effects is `none` or `some`.
solve_all(Effects, Goals, Workers, Options) :-
    maplist(job, Goals, Jobs),
    (   '$in_transaction' -> one_by_one(Jobs, 1, Endings)
    ;   Effects == none, is_quick(Jobs, Endings) -> true
    ;   Effects == none, Workers =< 256, '$on_cores'(Jobs, Workers, [false, raised], Endings) -> true
    ;   in_turns(Jobs, Workers, Options, [false, raised], Endings)
    ),
    Table =.. [jobs|Jobs],
    ( last(Endings, Last), Last \= ended(_, true, _) -> Ordered = [Last|Endings] ; Ordered = Endings ),
    maplist(take_among(Table), Ordered).

job(Goal, Variables-Goal) :- term_variables(Goal, Variables).

take_among(Table, Ending) :- arg(1, Ending, Position), arg(Position, Table, Job), take(Ending, Job).

take(ended(_, Kind, Term), Template-Goal) :-
    (   Kind == true -> Template = Term
    ;   Kind == raised, Term = [Ball] -> throw(Ball)
    ;   Kind \== false, copy_term(Template-Goal, Copy-Fresh), once(Fresh), Template = Copy
    ).

% Copying the program takes about as long as this many inferences.
is_quick(Jobs, Endings) :-
    call_with_inference_limit(one_by_one(Jobs, 1, Endings), 200_000, Result),
    !,
    Result \== inference_limit_exceeded.

one_by_one([], _, []).
one_by_one([Job|Jobs], Position, [Ending|Endings]) :-
    copy_term(Job, Template-Goal),
    (   call(Goal)
    ->  Ending = ended(Position, true, Template), Next is Position + 1, one_by_one(Jobs, Next, Endings)
    ;   Ending = ended(Position, false, []), Endings = []
    ).

% Kinds are the endings that end the race.
race(Effects, Template, Goals, Kinds) :-
    maplist(entrant(Template), Goals, Jobs), length(Jobs, Count),
    (   Effects == none, '$on_cores'(Jobs, Count, [unfit|Kinds], Endings) -> true
    ;   in_turns(Jobs, Count, [], Kinds, Endings)
    ),
    last(Endings, Last), arg(2, Last, Kind), memberchk(Kind, [unfit|Kinds]),
    Table =.. [jobs|Jobs], take_among(Table, Last).

entrant(Template, Goal, Template-Goal).

ending(Position, Template-Goal, Ending) :-
    (   catch(( Goal, Ending = ended(Position, true, Template) ), Ball,
              Ending = ended(Position, raised, [Ball]))
    ->  true
    ;   Ending = ended(Position, false, [])
    ).

in_turns(Jobs, Workers, Options, Kinds, Endings) :-
    length(Jobs, Length), Count is min(Workers, Length),
    with_crew(Count, Options, Crew,
              (   Crew = crew(Work, Done, _),
                  forall(nth1(Position, Jobs, Job), thread_send_message(Work, job(Position, Job))),
                  endings(Length, Done, Kinds, Endings)
              )).

endings(Left, Done, Kinds, Endings) :-
    (   Left =:= 0 -> Endings = []
    ;   thread_get_message(Done, Ending), Endings = [Ending|Later], arg(2, Ending, Kind),
        ( memberchk(Kind, Kinds) -> Later = [] ; Fewer is Left - 1, endings(Fewer, Done, Kinds, Later) )
    ).

% Condition may have no end, so it keeps only a little ahead of the workers.
for_each_in_turns(Condition, Action, Workers) :-
    Most is 64 * Workers, Pending = pending(0),
    with_crew(Workers, [], crew(Work, Done, _),
              (   forall(Condition,
                         (   thread_send_message(Work, job(0, []-Action)),
                             arg(1, Pending, Before), After is Before + 1, nb_setarg(1, Pending, After),
                             ( After < Most -> true ; await(Pending, Workers, Done) )
                         )),
                  await(Pending, 0, Done)
              )).

await(Pending, Left, Done) :-
    arg(1, Pending, Count), Wanted is Count - Left,
    forall(between(1, Wanted, _), ( thread_get_message(Done, Ending), take(Ending, []-_) )),
    nb_setarg(1, Pending, Left).

with_crew(Count, Options, Crew, Goal) :-
    setup_call_cleanup(hire(Count, Options, Crew), once(Goal), dismiss(Crew)).

hire(Count, Options, crew(Work, Done, Threads)) :-
    message_queue_create(Work), message_queue_create(Done),
    findall(Thread, ( between(1, Count, _), thread_create(work(Work, Done), Thread, Options) ), Threads).

work(Work, Done) :-
    repeat,
    thread_get_message(Work, job(Position, Job)),
    ending(Position, Job, Ending),
    thread_send_message(Done, Ending),
    fail.

% No catch/3 in a job can stop abort/0.
dismiss(crew(Work, Done, Threads)) :-
    forall(member(Thread, Threads), catch(thread_signal(Thread, abort), error(existence_error(_, _), _), true)),
    forall(member(Thread, Threads), thread_join(Thread, _)),
    message_queue_destroy(Work), message_queue_destroy(Done).
