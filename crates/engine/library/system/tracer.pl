% The four-port tracer. It steps into the program's own predicates, and over the rest.
:- module('$tracer', ['$trace'/1, leash/1, visible/1]).

% off(Setting, Port): what leash/1 or visible/1 has switched off.
:- dynamic off/2.

'$trace'(Goal) :- '$interpret'(Goal, user, '$tracer':watch(1)).

watch(Depth, Goal, Module) :-
    (   memberchk(Goal, [trace,notrace,nodebug]) -> call(Goal)
    ;   tracing -> box(Goal, Module, Depth)
    ;   enter(Goal, Module, Depth)
    ).

% A goal that exits with no choice point left cannot be redone, so its box is removed.
box(Goal, Module, Depth) :-
    prolog_current_choice(Outside),
    port('Call', Goal, Module, Depth, Action),
    (   prolog_current_choice(Inside),
        (   Action == skip -> call(Module:Goal) ; enter(Goal, Module, Depth) ),
        prolog_current_choice(After),
        port('Exit', Goal, Module, Depth, _),
        (   After == Inside -> prolog_cut_to(Outside)
        ;   ( true ; port('Redo', Goal, Module, Depth, _), fail )
        )
    ;   port('Fail', Goal, Module, Depth, _), fail
    ).

enter(Goal, Module, Depth0) :-
    Depth is Depth0 + 1,
    '$enter'(Goal, Module, [user], '$tracer':watch(Depth)).

port(Port, Goal, Module, Depth, Action) :-
    (   tracing, \+ off(visible, Port)
    ->  (   Module == user -> Shown = Goal ; Shown = Module:Goal ),
        Options = [quoted(true),portray(true),max_depth(10),spacing(next_argument)],
        format(user_error, "~N   ~w: (~d) ~W", [Port,Depth,Shown,Options]),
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
    ;   write(user_error, '\n   Enter: go on   s: skip this call   l: stop tracing   a: abort ? '),
        ask(Action)
    ).

key('\n', creep).
key(' ', creep).
key(c, creep).
key(s, skip).
key(l, leap).
key(n, leap).
key(a, abort).

obey(creep).
obey(skip).
obey(leap) :- notrace.
obey(abort) :- abort.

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
