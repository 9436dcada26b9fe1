% An answer as people read it: bindings, and then the goals that still constrain them.
:- module('$answers', ['$write_answer'/2, '$answer_parts'/3, '$recall'/3, '$show_residual_goals'/1]).

% Bindings is a list of Name = Value. Layout is json, whole, or brief to cut deep terms short.
'$write_answer'(Layout, Bindings) :-
    '$answer_parts'(Bindings, Plain, Goals),
    format(user_output, "~N", []),
    (   Layout == json -> write_json_answer(Plain, Goals)
    ;   ( '$delays'([]) -> true ; '$write_residual_program' ),
        write_options(Layout, Options), write_answer(Plain, Goals, Options)
    ).

:- multifile prolog:residual_goals/2.
:- dynamic residual_grammar/1.

'$show_residual_goals'(Grammar) :- ( residual_grammar(Grammar) -> true ; assertz(residual_grammar(Grammar)) ).

declared_goals([], []).
declared_goals([Grammar|Grammars], Goals) :-
    ( call_dcg(Grammar, Goals, Rest) -> true ; Goals = Rest ),
    declared_goals(Grammars, Rest).

'$answer_parts'(Bindings, Plain, Goals) :-
    (   '$delays'([]) -> Delayed = [] ; '$delayed_goals'(Delayed) ),
    findall(Grammar, residual_grammar(Grammar), Grammars),
    declared_goals(Grammars, Own), append(Own, Delayed, Declared),
    (   prolog:residual_goals(Stored, Declared) -> true ; Stored = Declared ),
    term_attvars(Bindings, Attributed),
    (   member(Variable, Attributed), get_attr(Variable, clpq_store, _)
    ->  term_variables(Bindings, Shown), clpq_store:project_attributes(Shown, Attributed)
    ;   true
    ),
    copy_term(Bindings-Stored, Plain-Copied, Attached),
    append(Copied, Attached, Qualified),
    maplist(unqualified, Qualified, Goals).

unqualified(Qualified, Goal) :-
    (   Qualified = Module:Plain,
        predicate_property(user:Plain, implementation_module(Home)),
        predicate_property(Module:Plain, implementation_module(Home))
    ->  true
    ;   Plain = Qualified
    ),
    (   compound(Plain), predicate_property(user:Plain, meta_predicate(_))
    ->  Plain =.. Parts0, maplist(outside_user, Parts0, Parts), Goal =.. Parts
    ;   Goal = Plain
    ).

outside_user(Term, Plain) :- ( subsumes_term(user:_, Term) -> Term = _:Plain ; Plain = Term ).

write_options(whole, [quoted(true),portray(true),numbervars(true),spacing(next_argument)]).
write_options(brief, Options) :-
    write_options(whole, Whole),
    current_prolog_flag(answer_write_options, Chosen),
    append(Whole, Chosen, Options).

write_answer(Bindings0, Goals0, Options) :-
    '$cut_cycles'(Bindings0-Goals0, Bindings-Goals, Cycles),
    groups(Bindings, Groups),
    foldl(group_names, Groups, Named, []),
    exclude(is_named(Named), Cycles, Unnamed),
    foldl(cycle_name, Unnamed, CycleNames, 1, _),
    convlist(group_line(Cycles), Groups, Equations),
    maplist(cycle_line, CycleNames, Unnamed, Definitions),
    maplist(goal_line, Goals, Residuals),
    append([Equations,Definitions,Residuals], Lines),
    append(Named, CycleNames, Known),
    all_names(Lines, Bindings, Known, Names),
    write_lines(Lines, [variable_names(Names)|Options]).

% Groups has Names-Value for each value, in the order of their first names.
groups([], []).
groups([Name=Value|Bindings], [[Name|Names]-Value|Groups]) :-
    partition(has_value(Value), Bindings, Same, Others),
    maplist(arg(1), Same, Names),
    groups(Others, Groups).

has_value(Value, _=Other) :- Other == Value.

% A variable goes by the last of its names, so that X = Y reads as a definition of X.
group_names(Names-Value, Named0, Named) :-
    (   var(Value) -> last(Names, Name), Named0 = [Name=Value|Named] ; Named0 = Named ).

is_named(Named, Variable=_) :- member(Binding, Named), has_value(Variable, Binding), !.

cycle_name(Variable=_, Name=Variable, Number, Next) :-
    atom_concat('_S', Number, Name),
    Next is Number + 1.

group_line(Cycles, Names-Value, Line) :-
    (   nonvar(Value) -> Line = equal(Names, Value)
    ;   member(Variable=Cycle, Cycles), Variable == Value -> Line = equal(Names, Cycle)
    ;   Names = [_,_|_], Line = aliases(Names)
    ).

cycle_line(Name=_, _=Value, equal([Name], Value)).

goal_line(Goal, goal(Goal)).

% Names adds to Known `_` for each variable that occurs once in Shown, and `_A`, `_B`... for the
% rest, passing over the names in Bindings.
all_names(Shown, Bindings, Known, Names) :-
    term_variables(Shown, Variables),
    term_singletons(Shown, Singletons),
    findall(Variables, ( maplist(call, Known), maplist(anonymous, Singletons) ), [Marks]),
    foldl(fresh_name(Bindings), Marks, Variables, Names, 0, _).

anonymous(Variable) :- ignore(Variable = '_').

fresh_name(Bindings, Mark, Variable, Name=Variable, Number0, Number) :-
    (   nonvar(Mark) -> Name = Mark, Number = Number0
    ;   between(Number0, inf, Free),
        format(atom(Name), "_~W", ['$VAR'(Free),[numbervars(true)]]),
        \+ memberchk(Name=_, Bindings)
    ->  Number is Free + 1
    ).

write_lines([], _) :- put(true).
write_lines([Line|Lines], Options) :-
    write_line(Line, Options),
    forall(member(Next, Lines), ( put(',\n'), write_line(Next, Options) )).

write_line(goal(Goal), Options) :- write_term(user_output, Goal, [priority(999)|Options]).
write_line(aliases(Names), _) :- write_aliases(Names).
write_line(equal(Names, Value), Options) :-
    (   Names = [_,_|_] -> write_aliases(Names), put(', ') ; true ),
    last(Names, Name),
    (   atom(Value), is_bracketed(Value) -> Format = "~w = (~W)" ; Format = "~w = ~W" ),
    format(user_output, Format, [Name,Value,[priority(699)|Options]]).

% An operator is, unless it is an article: `a` with priority 1.
is_bracketed(Atom) :- current_op(Priority, _, user:Atom), Priority-Atom \== 1-a, !.

write_aliases([First,Second|Names]) :-
    format(user_output, "~w = ~w", [First,Second]),
    (   Names == [] -> true ; put(', '), write_aliases([Second|Names]) ).

put(Text) :- write(user_output, Text).

% Goal is Query with Variable for each $Variable that is a key of Pairs, then bound to its value.
'$recall'(Pairs, Query, Goal) :-
    mapsubterms(recalled(Pairs), Query, Goal),
    pairs_keys_values(Pairs, Same, Same).

recalled(Pairs, $(Variable), Variable) :- member(Key-_, Pairs), Key == Variable, !.

:- include(answers_json).
