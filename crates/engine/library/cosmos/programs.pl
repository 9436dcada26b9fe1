% Running a file's top level: as a program, for `require`, or to keep its names for later calls.

:- dynamic kept/3, unsettled/4.

% Each file's module has '$run'(Export, Bindings), and Bindings has Name = Value for its names. The
% answer is the first whose waiting goals pass Check.
top_level(Module, Check, Export, Bindings) :-
    (   nb_current('$cosmos_running', Running), is_list(Running) -> true ; Running = [] ),
    (   memberchk(Module, Running)
    ->  file_base_name(Module, File), fault("`~w` is required while it is still running", [File])
    ;   b_setval('$cosmos_running', [Module|Running]),
        '$residue_mark'(Mark), Module:'$run'(Export, Bindings), call(Check, Mark)
    ->  b_setval('$cosmos_running', Running)
    ).

reached(Module, Start, End) :- '$cosmos_reached'(Module, Start, End).

run(Module) :- top_level(Module, '$settled_since', _, _).

% The main goal of what `knave cosmos -c` prints.
main(Module) :- ( run(Module) -> true ; flush_output, writeln(user_error, false), halt(1) ).

require(Text, From, Value) :-
    need_text(Text),
    text(Text, Name),
    (   standard(Name, Table) -> Value = Table
    ;   '$cosmos_module'(Name, From, Module)
    ->  top_level(Module, '$possible_since', Export, _),
        (   var(Export) -> new_table([], Value) ; Value = Export )
    ;   memberchk(Name, [set, mutable, events, debug])
    ->  fault("the module `~w` is not supported", [Name])
    ;   fault("there is no module `~w`: it is not a standard one, and `~w.co` does not exist",
              [Name, Name])
    ).

% Values that are complete are kept one by one, so that a call copies only what it needs. The
% others stay together, with the variables that they share and the goals that wait on those.
start(Module) :-
    retractall(kept(Module, _, _)),
    retractall(unsettled(Module, _, _, _)),
    top_level(Module, '$possible_since', _, Bindings),
    partition(is_settled, Bindings, Settled, Others),
    forall(member(Name=Value, Settled), assertz(kept(Module, Name, Value))),
    copy_term(Others, Copies, Waiting),
    '$cut_cycles'(Copies-Waiting, Open-Goals, Cycles),
    assertz(unsettled(Module, Open, Cycles, Goals)).

is_settled(Binding) :- ground(Binding), acyclic_term(Binding).

% Each Name = Value of Wanted is as the top level of Module left it.
recall(Module, Wanted) :-
    exclude(was_kept(Module), Wanted, Others),
    (   Others == [] -> true
    ;   unsettled(Module, Open, Cycles, Goals)
    ->  maplist(call, Cycles), maplist(call, Goals), subset(Others, Open)
    ;   Others = [Name=_|_], file_base_name(Module, File),
        fault("`~w` cannot be used until the top level of `~w` has run to its end", [Name, File])
    ).

was_kept(Module, Name=Value) :- kept(Module, Name, Value).

entry(Module, Name, Goal) :-
    (   kept(Module, Name, Relation) -> true ; recall(Module, [Name=Relation]) ),
    Relation = '$rel'(_, _, Goal).
