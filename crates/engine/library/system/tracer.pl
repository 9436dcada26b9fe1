% The four-port tracer: an interpreter over clause/2, so that compiled code pays nothing for it.
%
% A body is solved with the choice point that its cuts go back to. Goals whose clauses are not the
% program's own are called as they are, with the tracer put around any goals that they take.
:- module('$tracer', ['$trace'/1]).

'$trace'(Goal) :- solve_opaque(Goal, user, 1).

% As call/1 does, this keeps the cuts of Goal to itself.
solve_opaque(Goal, Module, Depth) :-
    prolog_current_choice(Choice),
    solve(Goal, Module, Depth, Choice).

solve(Goal, Module, _, _) :- \+ callable(Goal), !, call(Module:Goal).
solve(!, _, _, Choice) :- !, prolog_cut_to(Choice).
solve(true, _, _, _) :- !.
solve(Module:Goal, _, Depth, Choice) :- atom(Module), !, solve(Goal, Module, Depth, Choice).
solve((First, Second), Module, Depth, Choice) :- !,
    solve(First, Module, Depth, Choice),
    solve(Second, Module, Depth, Choice).
solve('|'(Either, Or), Module, Depth, Choice) :- !, solve((Either ; Or), Module, Depth, Choice).
solve((Either ; Or), Module, Depth, Choice) :- !,
    (   nonvar(Either), Either = (If -> Then)
    ->  (   solve_opaque(If, Module, Depth) -> solve(Then, Module, Depth, Choice)
        ;   solve(Or, Module, Depth, Choice)
        )
    ;   nonvar(Either), Either = (If *-> Then)
    ->  (   solve_opaque(If, Module, Depth) *-> solve(Then, Module, Depth, Choice)
        ;   solve(Or, Module, Depth, Choice)
        )
    ;   (   solve(Either, Module, Depth, Choice) ; solve(Or, Module, Depth, Choice) )
    ).
solve((If -> Then), Module, Depth, Choice) :- !,
    (   solve_opaque(If, Module, Depth) -> solve(Then, Module, Depth, Choice) ).
solve((If *-> Then), Module, Depth, Choice) :- !,
    solve_opaque(If, Module, Depth),
    solve(Then, Module, Depth, Choice).
solve(\+ Goal, Module, Depth, _) :- !, \+ solve_opaque(Goal, Module, Depth).
solve(Goal, _, _, _) :- memberchk(Goal, [trace,notrace,nodebug]), !, call(Goal).
solve(Goal, Module, Depth, _) :-
    (   tracing -> box(Goal, Module, Depth) ; enter(Goal, Module, Depth) ).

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
    (   is_interpreted(Goal, Module, Home)
    ->  prolog_current_choice(Choice),
        clause(Home:Goal, Body),
        solve(Body, Home, Depth, Choice)
    ;   compound(Goal), compound_name_arguments(Goal, call, [Closure|Extra])
    ->  closure(Closure, Module, Depth, Extra)
    ;   predicate_property(Module:Goal, meta_predicate(Modes))
    ->  Goal =.. [Name|Arguments],
        Modes =.. [_|Kinds],
        maplist(traced_argument(Module, Depth), Kinds, Arguments, Traced),
        Call =.. [Name|Traced],
        call(Module:Call)
    ;   call(Module:Goal)
    ).

is_interpreted(Goal, Module, Home) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    module_property(Home, class(user)),
    predicate_property(Home:Goal, number_of_clauses(_)),
    \+ ( member(Property, [tabled,ssu,transparent]), predicate_property(Home:Goal, Property) ).

traced_argument(Module, Depth, Kind, Argument, Traced) :-
    (   var(Argument) -> Traced = Argument
    ;   integer(Kind), Kind =< 3 -> Traced = '$tracer':step(Argument, Module, Depth)
    ;   Kind == (^), Argument = Variables^Goal
    ->  Traced = Variables^Inner, traced_argument(Module, Depth, Kind, Goal, Inner)
    ;   Kind == (^), Argument \= _:_ -> Traced = '$tracer':step(Argument, Module, Depth)
    ;   Traced = Argument
    ).

step(Closure, Module, Depth) :- closure(Closure, Module, Depth, []).
step(Closure, Module, Depth, A) :- closure(Closure, Module, Depth, [A]).
step(Closure, Module, Depth, A, B) :- closure(Closure, Module, Depth, [A,B]).
step(Closure, Module, Depth, A, B, C) :- closure(Closure, Module, Depth, [A,B,C]).

closure(Closure, Module0, Depth, Extra) :-
    strip_module(Module0:Closure, Module, Plain),
    must_be(callable, Plain),
    Plain =.. Parts0,
    append(Parts0, Extra, Parts),
    Goal =.. Parts,
    solve_opaque(Goal, Module, Depth).

port(Port, Goal, Module, Depth, Action) :-
    (   tracing
    ->  (   Module == user -> Shown = Goal ; Shown = Module:Goal ),
        Options = [quoted(true),portray(true),max_depth(10),spacing(next_argument)],
        format(user_error, "~N   ~w: (~d) ~W", [Port,Depth,Shown,Options]),
        (   '$has_console' -> write(user_error, ' ? '), ask(Action), write(user_error, Action)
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
