% Messages that are switched on by topic, and assertions.
:- module(prolog_debug,
          [ assertion/1, debug/1, debug/3, debugging/1, debugging/2, list_debug_topics/0,
            list_debug_topics/1, nodebug/1
          ]).

:- meta_predicate assertion(0), debug(+, +, :).

% topic(Topic, Streams): a topic that has been named. It is on when Streams is not empty.
:- dynamic topic/2.

% Under -O, the clauses that are loaded after this library go without their messages and assertions.
:- if(( current_prolog_flag(optimise, true) ; current_prolog_flag(optimise_debug, true) )).
is_optimising :-
    current_prolog_flag(optimise_debug, Choice),
    ( Choice == default -> current_prolog_flag(optimise, true) ; Choice == true ).

system:goal_expansion(Goal, Rest) :- is_optimising, optimised(Goal, Rest).

optimised(debug(_, _, _), true).
optimised(debugging(_), fail).
optimised(assertion(_), true).
:- endif.

%!  debug(+Topic) is det.
%!  nodebug(+Topic) is det.
%
%   Switches the messages of Topic on or off. `Topic > Destination` names a stream or a file
%   for them, in place of standard error.
debug(Request) :-
    destination(Request, Topic, Destination),
    (   var(Destination) -> Stream = user_error ; stream_of(Destination, Stream) ),
    (   topic(Topic, _) -> true ; assertz(topic(Topic, [])) ),
    forall(retract(topic(Topic, Streams0)),
           ( union([Stream], Streams0, Streams), assertz(topic(Topic, Streams)) )).

nodebug(Request) :-
    destination(Request, Topic, Destination),
    forall(retract(topic(Topic, Streams0)),
           ( exclude(leads_to(Destination), Streams0, Streams), assertz(topic(Topic, Streams)) )).

destination(Request, Topic, Destination) :-
    (   nonvar(Request), Request = (Topic > Destination) -> true ; Topic = Request ).

stream_of(Destination, Stream) :-
    (   is_stream(Destination) -> Stream = Destination
    ;   open(Destination, append, Stream, [alias(Destination)]) -> true
    ).

leads_to(Destination, Stream) :-
    (   var(Destination) -> true
    ;   Stream == Destination -> true
    ;   atom(Destination), stream_property(Stream, alias(Destination))
    ).

%!  debugging(?Topic) is nondet.
%!  debugging(?Topic, ?IsOn) is nondet.
%
%   Topic is on; or it has been named, and IsOn is true or false.
debugging(Topic) :- topic(Topic, [_|_]).

debugging(Topic, IsOn) :- topic(Topic, Streams), ( Streams == [] -> IsOn = false ; IsOn = true ).

%!  list_debug_topics is det.
%!  list_debug_topics(+Options) is det.
%
%   Prints each topic that has been named, and whether it is on. Options keep those that are
%   `active(IsOn)`, or whose names contain `search(Text)`.
list_debug_topics :- list_debug_topics([]).

list_debug_topics(Options) :-
    option(active(IsOn), Options, _),
    option(search(Text), Options, ''),
    forall(( debugging(Topic, IsOn), term_to_atom(Topic, Name), once(sub_atom(Name, _, _, _, Text)) ),
           format("~q~t~40| ~w~n", [Topic, IsOn])).

%!  debug(+Topic, +Format, :Arguments) is det.
%
%   Prints a line as format/2 would, if Topic is on.
%
%       ?- debug(search, "trying ~w", [a]).
%          true.
debug(Topic, Format, Qualified) :-
    (   topic(Topic, Streams), Streams \== []
    ->  strip_module(Qualified, Module, Arguments),
        forall(member(Stream, Streams),
               ( format(Stream, "% ", []),
                 Module:format(Stream, Format, Arguments),
                 nl(Stream),
                 flush_output(Stream)
               ))
    ;   true
    ).

%!  assertion(:Goal) is det.
%
%   Raises an error if Goal fails or throws. It binds nothing.
%
%       ?- assertion(1 > 2).
%          assertion_error(fail, user:(1 > 2)).
assertion(Goal) :-
    (   \+ \+ catch(Goal, Ball, violated(Ball, Goal)) -> true ; violated(fail, Goal) ).

violated(Reason, Goal) :-
    (   interruption(Reason) -> throw(Reason) ; throw(error(assertion_error(Reason, Goal), _)) ).

interruption(time_limit_exceeded).
interruption('$aborted').
interruption(unwind(_)).
