% The rules of a GDL game, and how its relations depend on one another. A relation is Name/Arity.
%
% Its level is 0 if it is the same throughout the game, 1 if it depends on the state, and 2 if it
% also depends on the moves. Relations that depend on one another form a component.
:- module(gdl_relations,
          [ rule/3, analyse/0, relation/2, rule_of/4, level/2, body_level/2, recursive/2, component/1,
            within/2, within/4 ]).

% rule(Head, Body, Number), where Number is that of the sentence in the file.
% component(Members) lists those that play needs, each after all that it uses.
% recursive(Relation, Component) is only for relations that depend on themselves.
:- dynamic rule/3, uses/2, visited/1, level/2, recursive/2, component/1.

relation(Atom, Name/Arity) :- functor(Atom, Name, Arity).

rule_of(Name/Arity, Head, Body, Number) :- functor(Head, Name, Arity), rule(Head, Body, Number).

% Part is a condition at any depth of Literals. Sign becomes `negated` under a `not`.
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
    foldl(finish, [role/1, init/1, legal/2, terminal/0, goal/2, next/1, base/1], [], Finished),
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
