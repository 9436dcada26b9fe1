% What the language server asks of an engine that skims files: which directives to obey, how far to
% trust the faults that it then finds, and what a name means.
:- module('$skim', []).

% Nothing that a skimmed file defines in `user` may hide what is called here.
:- set_module(base(system)).

:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(laws/check), []).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(pairs)).

:- dynamic condition/3, passed_over/1, loaded_into/2.

% is_declaration(+Goal): the directive runs no goal of the program's, and changes only the engine.
is_declaration(Qualified) :- strip_module(Qualified, _, Goal), nonvar(Goal), declaration(Goal), !.

declaration(set_prolog_flag(Flag, _)) :-
    atom(Flag), memberchk(Flag, [double_quotes, back_quotes, character_escapes, var_prefix]).
% A library's hook reports a fault in this way.
declaration(throw(error(_, _))).
declaration(Goal) :- callable(Goal), functor(Goal, Name, Arity, _), declares(Name, Arity).

declares(Name, Arity) :- loads(Name, Arity).
declares(Name, Arity) :-
    memberchk(Name/Arity,
              [ module/2, module/3, export/1, import/1, set_module/1, op/3, encoding/1,
                style_check/1, expects_dialect/1, (dynamic)/1, (dynamic)/2, (discontiguous)/1,
                (multifile)/1, (thread_local)/1, (public)/1, (table)/1, det/1, (meta_predicate)/1,
                (module_transparent)/1, redefine_system_predicate/1, arithmetic_function/1,
                coinductive/1, record/1, persistent/1, begin_tests/1, begin_tests/2, end_tests/1,
                chr_constraint/1, chr_declaration/1, chr_option/2, chr_type/1, constraints/1 ]).

loads(Name, Arity) :-
    memberchk(Name/Arity,
              [ use_module/1, use_module/2, reexport/1, reexport/2, autoload/1, autoload/2,
                ensure_loaded/1, consult/1, include/1, '[|]'/2 ]).

% stand_ins(+Module, +Goal, -Terms): the directives to load in place of `:- Goal`.
stand_ins(_, Goal, []) :- var(Goal), !.
stand_ins(Module, (First, Second), Terms) :- !,
    stand_ins(Module, First, Front), stand_ins(Module, Second, Back), append(Front, Back, Terms).
stand_ins(_, Goal, []) :-
    condition_step(Goal, Step), !,
    source_location(File, Line), assertz(condition(File, Line, Step)).
stand_ins(Module, Goal, [(:- Goal)]) :-
    Goal \= throw(_), is_declaration(Goal), !,
    forall(loaded_file(Module:Goal, File, Into), assertz(loaded_into(File, Into))).
stand_ins(Module, Goal, Terms) :-
    assertz(passed_over(Goal)),
    findall((:- dynamic(Made)), made_by(Module, Goal, Made), Terms).

% The engine does not tell which module a file without one was loaded into.
loaded_file(Qualified, File, Module) :-
    strip_module(Qualified, Module, Goal), Module \== user,
    functor(Goal, Name, Arity), loads(Name, Arity),
    ( Name == '[|]' -> Given = Goal ; arg(1, Goal, Given) ),
    ( is_list(Given) -> member(Written, Given) ; Written = Given ),
    Written \= library(_),
    source_location(Here, _), file_directory_name(Here, Folder),
    catch(absolute_file_name(Written, File, [file_type(prolog), access(read), relative_to(Folder)]),
          error(_, _), fail).

% No condition is tried, so every branch is loaded.
condition_step(if(_), 1).
condition_step(elif(_), 0).
condition_step(else, 0).
condition_step(endif, -1).

% The goal would have given clauses to this predicate.
made_by(Module, Goal, Home:Name/Arity) :-
    sub_term(Part, Goal), added_clause(Part, Module, Home:Head), callable(Head),
    functor(Head, Name, Arity, _),
    \+ current_predicate(system:Name/Arity), \+ current_predicate(Home:Name/Arity).

added_clause(Goal, Module, Home:Head) :-
    compound(Goal), compound_name_arguments(Goal, Name, [Qualified|_]),
    adds_clauses(Name),
    strip_module(Module:Qualified, Outer, Clause),
    ( nonvar(Clause), Clause = (Written :- _) -> true ; Written = Clause ),
    strip_module(Outer:Written, Home, Head).

adds_clauses(assert).
adds_clauses(asserta).
adds_clauses(assertz).
adds_clauses(precompute).
adds_clauses(retractall).

