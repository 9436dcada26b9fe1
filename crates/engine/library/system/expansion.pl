% Rewriting what is loaded. A program takes part by defining term_expansion/2 or goal_expansion/2.
:- module('$expansion', [expand_goal/2, expand_goal/4, expand_term/2, expand_term/4, var_property/2]).

%!  expand_term(+Term, -Expanded) is det.
%
%   Expanded is what the loader makes of Term, a clause or a list of them: term_expansion/2 of the
%   current module and of those it inherits from, then grammar rules and `Dict.Key`, then
%   expand_goal/2 on bodies.
%
%       ?- expand_term((word --> []), Clause).
%          Clause = (word(S0, S) :- S0 = S).
expand_term(Term, Expanded) :-
    (   var(Term)
    ->  Expanded = Term
    ;   source_module(Module),
        findall(Default, default_module(Module, Default), Modules),
        rewritten(Modules, Term, Rewritten),
        each(Rewritten, expanded_clause(Module), Expanded)
    ).

source_module(Module) :- ( prolog_load_context(module, Loading) -> Module = Loading ; Module = user ).

% Applies a rewrite to one term, or to each of a list, splicing in the lists that it gives.
each(Terms, Rewrite, Results) :-
    (   is_list(Terms) -> spliced(Terms, Rewrite, Results) ; call(Rewrite, Terms, Results) ).

spliced([], _, []).
spliced([Term|Terms], Rewrite, Results) :-
    call(Rewrite, Term, Result),
    (   is_list(Result) -> append(Result, Rest, Results) ; Results = [Result|Rest] ),
    spliced(Terms, Rewrite, Rest).

rewritten([], Term, Term).
rewritten([Module|Modules], Term, Result) :-
    (   hook(Module, term_expansion, Term, Next) -> true ; Next = Term ),
    each(Next, rewritten(Modules), Result).

hook(Module, Name, From, To) :-
    (   defines(Module, Name, 4), call(Module:Name, From, _, To, _)
    ;   defines(Module, Name, 2), call(Module:Name, From, To)
    ).

defines(Module, Name, Arity) :-
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, implementation_module(Module)).

expanded_clause(Module, Term, Clause) :-
    (   nonvar(Term), Term = (_ --> _) -> dcg_translate_rule(Term, Dotted) ; Dotted = Term ),
    (   '$has_dots'(Dotted) -> '$undotted_clause'(Module, Dotted, Rule) ; Rule = Dotted ),
    (   nonvar(Rule),
        goals_of(Rule, Goals, Clause, Expanded),
        once(( default_module(Module, Default),
               ( defines(Default, goal_expansion, 2) ; defines(Default, goal_expansion, 4) ) ))
    ->  top_goals(Goals, Module, Rule, Expanded)
    ;   Clause = Rule
    ).

goals_of((Head :- Body), [Body], (Head :- New), [New]).
goals_of((Left => Body), Goals, Rule, Expanded) :-
    (   nonvar(Left), Left = (Head, Guard)
    ->  Goals = [Guard,Body], Expanded = [NewGuard,New], Rule = (Head, NewGuard => New)
    ;   Goals = [Body], Expanded = [New], Rule = (Left => New)
    ).
goals_of((:- Body), [Body], (:- New), [New]).
goals_of((?- Body), [Body], (?- New), [New]).

top_goals(Goals, Module, Rule, Expanded) :-
    (   Rule = (Head :- _) -> Before = [Head]
    ;   Rule = (Left => _) -> ( subsumes_term((_, _), Left) -> Left = (Head, _) ; Head = Left ), Before = [Head]
    ;   Before = []
    ),
    ( nb_current('$expanding', Outer) -> true ; Outer = none ),
    foldl(top_goal(Module, Rule), Goals, Expanded, Before, _),
    b_setval('$expanding', Outer).

top_goal(Module, Rule, Goal, Expanded, Before, [Expanded|Before]) :-
    goal(Goal, Module, [], at(Rule, Before), Expanded).

%!  expand_goal(+Goal, -Expanded) is det.
%
%   Expanded is Goal with goal_expansion/2 applied until it changes no more, also inside control
%   constructs and the goal arguments of meta-predicates.
expand_goal(Dotted, Expanded) :-
    source_module(Module),
    (   '$has_dots'(Dotted) -> '$undotted_goal'(Module, Dotted, Goal) ; Goal = Dotted ),
    top_goals([Goal], Module, (:- Goal), [Expanded]).

