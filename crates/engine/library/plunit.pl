% Unit tests. Between begin_tests/1 and end_tests/1, clauses go to a module of the unit's own,
% and each test/1,2 clause becomes a predicate for its body and a test_case/5 fact about it.
:- module(plunit,
          [ begin_tests/1, begin_tests/2, current_test/5, current_test_unit/2, end_tests/1,
            load_test_files/1, run_tests/0, run_tests/1, set_test_options/1, test_report/1
          ]).

:- use_module(library(plunit/outcome)).

% test_case(Unit, Name, File:Line, Options, Module:Body). The test file owns these clauses, so
% loading it again replaces them.
:- multifile test_case/5.
:- dynamic test_case/5, unit/3, unit_source/2, open_unit/3, setting/1.

%!  begin_tests(+Unit) is det.
%!  begin_tests(+Unit, +Options) is det.
%!  end_tests(+Unit) is det.
%
%   Directives that enclose the tests of Unit. Options are blocked(Reason), condition(Goal),
%   setup(Goal) and cleanup(Goal).
%
%   A test is a clause `test(Name) :- Body` or `test(Name, Options) :- Body`. Body must succeed,
%   unless Options, one or a list, say more: a comparison such as `X == 1`, true(Goal), fail,
%   throws(Ball), error(Formal), all(X == List), set(X == List), nondet, forall(Generator),
%   timeout(Seconds), fixme(Reason), or any option of a unit.
begin_tests(Unit) :- begin_tests(Unit, []).

begin_tests(Unit, Options) :-
    must_be(atom, Unit),
    must_be(list, Options),
    atom_concat(plunit_, Unit, Module),
    (   prolog_load_context(module, Outer) -> true ; permission_error(begin, test_unit, Unit) ),
    claim(Unit),
    set_module(Module:base(Outer)),
    '$set_source_module'(Module),
    asserta(open_unit(Unit, Module, Outer)),
    retractall(unit(Unit, _, _)),
    assertz(unit(Unit, Module, Options)).

% A unit belongs to one file, which may be loaded again.
claim(Unit) :-
    prolog_load_context(source, Source),
    (   unit_source(Unit, Owner), Owner \== Source
    ->  format(atom(Reason), "it is already declared in ~w", [Owner]),
        throw(error(permission_error(create, test_unit, Unit), context(begin_tests/2, Reason)))
    ;   unit_source(Unit, _) -> true
    ;   assertz(unit_source(Unit, Source))
    ).

end_tests(Unit) :-
    (   once(open_unit(Innermost, _, Outer)), Innermost == Unit
    ->  once(retract(open_unit(Unit, _, _))), '$set_source_module'(Outer)
    ;   existence_error(open_test_unit, Unit)
    ).

expansion(Clause, Clauses) :-
    once(open_unit(Unit, Module, _)),
    (   ( Clause = (Head :- Body) ; Clause = (Head => Body) ) -> nonvar(Head)
    ;   Head = Clause, Body = true
    ),
    (   Head = test(Name) -> Written = [] ; Head = test(Name, Written) ),
    prolog_load_context(module, Module),
    source_location(File, Line),
    test_options(Written, Options),
    term_variables(Options, Variables),
    flag('$plunit_tests', Number, Number + 1),
    format(atom(Predicate), "test ~w #~d", [Name,Number]),
    Call =.. [Predicate,Variables],
    (   setting(load(never)) -> Clauses = []
    ;   Clauses = [plunit:test_case(Unit, Name, File:Line, Options, Module:Call), (Call :- Body)]
    ).

%!  set_test_options(+Options) is det.
%
%   load(never) leaves tests out as files load, silent(true) reports only failures, and
%   timeout(Seconds) limits each test. Other options are accepted and change nothing.
set_test_options(Options) :- must_be(list(compound), Options), maplist(set_option, Options).

set_option(Option) :-
    same_functor(Option, Old),
    retractall(setting(Old)),
    assertz(setting(Option)).

%!  load_test_files(+Options) is det.
%
%   Loads NAME.plt, where there is one, for each source file NAME.pl that is loaded.
load_test_files(_) :-
    forall(( source_file(Source),
             file_name_extension(Base, _, Source),
             file_name_extension(Base, plt, Tests),
             exists_file(Tests)
           ),
           (   ( module_property(Module, file(Source)) -> true ; Module = user ),
               ensure_loaded(Module:Tests)
           )).

%!  current_test_unit(?Unit, ?Options) is nondet.
%!  current_test(?Unit, ?Name, ?Line, ?Body, ?Options) is nondet.
%
%   The units and tests that are loaded.
current_test_unit(Unit, Options) :- unit(Unit, _, Options).

