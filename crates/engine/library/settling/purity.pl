% Which goals have no effect but on terms. Those can be tried with values of our own choosing, or on
% a copy of the program.
:- module(settling_purity, [is_pure/1, are_pure/1]).

is_pure(Goal) :- are_pure([Goal]).

are_pure(Goals) :- catch(foldl(pure_in(user), Goals, [], _), error(_, _), fail), !.

% Seen are the predicates whose clauses have been or are being looked at.
pure(Qualified, Module0, Seen0, Seen) :-
    strip_module(Module0:Qualified, Module, Goal),
    callable(Goal),
    predicate_property(Module:Goal, defined),
    predicate_property(Module:Goal, implementation_module(Home)),
    functor(Goal, Name, Arity),
    (   Home == cosmos -> pure_in_runtime(Goal, Name, Seen0, Seen)
    ;   Goal = put_attr(_, Owner, _) -> atom(Owner), pure(attr_unify_hook(_, _), Owner, Seen0, Seen)
    ;   Home == yall, Goal =.. [>>, Parameters, Body|Arguments]
    ->  ( nonvar(Parameters), Parameters = _/List -> true ; List = Parameters ),
        is_list(List), same_length(List, Arguments), pure(Body, Module, Seen0, Seen)
    ;   Home == system, Goal =.. [call, Closure|Extra]
    ->  length(Extra, Count), argument(Module, Count, Closure, Seen0, Seen)
    ;   memberchk(Name, [is, <, >, =<, >=, =:=, =\=]), sub_term(Part, Goal), is_changeable(Part) -> fail
    ;   is_harmless(Home, Name) -> arguments(Goal, Module, Seen0, Seen)
    ;   ord_memberchk(Home:Name/Arity, Seen0) -> Seen = Seen0
    ;   \+ predicate_property(Home:Goal, built_in),
        \+ predicate_property(Home:Goal, thread_local), \+ '$merges_by_goal'(Home:Goal),
        functor(Head, Name, Arity),
        findall(Body, clause(Home:Head, Body), Bodies),
        ord_add_element(Seen0, Home:Name/Arity, Seen1),
        foldl(pure_in(Home), Bodies, Seen1, Seen)
    ),
    !.

is_changeable(Part) :- nonvar(Part), memberchk(Part, [random(_), random_float, cputime, realtime]).

pure_in(Module, Goal, Seen0, Seen) :- pure(Goal, Module, Seen0, Seen).

% Cosmos's run-time has no effect of its own, but where it reaches the outside or a relation that is
% a value. A negation or a condition does what its goal does.
pure_in_runtime(Goal, Name, Seen0, Seen) :-
    (   memberchk(Name, [refute, truth, truth_of_not, truth_of_tests])
    ->  arg(2, Goal, Called), pure(Called, cosmos, Seen0, Seen)
    ;   \+ reaches_out([Name], []), Seen = Seen0
    ).

reaches_out([Name|Names], Seen) :-
    (   memberchk(Name, [still_possible, stream_of, callee, entry, require, random, random_float]) -> true
    ;   memberchk(Name, Seen) -> reaches_out(Names, Seen)
    ;   findall(Inner, runtime_mentions(Name, Inner), More, Names), reaches_out(More, [Name|Seen])
    ).

runtime_mentions(Name, Inner) :-
    current_predicate(Name, cosmos:Head), predicate_property(cosmos:Head, implementation_module(cosmos)),
    clause(cosmos:Head, Body), sub_term(Goal, Body), callable(Goal), functor(Goal, Inner, _), atom(Inner).

% A harmless predicate may still take goals.
arguments(Goal, Module, Seen0, Seen) :-
    (   predicate_property(Module:Goal, meta_predicate(Declared))
    ->  Goal =.. [_|Arguments], Declared =.. [_|Modes],
        foldl(argument(Module), Modes, Arguments, Seen0, Seen)
    ;   Seen = Seen0
    ).

argument(Module, Mode, Argument, Seen0, Seen) :-
    (   integer(Mode)
    ->  length(Extra, Mode),
        strip_module(Module:Argument, Home, Closure),
        callable(Closure),
        Closure =.. Parts0, append(Parts0, Extra, Parts), Goal =.. Parts,
        pure(Goal, Home, Seen0, Seen)
    ;   Mode == (^)
    ->  (   nonvar(Argument), Argument = _^Goal -> argument(Module, Mode, Goal, Seen0, Seen)
        ;   pure(Argument, Module, Seen0, Seen)
        )
    ;   \+ memberchk(Mode, [:, //]), Seen = Seen0
    ).

is_harmless(Home, Name) :-
    (   memberchk(Home, [ aggregate, apply, assoc, clpb, clpfd, dif, error, freeze, heaps, lists, ordsets,
                          pairs, rbtrees, solution_sequences, ugraphs, when ]),
        \+ module_property(Home, class(user))
    ->  true
    ;   \+ module_property(Home, class(user)),
        memberchk(Name,
                  [ true, fail, false, !, ',', ;, ->, *->, \+, not, once, ignore, forall, findall,
                    throw, =, \=, ==, \==, @<, @>, @=<, @>=, compare, ?=, is, <, >, =<, >=, =:=, =\=,
                    succ, plus, between, var, nonvar, atom, number, atomic, compound, integer, float,
                    rational, string, callable, is_list, ground, acyclic_term, functor, arg, =..,
                    compound_name_arguments, compound_name_arity, term_variables, length, memberchk,
                    sort, msort, keysort, atom_length, atom_chars, atom_codes, atom_string,
                    atom_number, atom_concat, atomic_list_concat, sub_atom, char_code, char_type,
                    string_length, string_chars, string_codes, string_concat, sub_string,
                    number_codes, upcase_atom, downcase_atom, get_attr, del_attr, bagof, setof, copy_term, number_string,
                    split_string, string_code, string_lower, string_upper, code_type, number_chars, divmod,
                    nth_integer_root_and_remainder, get_dict, put_dict, dict_pairs,
                    '$fd_var', '$residue_mark',
                    '$possible_since', '$settled_since' ])
    ).
