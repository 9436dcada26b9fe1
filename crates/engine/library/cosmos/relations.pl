% Calling a relation that is a value.

% Goal is what to give call/N, for Relation with Count arguments.
callee(Relation, Count, Goal) :-
    (   nonvar(Relation), Relation = '$rel'(Name, Arities, Goal)
    ->  (   Arities == Count -> true ; need_arity(Name, Arities, Count) )
    ;   expected('a relation to call', Relation)
    ).

need_arity(Name, Arities, Count) :-
    flatten([Arities], Counts),
    (   ( Arities == any ; memberchk(Count, Counts) ) -> true
    ;   atomic_list_concat(Counts, ' or ', Wanted),
        (   Arities == 1 -> Noun = argument ; Noun = arguments ),
        fault("`~w` takes ~w ~w, but is given ~w", [Name, Wanted, Noun, Count])
    ).

% As callee/3, for the relation in a field. An object is passed to it as well.
method(Table, Key, Count, Goal) :-
    field(Table, Key, Relation),
    (   Table = '$object'(_)
    ->  Whole is Count + 1, callee(Relation, Whole, Closure), Goal = call(Closure, Table)
    ;   callee(Relation, Count, Goal)
    ).

% Table has the relations of a standard module, and there is such a module.
standard(Module, Table) :-
    atom_concat(Module, '.', Prefix),
    findall(Name-Arity, ( current_predicate(cosmos:Name/Arity), atom_prefix(Name, Prefix) ), Found),
    Found \== [],
    msort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(standard_entry(Prefix), Groups, Pairs),
    new_table(Pairs, Table).

standard_entry(Prefix, Name-Counts, Key-'$rel'(Name, Arities, cosmos:Name)) :-
    atom_concat(Prefix, Key, Name),
    (   Counts = [Arities] -> true ; Arities = Counts ).
