% The four-port tracer. It steps into the program's own predicates, and over the rest.
:- module('$tracer', ['$trace'/1, '$traced'/1, leash/1, visible/1, spy/1, nospy/1, nospyall/0, debugging/0]).

:- meta_predicate spy(:), nospy(:).

% off(Setting, Port): what leash/1 or visible/1 has switched off.
:- dynamic off/2, spy_point/1.

% A query, or a goal that comes after trace/0 in its clause.
'$trace'(Goal) :-
    (   tracing, depth(Depth), Depth \== skipped -> '$interpret'(Goal, user, '$tracer':watch(Depth))
    ;   call(user:Goal)
    ).

% A call from compiled code of a spied predicate, or while tracing of any of the program's own.
'$traced'(Module:Goal) :-
    depth(Depth),
    (   Depth == skipped -> '$unchecked'(Module:Goal) ; watch(Depth, Goal, Module) ).

depth(Depth) :- ( nb_current('$trace_depth', Known) -> Depth = Known ; Depth = 1 ).

watch(Depth, Goal, Module) :-
    (   '$leads_to_tracer'(Module:Goal, true) -> trace ; true ),
    (   memberchk(Goal, [trace,notrace,nodebug]) -> call(Goal)
    ;   tracing -> box(Goal, Module, Depth)
    ;   untraced(Module:Goal)
    ).

untraced(Goal) :- ( '$leads_to_tracer'(Goal, _) -> '$unchecked'(Goal) ; call(Goal) ).

% Runs Goal as compiled code, which may come back to the tracer.
at_depth(Depth, Goal) :-
    depth(Outer), b_setval('$trace_depth', Depth), call(Goal), b_setval('$trace_depth', Outer).

% A goal that exits with no choice point left cannot be redone, so its box is removed.
box(Goal, Module, Depth) :-
    prolog_current_choice(Outside),
    port('Call', Goal, Module, Depth, Action),
    (   prolog_current_choice(Inside),
        (   Action == skip -> at_depth(skipped, Module:Goal) ; enter(Goal, Module, Depth) ),
        prolog_current_choice(After),
        port('Exit', Goal, Module, Depth, _),
        (   After == Inside -> prolog_cut_to(Outside)
        ;   ( true ; port('Redo', Goal, Module, Depth, _), fail )
        )
    ;   port('Fail', Goal, Module, Depth, _), fail
    ).

enter(Goal, Module, Depth0) :-
    Depth is Depth0 + 1,
    (   '$leads_to_tracer'(Module:Goal, _), \+ '$is_interpreted'(Goal, Module, [user], _)
    ->  at_depth(Depth, '$unchecked'(Module:Goal))
    ;   at_depth(Depth, '$enter'(Goal, Module, [user], '$tracer':watch(Depth)))
    ).

port(Port, Goal, Module, Depth, Action) :-
    (   tracing, \+ off(visible, Port)
    ->  (   Module == user -> Shown = Goal ; Shown = Module:Goal ),
        Options = [quoted(true),portray(true),max_depth(10),spacing(next_argument)],
        at_depth(skipped, format(user_error, "~N   ~w: (~d) ~W", [Port,Depth,Shown,Options])),
        (   '$has_console', \+ off(leash, Port)
        ->  write(user_error, ' ? '), ask(Action), write(user_error, Action)
        ;   Action = creep
        ),
        nl(user_error),
        obey(Action)
    ;   Action = creep
    ).

ask(Action) :-
    '$read_key'(Key),
    (   key(Key, Chosen) -> Action = Chosen
    ;   write(user_error, '\n   Enter: go on   s: skip this call   l: leap   n: stop debugging   a: abort ? '),
        ask(Action)
    ).

key('\n', creep).
key(' ', creep).
key(c, creep).
key(s, skip).
key(l, leap).
key(n, 'no debug').
key(a, abort).

obey(creep).
obey(skip).
obey(leap) :- notrace.
obey('no debug') :- nodebug.
obey(abort) :- abort.

%!  spy(:Predicates) is det.
%!  nospy(:Predicates) is det.
%!  nospyall is det.
%
%   Set and remove spy points, at which a call starts trace/0. Predicates is a name, `Name/Arity` or
%   a list of those.
spy(Predicates) :-
    forall(named_predicate(Predicates, Predicate),
           (   '$set_spy_point'(Predicate, true),
               retractall(spy_point(Predicate)), assertz(spy_point(Predicate)),
               tell_of("Spy point on ~q", Predicate)
           )),
    debug.

nospy(Predicates) :- forall(named_predicate(Predicates, Predicate), remove_spy_point(Predicate)).

nospyall :- remove_spy_point(_).

remove_spy_point(Predicate) :-
    forall(retract(spy_point(Predicate)),
           ( ignore('$set_spy_point'(Predicate, false)), tell_of("Spy point removed from ~q", Predicate) )).

%!  debugging is det.
%
%   Lists the spy points.
debugging :- forall(spy_point(Predicate), tell_of("Spy point on ~q", Predicate)).

tell_of(Format, Predicate) :-
    ( Predicate = user:Shown -> true ; Shown = Predicate ),
    print_message(informational, format(Format, [Shown])).

named_predicate(Qualified, Predicate) :-
    strip_module(Qualified, Module, Named),
    must_be(nonvar, Named),
    (   is_list(Named) -> member(One, Named), named_predicate(Module:One, Predicate)
    ;   (   Named = Name/Arity -> true
        ;   Named = Name//Shown -> Arity is Shown + 2
        ;   Name = Named
        ),
        must_be(atom, Name),
        (   between(0, 32, Arity), functor(Head, Name, Arity),
            predicate_property(Module:Head, defined),
            predicate_property(Module:Head, implementation_module(Home)),
            ( Named == Name -> module_property(Home, class(user)) ; true )
        *-> Predicate = Home:Name/Arity
        ;   existence_error(predicate, Named)
        )
    ).

%!  leash(+Changes) is det.
%!  visible(+Changes) is det.
%
%   Choose the ports at which trace/0 waits for a key, and those that it shows. Changes is one or a
%   list of `+Ports` and `-Ports`, where Ports is `call`, `exit`, `redo`, `fail`, `half` (call and
%   redo), `full` or `all`. So `leash(-all)` traces without stopping.
leash(Changes) :- change_ports(leash, Changes).
visible(Changes) :- change_ports(visible, Changes).

change_ports(Setting, Changes) :-
    must_be(nonvar, Changes),
    (   is_list(Changes) -> maplist(change_ports(Setting), Changes)
    ;   Changes = -Name
    ->  ports(Name, Ports), forall(member(Port, Ports), switch_off(Setting, Port))
    ;   ( Changes = +Name -> true ; Name = Changes ),
        ports(Name, Ports),
        forall(member(Port, Ports), retractall(off(Setting, Port)))
    ).

switch_off(Setting, Port) :- ( off(Setting, Port) -> true ; assertz(off(Setting, Port)) ).

ports(Name, Ports) :-
    must_be(atom, Name),
    (   named_ports(Name, Ports) -> true ; domain_error(debug_port, Name) ).

named_ports(call, ['Call']).
named_ports(exit, ['Exit']).
named_ports(redo, ['Redo']).
named_ports(fail, ['Fail']).
named_ports(half, ['Call','Redo']).
named_ports(full, ['Call','Exit','Redo','Fail']).
named_ports(all, Ports) :- named_ports(full, Ports).
% SWI-Prolog's tracer has these too.
named_ports(unify, []).
named_ports(exception, []).
