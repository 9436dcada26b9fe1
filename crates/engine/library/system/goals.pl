% Goals as terms, for the libraries that read clauses: the tracer, why, fair and the laws.
:- module('$goals', ['$closure_goal'/3, '$has_cut'/1, '$qualified_argument'/4, '$qualified_call'/4]).

% '$closure_goal'(+Module:Closure, +Extra, -Home:Goal): Goal is what call/N would run.
'$closure_goal'(Closure, Extra, Module:Goal) :-
    strip_module(Closure, Module, Plain),
    must_be(callable, Plain),
    Plain =.. Front,
    append(Front, Extra, Parts),
    Goal =.. Parts.

% Body has a cut that is its clause's own.
'$has_cut'(Body) :-
    nonvar(Body),
    ( Body == ! -> true ; branch(Body, Branch), '$has_cut'(Branch) -> true ).

branch((Left, Right), Goal) :- ( Goal = Left ; Goal = Right ).
branch((Left ; Right), Goal) :- ( Goal = Left ; Goal = Right ).
branch('|'(Left, Right), Goal) :- ( Goal = Left ; Goal = Right ).
branch((_ -> Goal), Goal).
branch((_ *-> Goal), Goal).
branch(_:Goal, Goal).

% Head is what a meta-predicate with the list of Modes receives when Module makes Call.
'$qualified_call'(Modes, Module, Call, Head) :-
    Call =.. [Name|Arguments0],
    maplist('$qualified_argument'(Module), Modes, Arguments0, Arguments),
    Head =.. [Name|Arguments].

'$qualified_argument'(Module, Mode, Argument, Qualified) :-
    (   ( integer(Mode) ; memberchk(Mode, [:, ^, //]) ), \+ ( nonvar(Argument), Argument = _:_ )
    ->  Qualified = Module:Argument
    ;   Qualified = Argument
    ).
