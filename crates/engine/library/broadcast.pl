% Messages to whichever parts of a program have asked for them.
:- module(broadcast,
          [ broadcast/1, broadcast_request/1, listen/2, listen/3, listening/3, unlisten/1, unlisten/2,
            unlisten/3
          ]).

:- meta_predicate listen(?, 0), listen(+, ?, 0), unlisten(?, ?, 0).

% channel(Message, Listener, Goal), newest first.
:- dynamic channel/3.

%!  listen(?Message, :Goal) is det.
%!  listen(+Listener, ?Message, :Goal) is det.
%
%   From now on, Goal runs for each broadcast that unifies with Message. Listener names the channel
%   for unlisten/1; by default it is Goal's module.
%
%       ?- listen(moved(Piece), write(Piece)), broadcast(moved(rook)).
%          outputs("rook").
listen(Message, Goal) :- strip_module(Goal, Module, _), listen(Module, Message, Goal).

listen(Listener, Message, Goal) :-
    (   \+ \+ ( copy_term(Message, Key), clause(channel(Key, _, _), true, Reference),
                clause(Known, true, Reference), strip_module(Known, _, Channel),
                Channel =@= channel(Message, Listener, Goal) )
    ->  true
    ;   asserta(channel(Message, Listener, Goal))
    ).

%!  unlisten(?Listener) is det.
%!  unlisten(?Listener, ?Message) is det.
%!  unlisten(?Listener, ?Message, :Goal) is det.
%
%   Closes the channels that unify.
%
%       ?- listen(clock, tick, write(tock)), unlisten(clock), broadcast(tick).
%          true.
unlisten(Listener) :- retractall(channel(_, Listener, _)).
unlisten(Listener, Message) :- retractall(channel(Message, Listener, _)).
unlisten(Listener, Message, Goal) :- retractall(channel(Message, Listener, Goal)).

%!  listening(?Listener, ?Message, ?Goal) is nondet.
%
%   There is such a channel. Goal has its module.
listening(Listener, Message, Goal) :- channel(Message, Listener, Goal).

%!  broadcast(+Message) is det.
%!  broadcast_request(?Message) is nondet.
%
%   Run the goals that listen for Message, newest first: all of them to their last answer, or one
%   answer at a time.
%
%       ?- listen(age(ann, Years), Years = 41), broadcast_request(age(ann, Age)).
%          Age = 41.
broadcast(Message) :- forall(broadcast_request(Message), true).

broadcast_request(Message) :- channel(Message, _, Goal), call(Goal).
