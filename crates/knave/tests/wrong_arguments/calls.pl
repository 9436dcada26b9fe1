% Which calls are made. A seed is Setup-Goal, a call that works, and each case spoils a part of one.
:- module(calls, [case/5, example_seeds/2, guess/2, subjects/2]).

:- use_module(manual).
:- use_module(values).

%!  subjects(+Group, -Subjects) is det.
%
%   Subjects are found by asking the engine, so that a new one needs no mention here.
subjects(builtins, Subjects) :-
    findall(user:Name/Arity, current_predicate(system:Name/Arity), Found),
    sort(Found, Subjects).
subjects(functions, Subjects) :-
    findall(function(Head), current_arithmetic_function(Head), Subjects).
subjects(flags, Subjects) :- findall(flag(Name), current_prolog_flag(Name, _), Subjects).
subjects(clauses, Subjects) :-
    findall(clause(Clause, Kind),
            (   member(Clause, [ (p(a) :- _ = a), (p(_) :- true, \+ fail), (p(X) :- X is 1+2, 1 < X),
                                 (p(_) :- clpfd: #=(_, 1)), (p(a), true => true), p([a]) ]),
                member(Kind, [dynamic,compile_predicates])
            ),
            Subjects).
subjects(directives, Subjects) :-
    findall(directive(Format),
            (   between(33, 126, Code),
                is_directive(Code),
                member(Lead, ["~*","~i~"]),
                format(atom(Format), "~s~c", [Lead,Code])
            ),
            Subjects).
subjects(libraries(Libraries), Subjects) :-
    findall(Subject, ( member(Library, Libraries), export_of(Library, Subject) ), Subjects).

is_directive(Code) :-
    \+ catch(( format(atom(_), [0'~,Code], [1]), fail ),
             error(Formal, _),
             Formal = existence_error(format_character, _)).

export_of(Library, Module:Name/Arity) :-
    use_module(library(Library), []),
    format(atom(File), "library(~w)", [Library]),
    module_property(Module, file(File)),
    module_property(Module, exports(Exports)),
    member(Name/Arity, Exports).

%!  example_seeds(+Subject, -Seeds) is det.
example_seeds(_:Predicate, Seeds) :-
    findall(Setup-Goal, limit(2, example_call(Predicate, Setup, Goal)), Seeds).
example_seeds(clause(Clause, Kind), [true-run(Clause, Kind)]).
example_seeds(flag(Name), [true-set_briefly(Name, Value)]) :- current_prolog_flag(Name, Value).
example_seeds(function(_), []).
example_seeds(directive(_), []).

set_briefly(Name, Value) :-
    current_prolog_flag(Name, Old),
    setup_call_cleanup(set_prolog_flag(Name, Value), garbage_collect, set_prolog_flag(Name, Old)).

% A clause is not compiled until it is called.
run(Clause, Kind) :- abolish(user:p/1), assertz(user:Clause), call(Kind, user:p/1), user:p(_).

%!  guess(+Subject, -Seed) is nondet.
%
%   Seed has plausible arguments. For a predicate they are drawn at random, without end.
guess(_:Name/Arity, Setup-Goal) :-
    length(Modes, Arity),
    (   modes(Name/Arity, Modes) -> true ; maplist(=("?"), Modes) ),
    maplist(choices(Name/Arity), Modes, Choices),
    (   Arity =:= 0 -> true ; repeat ),
    foldl(drawn, Choices, Arguments, true, Setup),
    Goal =.. [Name|Arguments].
guess(function(Head), true-(_ is Head)) :-
    Head =.. [_|Arguments],
    maplist(=(2), Arguments).
guess(directive(Format), Setup-format(atom(_), Format, [3|Arguments])) :-
    (   Arguments = [], Setup = true
    ;   plausible(_, First, Setup), member(Arguments, [[First],[First,[]]])
    ).

% Choices are the Value-Setup pairs that suit a mode.
choices(Predicate, Mode, Choices) :-
    (   hint(Text, Names), sub_string(Mode, _, _, _, Text)
    ->  findall(Value-Setup, ( member(Name, Names), plausible(Name, Value, Setup) ), Choices)
    ;   findall(Value-Setup,
                (   plausible(_, Value, Setup)
                ;   documented_word(Predicate, Value), Setup = true
                ;   between(1, 5, _), \+ sub_string(Mode, 0, _, _, "+"), Setup = true
                ),
                Choices)
    ).

hint("-", [unbound]).
hint("Options", [nil]).
hint("Stream", [input,output,binary_input,binary_output]).
hint("File", [file]).
hint("Directory", [folder]).
hint(":Goal", [goal,closure]).

drawn(Choices, Argument, Earlier, (Earlier, Setup)) :-
    random_member(Choice, Choices),
    copy_term(Choice, Argument-Setup).

%!  case(+Subject, +Seeds, -Setup, -Goal, -Holes) is nondet.
%
%   Goal is to be called after Setup, with each Variable=Name of Holes given that hostile value.
case(function(Head), _, true, _ is Head, Holes) :-
    Head =.. [_,Left,Right],
    Holes = [Left=One,Right=Other],
    hostile_number(One),
    hostile_number(Other).
case(clause(Clause, Kind), _, true, calls:run(Holed, Kind), [Hole=Name]) :-
    holed(4, Clause, Hole, Holed),
    hostile_name(Name).
case(flag(Flag), _, true, calls:set_briefly(Flag, Hole), [Hole=Name]) :- hostile_name(Name).
case(Subject, Seeds, Setup, Goal, Holes) :-
    \+ memberchk(Subject, [clause(_, _),flag(_)]),
    member(Setup-Seed, Seeds),
    (   atom(Seed)
    ->  Goal = Seed, Holes = []
    ;   holed(3, Seed, Hole, Goal),
        Holes = [Hole=Name],
        hostile_name(Name)
    ;   Seeds = [_-First|_], First == Seed,
        with_option(Subject, Seed, Hole, Goal),
        Holes = [Hole=Name],
        hostile_name(Name)
    ).

% Holed is Term with Hole in place of one part, at most Depth down. A list's first two items stand
% for the others.
holed(Depth, Term, Hole, Holed) :-
    compound(Term),
    Depth > 0,
    (   Term = [First|Rest], Depth < 3
    ->  (   Holed = [New|Rest], Old = First
        ;   nonvar(Rest), Rest = [Old|Later], Holed = [First,New|Later]
        )
    ;   compound_name_arguments(Term, Name, Olds),
        select(Old, Olds, New, News),
        compound_name_arguments(Holed, Name, News)
    ),
    (   New = Hole
    ;   Deeper is Depth - 1, holed(Deeper, Old, Hole, New)
    ).

% Options are the last argument, alone or in a list.
with_option(_:Predicate, Seed, Hole, Goal) :-
    Seed =.. Olds,
    append(Front, [Last], Olds),
    (   is_list(Last) -> New = [Option] ; compound(Last), New = Option ),
    append(Front, [New], News),
    Goal =.. News,
    documented_option(Predicate, Name),
    Option =.. [Name,Hole].