current_test(Unit, Name, Line, Body, Options) :- test_case(Unit, Name, _:Line, Options, Body).

%!  run_tests is semidet.
%!  run_tests(+Selection) is semidet.
%
%   Runs every test, or a Unit, or Unit:Name, or Unit:Names, or a list of those. Reports on
%   standard error, and fails if a test does.
run_tests :- findall(Unit, unit(Unit, _, _), Units), run_tests(Units).

run_tests(Selection) :-
    Counts = counts(0, 0, 0),
    forall(selected(Selection, Unit, Names), run_unit(Unit, Names, Counts)),
    Counts = counts(Passed, Failed, Skipped),
    (   Failed =:= 0, setting(silent(true)) -> true
    ;   format(user_error, "% tests: ~d passed, ~d failed, ~d skipped~n", [Passed,Failed,Skipped])
    ),
    Failed =:= 0.

%!  test_report(+Topic) is det.
%
%   Lists on standard error the tests that have the option fixme(Reason). Topic must be `fixme`.
test_report(Topic) :-
    must_be(oneof([fixme]), Topic),
    forall(( test_case(Unit, Name, Place, Options, _), memberchk(fixme(Reason), Options) ),
           (   format(string(What), "is to be fixed: ~w", [Reason]),
               announce(note, Unit:Name, Place, What)
           )).

selected(Selection, Unit, Names) :-
    must_be(nonvar, Selection),
    (   is_list(Selection) -> member(Part, Selection), selected(Part, Unit, Names)
    ;   Selection = Unit:Given -> ( is_list(Given) -> Names = Given ; Names = [Given] )
    ;   Unit = Selection, Names = all
    ).

run_unit(Unit, Names, Counts) :-
    (   unit(Unit, Module, Options) -> true ; existence_error(unit_test, Unit) ),
    forall(( Names \== all, member(Name, Names), \+ test_case(Unit, Name, _, _, _) ),
           existence_error(unit_test, Unit:Name)),
    findall(test(Name, Place, TestOptions, Body),
            (   test_case(Unit, Name, Place, TestOptions, Body),
                ( Names == all -> true ; \+ \+ memberchk(Name, Names) )
            ),
            Tests),
    guarded(Module, Options, plunit:run_all(Tests, Unit, Counts), Outcome),
    % A unit that could not run passes its fate to each of its tests.
    (   Outcome == passed -> true
    ;   forall(member(test(Name, Place, _, _), Tests), record(Outcome, Unit:Name, Place, Counts))
    ).

run_all(Tests, Unit, Counts, passed) :-
    forall(( member(test(Name, Place, Own, Body), Tests),
             findall(timeout(Seconds), setting(timeout(Seconds)), Defaults),
             append(Own, Defaults, Options),
             test_outcome(Body, Options, Case, Outcome)
           ),
           (   Case == [] -> record(Outcome, Unit:Name, Place, Counts)
           ;   record(Outcome, Unit:Name-Case, Place, Counts)
           )).

record(passed, _, _, Counts) :- count(1, Counts).
record(left_choice_point, Test, Place, Counts) :-
    count(1, Counts),
    announce(warning, Test, Place, "succeeded but left a choice point; is it `nondet`?").
record(skipped, _, _, Counts) :- count(3, Counts).
record(failed(Expected, Actual), Test, Place, Counts) :-
    count(2, Counts),
    announce(error, Test, Place, "failed"),
    \+ \+ (   copy_term_nat(Expected-Actual, Wanted-Found),
              numbervars(Wanted-Found, 0, _, [singletons(true)]),
              explain("expected:", Wanted),
              explain("actual:  ", Found)
          ).

count(Position, Counts) :-
    arg(Position, Counts, Count0),
    Count is Count0 + 1,
    nb_setarg(Position, Counts, Count).

announce(Level, Test, File:Line, What) :-
    format(user_error, "~w: test ~q ~w~n --> ~w:~d~n", [Level,Test,What,File,Line]).

explain(Label, Event) :-
    (   Event =.. [Kind,Term]
    ->  lead_in(Kind, Words),
        Options = [quoted(true),numbervars(true),spacing(next_argument),max_depth(100)],
        format(user_error, "  ~w ~w~W~n", [Label,Words,Term,Options])
    ;   format(user_error, "  ~w ~w~n", [Label,Event])
    ).

lead_in(value, '').
lead_in(exception, 'the exception ').
lead_in(success_of, 'success of ').

% The hook comes last, since it acts on every term that is read after it.
:- multifile system:term_expansion/2.
:- dynamic system:term_expansion/2.

system:term_expansion(Clause, Clauses) :- nonvar(Clause), expansion(Clause, Clauses).