%!  expand_term(+Term, ?Positions, -Expanded, -NewPositions) is det.
%!  expand_goal(+Goal, ?Positions, -Expanded, -NewPositions) is det.
%
%   As expand_term/2 and expand_goal/2, with the `subterm_positions` of read_term/2. NewPositions
%   are the same if nothing has changed, and otherwise unbound, which means unknown.
%
%       ?- expand_goal(true, 0-4, Goal, Positions).
%          Goal = true, Positions = 0-4.
expand_term(Term, Positions, Expanded, New) :-
    expand_term(Term, Expanded), ( Term == Expanded -> New = Positions ; true ).

expand_goal(Goal, Positions, Expanded, New) :-
    expand_goal(Goal, Expanded), ( Goal == Expanded -> New = Positions ; true ).

%!  var_property(+Variable, ?Property) is nondet.
%
%   For goal_expansion/2, what is known of a variable of the goal: `fresh(Bool)`, whether nothing
%   before the goal can have bound it; `singleton(Bool)`, whether it occurs just once in the clause;
%   and `name(Name)`.
%
%       ?- var_property(_, fresh(IsFresh)).
%          IsFresh = true.
var_property(Variable, Property) :-
    ( nb_current('$expanding', at(Rule, Before)) -> true ; Rule = true, Before = [] ),
    property(Property, Variable, Rule, Before).

property(fresh(IsFresh), Variable, _, Before) :-
    ( member(Goal, Before), may_bind(Goal, Variable) -> IsFresh = false ; IsFresh = true ).
property(singleton(IsAlone), Variable, Rule, _) :-
    term_singletons(Rule, Singletons),
    ( is_among(Variable, Singletons) -> IsAlone = true ; IsAlone = false ).
property(name(Name), Variable, _, _) :-
    prolog_load_context(variable_names, Names),
    once(( member(Name = Named, Names), Named == Variable )).

may_bind(Goal, Variable) :-
    (   subsumes_term(\+ _, Goal) -> fail
    ;   nonvar(Goal), memberchk(Goal, [(_, _), (_ ; _), (_ -> _), (_ *-> _)])
    ->  arg(_, Goal, Part), may_bind(Part, Variable)
    ;   term_variables(Goal, Variables), is_among(Variable, Variables)
    ).

is_among(Variable, Variables) :- member(Other, Variables), Other == Variable, !.

% Done lists the goals that this one came from, which are not expanded a second time. Place is
% at(Rule, Before), where Before has the head and the goals that run earlier.
goal(Goal, Module, Done, Place, Expanded) :-
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   Goal = Other:Plain, atom(Other)
    ->  Expanded = Other:Inner, goal(Plain, Other, Done, Place, Inner)
    ;   \+ ( member(Earlier, Done), Earlier == Goal ),
        b_setval('$expanding', Place),
        default_module(Module, Default),
        hook(Default, goal_expansion, Goal, Next),
        Next \== Goal
    ->  goal(Next, Module, [Goal|Done], Place, Expanded)
    ;   compound(Goal), modes(Goal, Module, Modes)
    ->  compound_name_arguments(Goal, Name, Arguments),
        arguments(Modes, Arguments, Name, Module, Done, Place, New),
        kept_apart(Name, Arguments, New, Apart),
        compound_name_arguments(Expanded, Name, Apart)
    ;   Expanded = Goal
    ).

% A first alternative that has become `If -> Then` must not turn the whole into an if-then-else.
kept_apart(Name, Old, New, Apart) :-
    (   Name == (;), Old = [Was,_], New = [Either,Or],
        is_conditional(Either), \+ is_conditional(Was)
    ->  Apart = [(Either, true),Or]
    ;   Apart = New
    ).

is_conditional(Goal) :- nonvar(Goal), ( Goal = (_ -> _) ; Goal = (_ *-> _) ).

modes(Goal, Module, Modes) :-
    '$meta_declaration'(Module:Goal, Head),
    compound_name_arguments(Head, _, Modes).

arguments([], [], _, _, _, _, []).
arguments([Mode|Modes], [Argument|Arguments], Name, Module, Done, Place, [New|More]) :-
    (   ( Mode == 0 ; Mode == (^) )
    ->  goal(Argument, Module, Done, Place, New),
        ( Name == (;) -> Next = Place ; Place = at(Rule, Before), Next = at(Rule, [New|Before]) )
    ;   New = Argument, Next = Place
    ),
    arguments(Modes, Arguments, Name, Module, Done, Next, More).