% doubt(-Doubt): code that was not run may have changed the `syntax`, or else the `clauses`.
doubt(Doubt) :-
    findall(Goal, ( passed_over(Goal), \+ starts_main(Goal) ), Goals),
    reached(Goals, Parts),
    (   member(op(Priority, Type, _), Parts), \+ atom(Priority), \+ compound(Priority),
        \+ \+ memberchk(Type, [xfx, xfy, yfx, fy, fx, xf, yf]),
        member(Early, Goals), Early \= initialization(_)
    ->  Doubt = syntax
    ;   ( member(Part, Parts), adds_unknown_clauses(Part) ; has_loading_hook )
    ->  Doubt = clauses
    ;   Doubt = none
    ).

starts_main(main).
starts_main(initialization(main)).
starts_main(initialization(_, main)).

has_loading_hook :-
    member(Name/Arity, [ term_expansion/2, term_expansion/4, goal_expansion/2, goal_expansion/4,
                         file_search_path/2, library_directory/1, exception/3 ]),
    current_predicate(Module:Name/Arity), functor(Head, Name, Arity),
    catch(clause(Module:Head, _, Reference), error(_, _), fail),
    clause_property(Reference, file(File)), is_own_file(File).

% Parts are the compounds in some goals, and in the rules of each name that those lead to.
reached([], []) :- !.
reached(Goals, Parts) :-
    findall(Name-(Module:Head),
            (   module_property(Module, class(user)), \+ is_library(Module),
                current_predicate(Name, Module:Head), '$is_own'(Module:Head, Module)
            ),
            Pairs),
    keysort(Pairs, Sorted), group_pairs_by_key(Sorted, Groups),
    % A name's variable is bound once its rules have been read.
    findall(Name-(_-Heads), member(Name-Heads, Groups), Marked), ord_list_to_assoc(Marked, Own),
    foldl(parts(Own), Goals, Parts, []).

parts(Own, Term, Parts0, Parts) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments), Parts0 = [Term|Parts1],
        rule_parts(Own, Name, Parts1, Parts2), foldl(parts(Own), Arguments, Parts2, Parts)
    ;   atom(Term) -> rule_parts(Own, Term, Parts0, Parts)
    ;   Parts = Parts0
    ).

rule_parts(Own, Name, Parts0, Parts) :-
    (   get_assoc(Name, Own, Mark-Heads), var(Mark)
    ->  Mark = read,
        findall(Body, ( member(Head, Heads), clause(Head, Body), Body \== true ), Bodies),
        foldl(parts(Own), Bodies, Parts0, Parts)
    ;   Parts = Parts0
    ).

adds_unknown_clauses(Goal) :- compound_name_arity(Goal, Name, _), changes(Name, Goal).

changes(Name, Goal) :- adds_clauses(Name), added_clause(Goal, user, _:Head), var(Head).
changes(Name, _) :- loader(Name).

loader(compile_aux_clauses).
loader(consult).
loader(db_attach).
loader(dynamic).
loader(ensure_loaded).
loader(load_files).
loader(use_module).

is_library('$skim').
is_library(Module) :- module_property(Module, file(File)), \+ is_own_file(File).

is_own_file(File) :- is_absolute_file_name(File).

% file(-File, -Module): a file of the program's, and the module that its clauses go to.
file(File, Module) :-
    source_file(File), is_own_file(File),
    (   source_file_property(File, module(Module)) -> true
    ;   loaded_into(Same, Module), same_file(Same, File) -> true
    ;   Module = user
    ).

% imported(+Module, -Name, -Arity)
imported(Module, Name, Arity) :-
    module_property(From, exports(Exports)), member(Name/Arity, Exports),
    functor(Head, Name, Arity), predicate_property(Module:Head, imported_from(From)).

% meaning(+Module, +Name, +Arity, -Home, -Modes): where a defined predicate is, and what it takes.
meaning(Module, Name, Arity, Home, Modes) :-
    functor(Head, Name, Arity),
    predicate_property(Module:Head, implementation_module(Home)),
    predicate_property(Module:Head, defined),
    (   predicate_property(Module:Head, meta_predicate(Declared)) -> Declared =.. [_|Written]
    ;   Written = []
    ),
    maplist(term_to_atom, Written, Modes).

% origin(+Module, +Name, +Arity, -File, -Line): the place of a predicate's first clause.
origin(Module, Name, Arity, File, Line) :-
    functor(Head, Name, Arity),
    predicate_property(Module:Head, file(File)), predicate_property(Module:Head, line_count(Line)).
