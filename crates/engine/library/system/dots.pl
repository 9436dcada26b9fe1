% Turns each `Dict.Key` in a clause into a call of '.'/3, just before the goal that has it.
:- module('$dots', ['$undotted_clause'/3, '$undotted_goal'/3]).

'$undotted_clause'(Module, Term, Clause) :-
    (   nonvar(Term), Term = (_ --> _) -> dcg_translate_rule(Term, Rule) ; Rule = Term ),
    clause_without(Rule, Module, Clause).

clause_without(Term, _, Clause), var(Term) => Clause = Term.
clause_without((:- Goal), Module, Clause) => goal(Goal, Module, New), Clause = (:- New).
clause_without((?- Goal), Module, Clause) => goal(Goal, Module, New), Clause = (?- New).
clause_without((Left := Result :- Body), Module, Clause), is_function(Left) => function(Left, Result, Body, Module, Clause).
clause_without(Left := Result, Module, Clause), is_function(Left) => function(Left, Result, true, Module, Clause).
clause_without((Head :- Body), Module, Clause) =>
    goal(Body, Module, Rest), after_values(Head, NewHead, Rest, New), Clause = (NewHead :- New).
clause_without((Head, Guard => Body), Module, Clause) =>
    goal(Guard, Module, Test), after_values(Head, NewHead, Test, NewGuard), goal(Body, Module, New),
    Clause = (NewHead, NewGuard => New).
clause_without((Head => Body), Module, Clause) =>
    goal(Body, Module, Rest), after_values(Head, NewHead, Rest, New), Clause = (NewHead => New).
clause_without(Fact, _, Clause) =>
    after_values(Fact, Head, true, Body), ( Body == true -> Clause = Fact ; Clause = (Head :- Body) ).

is_dot(Term) :- compound(Term), compound_name_arity(Term, '$dot', 2).

is_function(_:Left) => is_function(Left).
is_function(Left) => is_dot(Left).

% `Dict.name(Arguments) := Result` defines name with two more arguments.
function(Other:Left, Result, Body, Module, (Other:Head :- New)) :-
    !, function(Left, Result, Body, Module, (Head :- New)).
function(Left, Result, Body, Module, (Head :- New, Last)) :-
    compound_name_arguments(Left, _, [Dict, Function]),
    must_be(compound, Function),
    compound_name_arguments(Function, Name, Arguments),
    goal(Body, Module, New),
    after_values(Result, Value, true, Last),
    append(Arguments, [Dict, Value], All),
    compound_name_arguments(Head, Name, All).

'$undotted_goal'(Module, Goal, New) :- goal(Goal, Module, New).

% Control comes first, or each step along a body would search all the rest of it.
goal(Goal, Module, New), is_control(Goal) =>
    Goal =.. [Name,Left,Right], goal(Left, Module, First), goal(Right, Module, Second), New =.. [Name,First,Second].
goal(Goal, _, New), \+ '$has_dots'(Goal) => New = Goal.
goal(Other:Goal, _, New), atom(Other) => goal(Goal, Other, Inner), New = Other:Inner.
goal(Goal, Module, New), \+ is_dot(Goal) =>
    compound_name_arguments(Goal, Name, Arguments),
    ( predicate_property(Module:Goal, meta_predicate(Head)) -> compound_name_arguments(Head, _, Modes) ; true ),
    maplist(argument(Module), Modes, Arguments, Inner),
    compound_name_arguments(Rest, Name, Inner),
    after_values(Rest, Plain, Plain, New).
goal(Goal, _, New) => after_values(Goal, Plain, Plain, New).

is_control(Goal) :- compound(Goal), compound_name_arity(Goal, Name, 2), memberchk(Name, [',', ;, ->, *->]).

argument(Module, Mode, Argument, New) :-
    (   Mode == 0 -> goal(Argument, Module, New)
    ;   Mode == (^) -> quantified(Argument, Module, New)
    ;   is_lambda(Argument) -> Argument = Head>>Body, goal(Body, Module, Inner), New = Head>>Inner
    ;   New = Argument
    ).

% Not a shift, as in `Dict.bits >> 1`.
is_lambda(Term) :- subsumes_term(_>>_, Term), Term = Head>>_, ( subsumes_term(_/_, Head) -> Head = _/List ; List = Head ), is_list(List).

% bagof/3 must not group by the values that have been looked up.
quantified(Variable^Goal, Module, New) => quantified(Goal, Module, Inner), New = Variable^Inner.
quantified(Goal, Module, New) =>
    goal(Goal, Module, Inner),
    term_variables(Goal, Old),
    term_variables(Old-Inner, All),
    append(Old, Added, All),
    ( Added == [] -> New = Inner ; New = Added^Inner ).

% Whole looks up the values that Plain has in place of Term's dots, and then runs Goal.
after_values(Term, Plain, Goal, Whole) :- plain(Term, Plain, Whole, Goal).

plain(Term, Plain, Whole, Rest) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        (   is_dot(Term)
        ->  foldl(plain, Arguments, [Dict, Function], Whole, ('.'(Dict, Function, Plain), Rest))
        ;   foldl(plain, Arguments, Inner, Whole, Rest), compound_name_arguments(Plain, Name, Inner)
        )
    ;   Plain = Term, Whole = Rest
    ).
