% An interpreter over clause/2, so that compiled code pays nothing for the tracer or a depth limit.
%
% It solves control constructs itself, each with the choice point that its cuts go back to, and
% hands every other goal to call(Watcher, Goal, Module). The watcher may step into it with
% '$enter'/4.
:- module('$interpreter', ['$enter'/4, '$interpret'/3, '$is_interpreted'/4]).

'$interpret'(Goal, Module, Watcher) :- solve_opaque(Goal, Module, Watcher).

% As call/1 does, this keeps the cuts of Goal to itself.
solve_opaque(Goal, Module, Watcher) :-
    prolog_current_choice(Choice),
    solve(Goal, Module, Watcher, Choice).

solve(Goal, Module, _, _) :- \+ callable(Goal), !, call(Module:Goal).
solve(!, _, _, Choice) :- !, prolog_cut_to(Choice).
solve(true, _, _, _) :- !.
solve(Module:Goal, _, Watcher, Choice) :- atom(Module), !, solve(Goal, Module, Watcher, Choice).
solve((First, Second), Module, Watcher, Choice) :- !,
    solve(First, Module, Watcher, Choice),
    solve(Second, Module, Watcher, Choice).
solve('|'(Either, Or), Module, Watcher, Choice) :- !, solve((Either ; Or), Module, Watcher, Choice).
solve((Either ; Or), Module, Watcher, Choice) :- !,
    (   nonvar(Either), Either = (If -> Then)
    ->  (   solve_opaque(If, Module, Watcher) -> solve(Then, Module, Watcher, Choice)
        ;   solve(Or, Module, Watcher, Choice)
        )
    ;   nonvar(Either), Either = (If *-> Then)
    ->  (   solve_opaque(If, Module, Watcher) *-> solve(Then, Module, Watcher, Choice)
        ;   solve(Or, Module, Watcher, Choice)
        )
    ;   (   solve(Either, Module, Watcher, Choice) ; solve(Or, Module, Watcher, Choice) )
    ).
solve((If -> Then), Module, Watcher, Choice) :- !,
    (   solve_opaque(If, Module, Watcher) -> solve(Then, Module, Watcher, Choice) ).
solve((If *-> Then), Module, Watcher, Choice) :- !,
    solve_opaque(If, Module, Watcher),
    solve(Then, Module, Watcher, Choice).
solve(\+ Goal, Module, Watcher, _) :- !, \+ solve_opaque(Goal, Module, Watcher).
solve(Goal, Module, Watcher, _) :- call(Watcher, Goal, Module).

% Classes are those of the modules whose clauses are interpreted. Any other goal is called as it is,
% with the interpreter put around the goals that it takes.
'$enter'(Goal, Module, Classes, Watcher) :-
    (   '$is_interpreted'(Goal, Module, Classes, Home)
    ->  with_arguments('$qualified_argument'(Module), Goal, Module, Head),
        prolog_current_choice(Choice),
        clause(Home:Head, Body),
        solve(Body, Home, Watcher, Choice)
    ;   compound(Goal), compound_name_arguments(Goal, call, [Closure|Extra])
    ->  closure(Closure, Module, Watcher, Extra)
    ;   with_arguments(watched(Module, Watcher), Goal, Module, Call),
        call(Module:Call)
    ).

'$is_interpreted'(Goal, Module, Classes, Home) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    module_property(Home, class(Class)),
    memberchk(Class, Classes),
    predicate_property(Home:Goal, number_of_clauses(_)),
    \+ ( member(Property, [tabled,ssu]), predicate_property(Home:Goal, Property) ),
    (   predicate_property(Home:Goal, transparent)
    ->  predicate_property(Home:Goal, meta_predicate(_))
    ;   true
    ).

% Changes each argument of a meta-predicate according to its mode.
with_arguments(Change, Goal, Module, Changed) :-
    (   predicate_property(Module:Goal, meta_predicate(Modes))
    ->  Goal =.. [Name|Arguments],
        Modes =.. [_|Kinds],
        maplist(Change, Kinds, Arguments, New),
        Changed =.. [Name|New]
    ;   Changed = Goal
    ).

watched(Module, Watcher, Kind, Argument, Watched) :-
    (   var(Argument) -> Watched = Argument
    ;   integer(Kind), Kind =< 3 -> Watched = '$interpreter':step(Argument, Module, Watcher)
    ;   Kind == (^), Argument = Variables^Goal
    ->  Watched = Variables^Inner, watched(Module, Watcher, Kind, Goal, Inner)
    ;   Kind == (^), Argument \= _:_ -> Watched = '$interpreter':step(Argument, Module, Watcher)
    ;   Watched = Argument
    ).

step(Closure, Module, Watcher) :- closure(Closure, Module, Watcher, []).
step(Closure, Module, Watcher, A) :- closure(Closure, Module, Watcher, [A]).
step(Closure, Module, Watcher, A, B) :- closure(Closure, Module, Watcher, [A,B]).
step(Closure, Module, Watcher, A, B, C) :- closure(Closure, Module, Watcher, [A,B,C]).

closure(Closure, Module, Watcher, Extra) :-
    '$closure_goal'(Module:Closure, Extra, Home:Goal),
    solve_opaque(Goal, Home, Watcher).
