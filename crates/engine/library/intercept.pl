% Signals that a handler deals with where they are sent, without unwinding as catch/3 does. The
% handlers in force are a list in a global variable, innermost first, which backtracking restores.
:- module(intercept,
          [ intercept/3, intercept/4, intercept_all/4, nb_intercept_all/4, send_signal/1,
            send_silent_signal/1
          ]).

:- meta_predicate intercept(0, ?, 0), intercept(0, ?, 1, ?), intercept_all(?, 0, ?, -),
                  nb_intercept_all(?, 0, ?, -).

%!  intercept(:Goal, ?Signal, :Handler) is nondet.
%!  intercept(:Goal, ?Signal, :Handler, ?Argument) is nondet.
%
%   Calls Goal. When that sends something that unifies with a copy of Signal, the copy of Handler
%   runs, and Goal goes on. Argument is passed to Handler, and is not copied.
%
%       ?- intercept(( send_signal(move(a)), send_signal(move(b)) ), move(X), write(X)).
%          outputs("ab").
intercept(Goal, Signal, Handler) :- handling(handler(Signal, Handler, []), Goal).
intercept(Goal, Signal, Handler, Argument) :- handling(handler(Signal, Handler, [Argument]), Goal).

handling(Handler, Goal) :-
    handlers(Outer),
    b_setval('$handlers', [Handler|Outer]),
    call(Goal),
    b_setval('$handlers', Outer).

handlers(Handlers) :- ( nb_current('$handlers', Found) -> Handlers = Found ; Handlers = [] ).

%!  intercept_all(+Template, :Goal, ?Signal, -Instances) is nondet.
%!  nb_intercept_all(+Template, :Goal, ?Signal, -Instances) is nondet.
%
%   Instances has Template for each Signal that Goal sends. Only the second keeps those that Goal
%   has backtracked over.
%
%       ?- nb_intercept_all(N, forall(between(1, 3, I), send_signal(step(I))), step(N), Steps).
%          Steps = [1,2,3].
intercept_all(Template, Goal, Signal, Instances) :-
    Seen = seen([]),
    intercept(Goal, Signal, noted(Template), Seen),
    instances(Seen, Instances).

nb_intercept_all(Template, Goal, Signal, Instances) :-
    Seen = seen([]),
    intercept(Goal, Signal, kept(Template), Seen),
    instances(Seen, Instances).

noted(Instance, Seen) :- arg(1, Seen, Earlier), setarg(1, Seen, [Instance|Earlier]).

% The earlier ones are linked in afterwards, so that they are not copied again.
kept(Instance, Seen) :-
    arg(1, Seen, Earlier),
    nb_setarg(1, Seen, [Instance|_]),
    arg(1, Seen, Cell),
    nb_linkarg(2, Cell, Earlier).

instances(seen(Newest), Instances) :- reverse(Newest, Oldest), Instances = Oldest.

%!  send_signal(+Signal) is nondet.
%!  send_silent_signal(+Signal) is nondet.
%
%   Runs the innermost handler for Signal. If there is none, the first raises an error, and the
%   second succeeds.
%
%       ?- send_silent_signal(unheard).
%          true.
send_signal(Signal) :-
    (   handler_for(Signal, Handler, Arguments) -> handle(Arguments, Handler)
    ;   throw(error(unintercepted_signal(Signal), _))
    ).

send_silent_signal(Signal) :-
    (   handler_for(Signal, Handler, Arguments) -> handle(Arguments, Handler) ; true ).

handler_for(Signal, Copy, Arguments) :-
    must_be(nonvar, Signal),
    handlers(Handlers),
    member(handler(Pattern, Handler, Arguments), Handlers),
    \+ Pattern \= Signal,
    copy_term(Pattern-Handler, Signal-Copy).

handle([], Handler) :- call(Handler).
handle([Argument], Handler) :- call(Handler, Argument).
