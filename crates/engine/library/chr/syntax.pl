% Rules and declarations as they are written, checked and taken apart.
%
% A rule becomes rule(Heads, Guard, Body, History). Each head is head(Constraint, Fate, Role), where Fate is
% `removed` or `kept` and Role is `active` or `passive`. The removed come first, which is the order in which
% they are tried. History is `history` if firings must be remembered, and otherwise `none`.
:- module(chr_syntax, [check_option/2, check_type/1, conjuncts/2, parsed_declaration/2, parsed_rule/2]).

:- op(1200, xfx, @), op(1190, xfx, pragma), op(1180, xfx, [==>,<=>]), op(1130, xfx, --->).
:- op(1100, xfx, \), op(500, yfx, #).

conjuncts(Term, Parts) :- phrase(conjuncts(Term), Parts).

conjuncts(Term) --> ( { has_form(Term, (Left, Right)) } -> conjuncts(Left), conjuncts(Right) ; [Term] ).

has_form(Term, Form) :- nonvar(Term), Term = Form.

refuse(Formal, Reason) :- throw(error(Formal, context(_, Reason))).

parsed_rule(Term, rule(Heads, Guard, Body, History)) :-
    (   has_form(Term, (_ @ Unnamed)) -> true ; Unnamed = Term ),
    (   has_form(Unnamed, (Rule pragma Written)) -> conjuncts(Written, Pragmas)
    ;   Rule = Unnamed, Pragmas = []
    ),
    sides(Rule, Removed, Kept, Right),
    (   has_form(Right, '|'(Guard, Body)) -> true ; Guard = true, Body = Right ),
    check_goal(Guard), check_goal(Body),
    maplist(labelled, Removed, RemovedPairs), maplist(labelled, Kept, KeptPairs),
    append(RemovedPairs, KeptPairs, Pairs),
    pairs_values(Pairs, Labels),
    foldl(passive_labels(Labels), Pragmas, [passive], Passive),
    maplist(head(removed, Passive), RemovedPairs, RemovedHeads),
    maplist(head(kept, Passive), KeptPairs, KeptHeads),
    append(RemovedHeads, KeptHeads, Heads),
    (   Removed == [], \+ memberchk(no_history, Pragmas) -> History = history ; History = none ).

sides(Rule, Removed, Kept, Right) :-
    (   has_form(Rule, (Left <=> Right))
    ->  (   has_form(Left, (Staying \ Going))
        ->  conjuncts(Staying, Kept), conjuncts(Going, Removed)
        ;   Kept = [], conjuncts(Left, Removed)
        )
    ;   has_form(Rule, (Left ==> Right))
    ->  (   has_form(Left, (_ \ _))
        ->  refuse(domain_error(chr_rule, Rule), 'a rule that removes heads is written with <=>')
        ;   Removed = [], conjuncts(Left, Kept)
        )
    ;   refuse(domain_error(chr_rule, Rule), 'a rule has <=> or ==> after its heads')
    ).

check_goal(Goal) :-
    (   var(Goal) -> true
    ;   ( Goal = (Left, Right) ; Goal = (Left ; Right) ; Goal = (Left -> Right) )
    ->  check_goal(Left), check_goal(Right)
    ;   must_be(callable, Goal)
    ).

labelled(Written, Constraint-Label) :-
    (   has_form(Written, Constraint # Label) -> true ; Constraint = Written ),
    (   var(Constraint) -> refuse(instantiation_error, 'the head of a rule cannot be a variable')
    ;   must_be(callable, Constraint)
    ),
    (   ( var(Label) ; Label == passive ) -> true
    ;   refuse(domain_error(chr_label, Label), 'after # comes a variable or `passive`')
    ).

passive_labels(Labels, Pragma, Passive0, Passive) :-
    (   has_form(Pragma, passive(Label)) -> New = [Label]
    ;   has_form(Pragma, mpassive(New)), is_list(New) -> true
    ;   Pragma == no_history -> New = []
    ;   ( Pragma == already_in_heads ; has_form(Pragma, already_in_head(_)) ) -> New = []
    ;   refuse(domain_error(chr_pragma, Pragma), 'the pragmas are passive/1, mpassive/1 and no_history')
    ),
    (   forall(member(Named, New), is_among(Named, Labels)) -> append(New, Passive0, Passive)
    ;   refuse(domain_error(chr_pragma, Pragma), 'no head of the rule has that label after #')
    ).

is_among(Label, Labels) :- member(Other, Labels), Other == Label, !.

head(Fate, Passive, Constraint-Label, head(Constraint, Fate, Role)) :-
    (   is_among(Label, Passive) -> Role = passive ; Role = active ).

% Modes has +, - or ? for each argument.
parsed_declaration(Written, Name/Arity-Modes) :-
    (   has_form(Written, Declared # _) -> true ; Declared = Written ),
    must_be(callable, Declared),
    (   Declared = Name/Arity, \+ mode(Arity, _)
    ->  true
    ;   Declared =.. [Name|Arguments],
        length(Arguments, Arity),
        (   maplist(mode, Arguments, Modes) -> true
        ;   refuse(domain_error(chr_constraint_declaration, Declared),
                   'each argument is +, - or ?, which a type may follow')
        )
    ),
    must_be(atom, Name), must_be(nonneg, Arity),
    (   var(Modes) -> length(Modes, Arity), maplist(=(?), Modes) ; true ).

mode(Argument, Mode) :-
    callable(Argument),
    functor(Argument, Mode, Arity),
    Arity =< 1,
    memberchk(Mode, [+,-,?]).

check_type(Definition) :-
    (   ( has_form(Definition, (Name ---> _)) ; has_form(Definition, Name == _) ) -> true
    ;   Name = Definition
    ),
    must_be(callable, Name).

% Only `debug` and `optimize` change what knave does. The others tune SWI-Prolog's compiler.
check_option(Name, Value) :-
    must_be(atom, Name),
    (   option_values(Name, Values), \+ is_among(Value, Values)
    ->  format(atom(Reason), "the option ~w is one of ~w", [Name,Values]),
        refuse(domain_error(chr_option_value, Value), Reason)
    ;   true
    ).

option_values(debug, [on,off]).
option_values(optimize, [full,experimental,off]).
