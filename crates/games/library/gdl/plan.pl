% Puts the conditions of a rule in the order that looks cheapest. GDL gives order no meaning, and
% a test cannot run before its variables have values.
%
% A mode says of each argument whether it is bound at the call: `b` or `f`. A step is a literal with
% its mode. An estimate is Cost-Answers for one call, where a cost of 1 is about that of finding a
% fact. Each literal has a shadow: a copy in which the variables that have values are bound.
:- module(gdl_plan, [ measure/3, has_rows/1, fluent_count/2, free_mode/2, plan/4, ordered/4 ]).

:- use_module(library(gdl/relations)).

% rows(Source, Count, Spreads): Source is a relation that is all facts, or fluent(Relation).
% Spreads are the numbers of different values that its arguments have.
:- dynamic rows/3, planned/4.

has_rows(Relation) :- rows(Relation, _, _).

fluent_count(Template, Count) :-
    ( nonvar(Template), relation(Template, Relation), rows(fluent(Relation), Rows, _) -> Count = Rows ; Count = 30 ).

% Notes the size of a source from a sample of its rows, of which there will be at least Least.
measure(Source, Sample, Least) :-
    ( Source = fluent(_/Arity) -> Narrowest = 3 ; Source = _/Arity, Narrowest = 1 ),
    length(Sample, Seen), Count is max(Seen, Least),
    findall(Spread,
            (   between(1, Arity, Index), sort(Index, @<, Sample, Different), length(Different, Values),
                Spread is max(Values, Narrowest) ),
            Spreads),
    assertz(rows(Source, Count, Spreads)).

free_mode(_/Arity, Mode) :- length(Mode, Arity), maplist(=(f), Mode).

% plan(+Relation, +Mode, -Clauses, -Estimate): a clause is Head-Steps.
plan(Relation, Mode, Clauses, Estimate) :-
    (   planned(Relation, Mode, Clauses, Estimate) -> true
    ;   findall((Head-Steps)-Each, planned_rule(Relation, Mode, Head, Steps, Each), Pairs),
        pairs_keys_values(Pairs, Clauses, Estimates),
        foldl(either, Estimates, 0.5-0, Cost0-Answers0),
        ( recursive(Relation, _) -> Cost is 20 + 3 * Cost0 ; Cost = Cost0 ),
        ( memberchk(f, Mode) -> Answers = Answers0 ; Answers is min(Answers0, 0.6) ),
        Estimate = Cost-Answers,
        assertz(planned(Relation, Mode, Clauses, Estimate))
    ).

planned_rule(Relation, Mode, Head, Steps, Cost-Answers) :-
    rule_of(Relation, Head, Body, _),
    Head =.. [_|Arguments], given(Mode, Arguments, Given),
    ( recursive(Relation, Component) -> true ; Component = none ),
    ordered(Body, Given-Component, Steps, Cost0-Answers0),
    % A constant in the head turns most calls away.
    ( member(Argument, Given), nonvar(Argument) -> Share = 0.25 ; Share = 1 ),
    Cost is Share * Cost0, Answers is Share * Answers0.

given([], [], []).
given([b|Mode], [Argument|Arguments], [Argument|Given]) :- given(Mode, Arguments, Given).
given([f|Mode], [_|Arguments], Given) :- given(Mode, Arguments, Given).

either(Cost1-Answers1, Cost2-Answers2, Cost-Answers) :-
    Cost is min(Cost1 + Cost2, 1.0e30), Answers is min(Answers1 + Answers2, 1.0e30).

both(Cost1-Answers1, Cost2-Answers2, Cost-Answers) :-
    Cost is min(Cost1 + Answers1 * Cost2, 1.0e30), Answers is min(Answers1 * Answers2, 1.0e30).

% ordered(+Body, +Given-Component, -Steps, -Estimate): the variables of Given have values, and the
% rule belongs to Component. Each of Steps is Step-Answers.
ordered(Body, Given-Component, Steps, Estimate) :-
    copy_term(Given-Body, Bound-Shadows), bind(Bound),
    pairs_keys_values(Items, Body, Shadows),
    order(Items, Component, compare, Steps, Estimate).

bind(Shadow) :- term_variables(Shadow, Variables), maplist(=(bound), Variables).

% What narrows the search goes first. Among the rest, the one that looks best alone may begin a
% cross product, so at the first such choice each is followed to the end.
order([], _, _, [], 0-1).
order([First|Others], Component, Effort0, [Step-Answers|Steps], Estimate) :-
    Items = [First|Others],
    (   Others == [] -> Index = 1, Effort = Effort0
    ;   narrowing(Items, Component, Index) -> Effort = Effort0
    ;   Effort = guess,
        aggregate_all(min(Score, Each), score(Effort0, Items, Component, Each, Score), min(_, Index))
    ),
    nth1(Index, Items, Literal-Shadow, Rest),
    step(Shadow, Literal, Component, Step, Own), Own = _-Answers,
    bind(Shadow),
    order(Rest, Component, Effort, Steps, Later),
    both(Own, Later, Estimate).

