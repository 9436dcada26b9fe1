% An answer as the prompt shows it: `| a = 2 and n > 5`.

write_answer(Layout, Bindings0) :-
    answer_parts(Bindings0, Equations, Constraints),
    (   Layout == json -> write_json(Bindings0, Constraints)
    ;   append(Equations, Constraints, Parts),
        joined_text(answer(Parts), Line),
        format(user_output, "~N~w~n", [Line])
    ).

answer_parts(Bindings0, Equations, Constraints) :-
    need_finite(Bindings0),
    copy_term(Bindings0, Bindings, Goals),
    foldl(named, Bindings, Equations, []),
    exclude(is_inlined, Goals, Constraints),
    term_variables(Constraints, Unnamed),
    foldl(numbered_name, Unnamed, 1, _).

% The first few of some residual goals.
waiting_text(Goals0, Text) :-
    copy_term(Goals0, Goals),
    exclude(is_inlined, Goals, Constraints),
    ( length(Shown, 6), append(Shown, _, Constraints) -> true ; Shown = Constraints ),
    term_variables(Shown, Unnamed),
    foldl(numbered_name, Unnamed, 1, _),
    joined_text(separated(Shown, constraint, ' and '), Text).

joined_text(Grammar, Text) :- call(Grammar, Pieces, []), atomic_list_concat(Pieces, Text).

write_json(Bindings0, Constraints) :-
    copy_term_nat(Bindings0, Bindings1),
    for_json(Bindings1, Bindings),
    findall(Text, ( member(Goal, Constraints), joined_text(constraint(Goal), Text) ), Texts),
    (   Texts == [] -> Members = Bindings
    ;   memberchk(residuals=_, Bindings)
    ->  throw(error(representation_error(json), context(_, 'rename the variable `residuals`')))
    ;   append(Bindings, [residuals=Texts], Members)
    ),
    '$write_answer'(json, Members),
    nl(user_output).

% A table is the functor {} with an argument [Key, Value] for each entry.
for_json(Value, Plain) :-
    (   \+ compound(Value) -> Plain = Value
    ;   is_table(Value)
    ->  table_pairs(Value, Pairs),
        maplist(entry_for_json, Pairs, Entries),
        compound_name_arguments(Plain, {}, Entries)
    ;   ( Value = '$rel'(_, _, _) ; Value = '$file'(_) ) -> text(Value, Plain)
    ;   mapargs(for_json, Value, Plain)
    ).

entry_for_json(Key-Value, Entry) :- for_json([Key, Value], Entry).

% A variable goes by its first name, which then needs no equation.
named(Name=Value, Equations0, Equations) :-
    (   var(Value) -> Value = '$name'(Name), Equations0 = Equations
    ;   Equations0 = [cosmos:equal('$name'(Name), Value)|Equations]
    ).

% A result that the program did not name is shown as the operation that gives it.
is_inlined(cosmos:Goal) :-
    Goal =.. [Name, A, B, Result],
    var(Result),
    operator(Name, Symbol),
    unify_with_occurs_check(Result, '$operation'(Symbol, A, B)).

numbered_name('$name'(Name), Number, Next) :- atom_concat('_', Number, Name), Next is Number + 1.

answer([]) --> ['| true'].
answer([Part|Parts]) --> ['| '], separated([Part|Parts], constraint, ' and ').

constraint(Qualified) -->
    { strip_module(Qualified, _, Goal), Goal =.. [Name|Arguments] },
    constraint(Name, Arguments).

% dif/2 gathers the parts that must not all be equal under `f`.
constraint(dif, [A, B]) -->
    { compound(A), compound(B), A =.. [f|As], B =.. [f|Bs] }, !, constraint(dif, [As, Bs]).
constraint(Name, [A, B]) --> { comparison(Name, Symbol) }, !, side(A), [' ', Symbol, ' '], side(B).
constraint(Name, [A, B, C]) -->
    { operator(Name, Symbol) }, !, side(C), [' = '], operation_shown(Symbol, A, B).
constraint(size, [Whole, Size]) --> !, side(Size), [' = #'], shown(Whole).
constraint(get, [Whole, Key, Value]) --> !,
    side(Value), [' = '], shown(Whole), ['['], side(Key), [']'].
constraint(typed, [Type, _, Value]) --> !, [Type, ' '], shown(Value).
constraint(refute, [_, _, Text]) --> !, ['not (', Text, ')'].
constraint(Name, Arguments0) -->
    { sub_atom(Name, 0, 1, _, '#') ; Name == in }, !,
    { mapsubterms(solver_name, Arguments0, Arguments), Goal =.. [Name|Arguments],
      format(atom(Text), "~W", [Goal, [module(clpfd), numbervars(true), spacing(next_argument)]]) },
    [Text].
constraint(Name, Arguments) --> [Name, '('], separated(Arguments, side, ', '), [')'].

solver_name('$name'(Name), Name).

side(Value) -->
    (   { nonvar(Value), Value = '$operation'(Symbol, A, B) } -> operation_shown(Symbol, A, B)
    ;   shown(Value)
    ).

comparison(equal, =).
comparison(dif, '!=').
comparison(less, <).
comparison(at_most, <=).
comparison(greater, >).
comparison(at_least, >=).

operator(add, +).
operator(subtract, -).
operator(multiply, *).
operator(divide, /).
operator(modulo, '%').
