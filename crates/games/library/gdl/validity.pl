% What GDL asks of a game's rules together. A flaw names a sentence of the file by its number.
:- module(gdl_validity, [store_rules/1, doubt/2]).

:- use_module(library(gdl/relations)).

% Ends the compilation. Number 0 blames the whole file.
flaw(Number, Format, Arguments) :-
    format(string(Problem), Format, Arguments), throw(flaw(Number, Problem)).

store_rules(Rules) :-
    maplist(assertz, Rules),
    forall(member(Relation, [role/1, legal/2, terminal/0, goal/2]), required(Relation)),
    check_arities,
    analyse,
    findall(Members, ( component(Members), once(negative_loop(Members, _, _)) ), Looping),
    (   Looping == [] -> true
    ;   maplist(tell_apart, Looping), analyse,
        forall(( component(Members), negative_loop(Members, Own/_, Number), written_name(Own, Name) ),
               flaw(Number, "`~w` depends on its own negation through this rule", [Name]))
    ),
    forall(highest_level(Relation, Level), within_level(Relation, Level)),
    forall(( recursive(Relation, Component), rule_of(Relation, Head, Body, Number) ),
           check_growth(Component, Head, Body, Number)).

required(Name/Arity) :-
    ( rule_of(Name/Arity, _, _, _) -> true ; flaw(0, "a game in GDL needs `~w`, and there is none", [Name]) ).

mention(Relation, Number) :-
    rule(Head, Body, Number), ( Atom = Head ; within(Body, holds(Atom)) ), relation(Atom, Relation).

% The rarer use is taken for the slip.
check_arities :-
    findall(Relation, mention(Relation, _), All), msort(All, Sorted), clumped(Sorted, Counts),
    (   nextto(Name/Arity1-Count1, Name/Arity2-Count2, Counts)
    ->  ( Count1 < Count2 -> Odd-Usual = Arity1-Arity2 ; Odd-Usual = Arity2-Arity1 ),
        once(mention(Name/Odd, Number)),
        flaw(Number, "the number of arguments of `~w` is ~d here, but ~d elsewhere", [Name, Odd, Usual])
    ;   true
    ).

% GDL's restriction on recursion, but only where it is needed: a loop must not put what it has
% made any deeper in a term.
check_growth(Component, Head, Body, Number) :-
    partition(calls(Component), Body, Looping, Others), include(gives_values, Others, Sources),
    (   numbervars(Sources, 0, _), variable_at(Head, Variable, Depth),
        \+ ( member(holds(Call), Looping), variable_at(Call, Same, Before), Same == Variable, Before >= Depth )
    ->  functor(Head, Own, _), written_name(Own, Name),
        flaw(Number, "this rule lets `~w` build ever larger terms", [Name])
    ;   true
    ).

variable_at(Term, Variable, Depth) :-
    (   var(Term) -> Variable = Term, Depth = 0
    ;   compound(Term), arg(_, Term, Argument), variable_at(Argument, Variable, Inner), Depth is Inner + 1
    ).

calls(Component, holds(Atom)) :- relation(Atom, Relation), recursive(Relation, Component).

gives_values(holds(_)).
gives_values(true(_)).
gives_values(does(_, _)).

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
    foldl(renamed_rule(Members), Rules0, Rules, 0-[], _-Calls),
    maplist(assertz, Rules),
    forall(( member(Call-Renamed, Calls), rule(Call, Body, Number), acyclic_term(Call) ),
           assertz(rule(Renamed, Body, Number))).

renamed_rule(Members, rule(Head, Body0, Number), rule(Head, Body, Number), Calls0, Calls) :-
    foldl(renamed(Members), Body0, Body, Calls0, Calls).

renamed(Members, Literal0, Literal, Calls0, Calls) :-
    (   Literal0 = holds(Atom), relation(Atom, Relation), memberchk(Relation, Members)
    ->  Atom =.. [Name|Arguments], Calls0 = Count-Earlier, Next is Count + 1,
        format(atom(Own), "~w (call ~d)", [Name, Count]), Renamed =.. [Own|Arguments],
        Literal = holds(Renamed), Calls = Next-[Atom-Renamed|Earlier]
    ;   Literal0 = not(Inner0)
    ->  renamed(Members, Inner0, Inner, Calls0, Calls), Literal = not(Inner)
    ;   Literal0 =.. [Connective, Inner0], memberchk(Connective, [or, and])
    ->  foldl(renamed(Members), Inner0, Inner, Calls0, Calls), Literal =.. [Connective, Inner]
    ;   Literal = Literal0, Calls = Calls0
    ).

% A relation's name without what tell_apart/1 has added.
written_name(Own, Name) :- atomic_list_concat([Name|_], ' ', Own).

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

% doubt(-Number, -Words): a condition that is valid, but can never hold, and so may be misspelt.
doubt(Number, Words) :-
    findall(Key-At, ( rule(_, Body, At), within(Body, Part), subject(Part, Key) ), All),
    sort(1, @<, All, Firsts), transpose_pairs(Firsts, ByPlace),
    member(Number-(Kind-Name/Arity), ByPlace), functor(Term, Name, Arity),
    (   Kind == relation
    ->  \+ rule(Term, _, _), written_name(Name, Shown), Format = "no fact or rule gives `~w`~w, so it never holds",
        ( Shown == Name -> Arguments = [Name, ''] ; Arguments = [Shown, ' with these arguments'] )
    ;   \+ rule(init(Term), _, _), \+ rule(next(Term), _, _), Arguments = [Name],
        Format = "no `init` or `next` gives `~w` with this number of arguments, so it is never true"
    ),
    format(string(Words), Format, Arguments).

subject(holds(Atom), relation-Relation) :- relation(Atom, Relation).
subject(true(Fluent), fluent-Relation) :- nonvar(Fluent), relation(Fluent, Relation).