% A rule is looked into only if nothing plainer will do, since each mode needs a plan of its own.
narrowing(Items, Component, Index) :-
    (   nth1(Index, Items, _-Shadow), is_immediate(Shadow)
    ;   member(Kind, [plain, derived]),
        aggregate_all(min(Cost, Each), narrows(Kind, Items, Component, Each, Cost), min(_, Index))
    ),
    !.

is_immediate(does(_, _)).
is_immediate(distinct(Left, Right)) :- ground(Left-Right).

narrows(Kind, Items, Component, Index, Cost) :-
    nth1(Index, Items, Literal-Shadow), is_ready(Shadow),
    ( within([Shadow], holds(Atom)), relation(Atom, Used), \+ has_rows(Used) -> Kind = derived ; Kind = plain ),
    step(Shadow, Literal, Component, _, Cost-Answers),
    Answers =< 1.2,
    ( ground(Shadow) -> true ; Cost =< 30 ).

score(Effort, Items, Component, Index, Score) :-
    nth1(Index, Items, Literal-Shadow, Rest), is_ready(Shadow),
    step(Shadow, Literal, Component, _, Cost-Answers),
    (   Effort == compare, \+ nth1(10, Rest, _)
    ->  bind(Shadow), order(Rest, Component, guess, _, Later), both(Cost-Answers, Later, Score-_)
    ;   Score is Cost + 10 * Answers
    ).

is_ready(Shadow) :-
    ( ( Shadow = holds(_) ; Shadow = true(_) ; Shadow = does(_, _) ) -> true ; ground(Shadow) ).

% step(+Shadow, +Literal, +Component, -Step, -Estimate)
step(does(Role, _), Literal, _, Literal, 0.3-Answers) :- ( var(Role) -> Answers = 0.8 ; Answers = 0.5 ).
step(distinct(_, _), Literal, _, Literal, 0.2-0.8).
step(not(Shadow), not(Literal), Component, not(Step), Cost-0.6) :-
    step(Shadow, Literal, Component, Step, Cost-_).
step(or(Shadows), or(Literals), Component, or(Steps), Cost-0.7) :-
    tests(Shadows, Literals, Component, Steps, Cost).
step(and(Shadows), and(Literals), Component, and(Steps), Cost-0.4) :-
    tests(Shadows, Literals, Component, Steps, Cost).
step(true(Shadow), true(Fluent), _, true(Fluent, Mode), Cost-Answers) :-
    (   var(Fluent) -> mode(fluent(Shadow), Mode), Cost = 10, ( Mode == [b] -> Answers = 0.5 ; Answers = 30 )
    ;   mode(Shadow, Mode), relation(Fluent, Relation), rows(fluent(Relation), Count, Spreads)
    ->  Cost is 0.7 + Count / 6, matches(Mode, Count, Spreads, Answers)
    ;   mode(Shadow, Mode), Cost = 1, Answers = 0.5
    ).
step(holds(Shadow), holds(Atom), Component, holds(Atom, Mode), Estimate) :-
    mode(Shadow, Mode), relation(Atom, Relation),
    (   rows(Relation, Count, Spreads)
    ->  matches(Mode, Count, Spreads, Answers), Estimate = 1.2-Answers
    ;   recursive(Relation, Component)
    ->  aggregate_all(count, member(f, Mode), Free),
        Cost is 20 * 3 ** Free, Answers is 0.6 * 3 ** Free, Estimate = Cost-Answers
    ;   planned(Relation, Mode, _, Estimate) -> true
    ;   plan(Relation, Mode, _, Estimate)
    ).

tests([], [], _, [], 0).
tests([Shadow|Shadows], [Literal|Literals], Component, [Step|Steps], Cost) :-
    step(Shadow, Literal, Component, Step, Own-_),
    tests(Shadows, Literals, Component, Steps, Later),
    Cost is Own + Later.

mode(Shadow, Mode) :- Shadow =.. [_|Arguments], maplist(letter, Arguments, Mode).

letter(Argument, Letter) :- ( ground(Argument) -> Letter = b ; Letter = f ).

% Arguments are taken to be independent, but never to rule everything out.
matches(Mode, Count, Spreads, Answers) :-
    foldl(narrowed, Mode, Spreads, Count, Left),
    ( memberchk(f, Mode) -> Answers is max(Left, 0.5) ; Answers is max(0.2, min(Left, 0.9)) ).

narrowed(b, Spread, Count0, Count) :- Count is Count0 / Spread.
narrowed(f, _, Count, Count).
