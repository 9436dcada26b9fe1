% The rules of a GDL game, and how its relations depend on one another. A relation is Name/Arity.
%
% Its level is 0 if it is the same throughout the game, 1 if it depends on the state, and 2 if it
% also depends on the moves. Relations that depend on one another form a component.
:- module(gdl_relations,
          [ store_rules/1, rule/3, relation/2, rule_of/4, level/2, body_level/2, recursive/2,
            components/1, within/2, flaw/3 ]).

% rule(Head, Body, Number), where Number is that of the sentence in the file.
% recursive(Relation, Component) is only for relations that depend on themselves.
:- dynamic rule/3, uses/2, visited/1, level/2, recursive/2, component/1.

relation(Atom, Name/Arity) :- functor(Atom, Name, Arity).

rule_of(Name/Arity, Head, Body, Number) :- functor(Head, Name, Arity), rule(Head, Body, Number).

% The components that play needs, each after all that it uses.
components(Components) :- findall(Component, component(Component), Components).

% Ends the compilation. Number 0 blames the whole file.
flaw(Number, Format, Arguments) :-
    format(string(Problem), Format, Arguments), throw(flaw(Number, Problem)).

store_rules(Rules) :-
    maplist(assertz, Rules),
    forall(member(Relation, [role/1, legal/2, terminal/0, goal/2]), required(Relation)),
    analyse,
    findall(Members, ( component(Members), negative_loop(Members, _, _) ), Looping),
    (   Looping == [] -> true
    ;   maplist(tell_apart, Looping), analyse,
        forall(( component(Members), negative_loop(Members, Name/_, Number) ),
               flaw(Number, "`~w` depends on its own negation through this rule", [Name]))
    ),
    forall(highest_level(Relation, Level), within_level(Relation, Level)).

required(Name/Arity) :-
    ( rule_of(Name/Arity, _, _, _) -> true ; flaw(0, "a game in GDL needs `~w`, and there is none", [Name]) ).

% within(+Literals, -Part): Part is a condition at any depth, and Sign says if it is under `not`.
within(Literals, Part) :- within(Literals, Part, plain, _).

within(Literals, Part, Sign0, Sign) :-
    member(Literal, Literals),
    (   Literal = not(Inner) -> within([Inner], Part, negated, Sign)
    ;   ( Literal = or(Inner) ; Literal = and(Inner) ) -> within(Inner, Part, Sign0, Sign)
    ;   Part = Literal, Sign = Sign0
    ).

body_level(Body, Level) :-
    aggregate_all(max(Each), ( Each = 0 ; within(Body, Part), part_level(Part, Each) ), Level).

part_level(true(_), 1).
part_level(does(_, _), 2).
part_level(holds(Atom), Level) :- relation(Atom, Relation), level(Relation, Level).

analyse :-
    maplist(retractall, [uses(_, _), visited(_), level(_, _), recursive(_, _), component(_)]),
    foldl(finish, [role/1, init/1, legal/2, terminal/0, goal/2, next/1], [], Finished),
    retractall(visited(_)),
    foldl(gather_component, Finished, [], Components),
    maplist(store_component, Components).

% Kosaraju's algorithm: one search lists relations as it finishes them, and a second goes backward.
finish(Relation, Finished0, Finished) :-
    (   visited(Relation) -> Finished = Finished0
    ;   assertz(visited(Relation)),
        findall(Used, ( rule_of(Relation, _, [First|Rest], _), within([First|Rest], holds(Atom)),
                        relation(Atom, Used) ), All),
        sort(All, Useds),
        forall(member(Used, Useds), assertz(uses(Relation, Used))),
        foldl(finish, Useds, Finished0, Finished1),
        Finished = [Relation|Finished1]
    ).

gather_component(Relation, Components0, Components) :-
    gather(Relation, [], Members),
    ( Members == [] -> Components = Components0 ; Components = [Members|Components0] ).

gather(Relation, Members0, Members) :-
    (   visited(Relation) -> Members = Members0
    ;   assertz(visited(Relation)),
        findall(User, uses(User, Relation), Users),
        foldl(gather, Users, [Relation|Members0], Members)
    ).

store_component(Members) :-
    assertz(component(Members)),
    findall(Literal, ( member(Relation, Members), rule_of(Relation, _, Body, _), member(Literal, Body) ), Literals),
    body_level(Literals, Level),
    forall(member(Relation, Members), assertz(level(Relation, Level))),
    Members = [First|Others],
    (   ( Others \== [] ; uses(First, First) )
    ->  forall(member(Relation, Members), assertz(recursive(Relation, First)))
    ;   true
    ).

negative_loop(Members, Relation, Number) :-
    member(Relation, Members), recursive(Relation, Component),
    rule_of(Relation, _, Body, Number), within(Body, holds(Atom), plain, negated),
    relation(Atom, Negated), recursive(Negated, Component).

% `(<= (goal ?r 0) (role ?r) (not (goal ?r 100)))` is common, and has no true loop. So each call
% inside the component gets a relation of its own, with only the rules that can answer it.
tell_apart(Members) :-
    findall(rule(Head, Body, Number),
            ( member(Relation, Members), rule_of(Relation, Head, Body, Number) ), Rules0),
    forall(member(rule(Head, _, _), Rules0), retractall(rule(Head, _, _))),
    foldl(renamed_rule(Members), Rules0, Rules, [], Calls),
    maplist(assertz, Rules),
    forall(( member(Call-Renamed, Calls), member(Rule, Rules), copy_term(Rule, rule(Head, Body, Number)),
             unify_with_occurs_check(Head, Call) ),
           assertz(rule(Renamed, Body, Number))).

renamed_rule(Members, rule(Head, Body0, Number), rule(Head, Body, Number), Calls0, Calls) :-
    foldl(renamed(Members), Body0, Body, Calls0, Calls).

renamed(Members, Literal0, Literal, Calls0, Calls) :-
    (   Literal0 = holds(Atom), relation(Atom, Relation), memberchk(Relation, Members)
    ->  Atom =.. [Name|Arguments], length(Calls0, Count),
        format(atom(Own), "~w (call ~d)", [Name, Count]), Renamed =.. [Own|Arguments],
        Literal = holds(Renamed), Calls = [Atom-Renamed|Calls0]
    ;   Literal0 = not(Inner0)
    ->  renamed(Members, Inner0, Inner, Calls0, Calls), Literal = not(Inner)
    ;   Literal0 =.. [Connective, Inner0], memberchk(Connective, [or, and])
    ->  foldl(renamed(Members), Inner0, Inner, Calls0, Calls), Literal =.. [Connective, Inner]
    ;   Literal = Literal0, Calls = Calls0
    ).

highest_level(role/1, 0).
highest_level(init/1, 0).
highest_level(legal/2, 1).
highest_level(terminal/0, 1).
highest_level(goal/2, 1).

within_level(Name/Arity, Highest) :-
    (   level(Name/Arity, Level), Level > Highest,
        rule_of(Name/Arity, _, Body, Number), body_level(Body, Level)
    ->  nth1(Level, [true, does], Keyword),
        flaw(Number, "`~w` must not depend on `~w`, as it does through this rule", [Name, Keyword])
    ;   true
    ).
