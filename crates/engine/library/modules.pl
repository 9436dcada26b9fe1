% Modules that last only as long as a goal.
:- module(modules, [current_temporary_module/1, in_temporary_module/3]).

:- meta_predicate in_temporary_module(?, 0, 0).

%!  in_temporary_module(?Module, :Setup, :Goal) is nondet.
%
%   Makes Module, calls Setup once and then Goal, and removes Module when Goal has finished. What the
%   two pass to meta-predicates such as call/1 and assertz/1 belongs to Module.
%
%       ?- in_temporary_module(_Module, assertz(fact(1)), call(fact(X))), \+ current_module(_Module).
%          X = 1.
in_temporary_module(Module, Setup, Goal) :-
    setup_call_cleanup(create(Module),
                       ( once(@(Setup, Module)), within(Module, Goal) ),
                       destroy(Module)).

% A name's atom and procedures are never freed, so names are used again.
create(Module) :-
    (   var(Module)
    ->  once(( between(1, inf, Number), atom_concat('tmp-', Number, Module), '$create_module'(Module) ))
    ;   '$create_module'(Module) -> true
    ;   permission_error(module_property, class, temporary)
    ).

within(Module, Goal) :-
    ( nb_current('$temporary_modules', Outer) -> true ; Outer = [] ),
    b_setval('$temporary_modules', [Module|Outer]),
    @(Goal, Module),
    b_setval('$temporary_modules', Outer).

destroy(Module) :- abolish_module_tables(Module), '$destroy_module'(Module).

%!  current_temporary_module(?Module) is nondet.
%
%   This call is inside the goal of in_temporary_module/3 for Module.
current_temporary_module(Module) :- nb_current('$temporary_modules', Modules), member(Module, Modules).
