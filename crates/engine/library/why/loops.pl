% Noticing a recursion that makes no progress: a call that is a variant of one of its callers.
%
% As in Brent's method for cycles, calls are compared only with the caller whose depth is the nearest
% power of two. Such a recursion is certain to go on for ever if that caller has no effects and has
% given no answer. Otherwise it is only kept, to be told if the goal does not end.
:- module(why_loops, [start_loops/1, watch_for_loop/2, last_loop/1]).

:- use_module(frames).
:- use_module(library(settling/purity)).

start_loops(Room) :- b_setval('$why_watch', watch(Room, none, none)), nb_setval('$why_loop', none).

% Loop is loop(Calls, IsCertain), with Sketch-Site for the repeated call and each back to the first.
last_loop(Loop) :- nb_getval('$why_loop', Loop), Loop \== none.

watch_for_loop(Module, Frame) :-
    b_getval('$why_watch', watch(Top, Call, Watched)),
    Frame = frame(Goal, _, _, Room, _, _, _, _), Depth is Top - Room,
    (   Watched \== none, Call =@= Goal, calls_back_to(Frame, Watched, Calls)
    ->  ( arg(7, Watched, Notes), Notes \== proved, is_pure(Module:Goal) -> IsCertain = true ; IsCertain = false ),
        nb_setval('$why_loop', loop(Calls, IsCertain)),
        ( IsCertain == true -> throw('$why_loop') ; b_setval('$why_watch', watch(Top, none, none)) )
    ;   Depth >= 8, Depth /\ (Depth - 1) =:= 0, is_small(Goal, 200, _)
    ->  copy_term(Goal, Copy), b_setval('$why_watch', watch(Top, Copy, Frame))
    ;   true
    ).

calls_back_to(Frame, Watched, [Sketch-Site|Calls]) :-
    Frame = frame(Goal, Site, Parent, Room, _, _, _, _),
    arg(4, Watched, Outer), Room =< Outer,
    sketch(Goal, Parent, Sketch),
    ( same_term(Frame, Watched) -> Calls = [] ; calls_back_to(Parent, Watched, Calls) ).

is_small(Term, Room0, Room) :-
    Room0 > 0, Less is Room0 - 1,
    (   compound(Term) -> compound_name_arguments(Term, _, Arguments), foldl(is_small, Arguments, Less, Room)
    ;   \+ attvar(Term), Room = Less
    ).
