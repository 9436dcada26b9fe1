% Running one test, for library(plunit). An outcome is passed, left_choice_point, skipped, or
% failed(Expected, Actual), where each of the two is success, failure, value(Term),
% exception(Ball) or success_of(Goal).
:- module(plunit_outcome, [guarded/4, test_options/2, test_outcome/4]).

% Options is what a test's head says, as a list in which each option has one spelling.
test_options(Written, Options) :-
    (   is_list(Written) -> maplist(canonical, Written, Options)
    ;   canonical(Written, Option), Options = [Option]
    ).

canonical(Written, Option) :-
    must_be(callable, Written),
    (   synonym(Written, Option) -> true
    ;   plain(Written) -> Option = Written
    ;   Option = true(Written)
    ).

synonym(true, true(true)).
synonym(false, fail).
synonym(exception(Ball), throws(Ball)).
synonym(error(Formal), throws(error(Formal, _))).
synonym(error(Formal, Context), throws(error(Formal, Context))).

plain(Option) :-
    memberchk(Option,
              [ true(_), fail, throws(_), all(_), set(_), nondet, forall(_), blocked(_), fixme(_),
                condition(_), setup(_), cleanup(_), timeout(_), occurs_check(_), sto(_)
              ]).

% One answer for each case of the test. Case lists the values that its generator gave.
test_outcome(Module:Body, Options, Case, Outcome) :-
    (   memberchk(forall(Generator), Options), \+ memberchk(blocked(_), Options)
    ->  term_variables(Generator, Case),
        catch(Module:Generator, Ball, true)
    ;   Case = []
    ),
    (   nonvar(Ball) -> Found = failed(success_of(Generator), exception(Ball))
    ;   findall(Result, guarded(Module, Options, judged(Module:Body, Options), Result), [Found])
    ),
    (   Found = failed(_, _), memberchk(fixme(_), Options) -> Outcome = skipped ; Outcome = Found ).

% Calls Run with Outcome, under the condition and between the setup and cleanup in Options.
guarded(Module, Options, Run, Outcome) :-
    option(condition(Condition), Options, true),
    option(setup(Setup), Options, true),
    option(cleanup(Cleanup), Options, true),
    (   memberchk(blocked(_), Options) -> Outcome = skipped
    ;   observed(Module:Condition, Allowed), Allowed \= success(_)
    ->  (   Allowed == failure -> Outcome = skipped
        ;   Outcome = failed(success_of(Condition), Allowed)
        )
    ;   observed(Module:Setup, Prepared),
        (   Prepared = success(_)
        ->  call(Run, Result),
            observed(Module:Cleanup, Cleaned),
            (   Cleaned = exception(_), Result \= failed(_, _)
            ->  Outcome = failed(success_of(Cleanup), Cleaned)
            ;   Outcome = Result
            )
        ;   Outcome = failed(success_of(Setup), Prepared)
        )
    ).

observed(Goal, Event) :-
    (   catch(determinism(Goal, Choice), Ball, true)
    ->  (   var(Ball) -> Event = success(Choice)
        ;   ( Ball == '$aborted' ; Ball = unwind(_) ) -> throw(Ball)
        ;   Event = exception(Ball)
        )
    ;   Event = failure
    ).

determinism(Goal, Choice) :-
    call_cleanup(Goal, Finished = true),
    (   Finished == true -> Choice = det ; Choice = nondet ),
    !.

judged(Module:Body, Options, Outcome) :-
    (   (   memberchk(all(Check), Options) -> Order = (=)
        ;   memberchk(set(Check), Options), Order = sort
        )
    ->  Check =.. [Relation,Template,Listed],
        Goal = ( findall(Template, Module:Body, Answers),
                 call(Order, Answers, Actual),
                 call(Order, Listed, Expected)
               ),
        Comparison =.. [Relation,Actual,Expected],
        Checks = [Comparison]
    ;   Goal = Module:Body,
        convlist(check, Options, Checks)
    ),
    foldl(wrapped, Options, Goal, Wrapped),
    observed(Wrapped, Event),
    verdict(Event, Module, Options, Checks, Outcome).

check(true(Goal), Goal).

wrapped(Option, Goal, Wrapped) :-
    (   Option = timeout(Seconds), Seconds > 0
    ->  Wrapped = call_with_time_limit(Seconds, plunit_outcome:Goal)
    ;   Option = occurs_check(Mode), Mode \== all
    ->  Wrapped = with_occurs_check(Mode, Goal)
    ;   Wrapped = Goal
    ).

with_occurs_check(Mode, Goal) :-
    current_prolog_flag(occurs_check, Old),
    setup_call_cleanup(set_prolog_flag(occurs_check, Mode),
                       Goal,
                       set_prolog_flag(occurs_check, Old)).

verdict(Event, Module, Options, Checks, Outcome) :-
    (   Event = success(Choice) -> Actual = success ; Actual = Event ),
    (   memberchk(throws(Ball), Options)
    ->  (   subsumes_term(exception(Ball), Event) -> Outcome = passed
        ;   Outcome = failed(exception(Ball), Actual)
        )
    ;   memberchk(fail, Options)
    ->  (   Event == failure -> Outcome = passed ; Outcome = failed(failure, Actual) )
    ;   Actual \== success -> Outcome = failed(success, Actual)
    ;   unmet(Checks, Module, Failure) -> Outcome = Failure
    ;   Choice == nondet, \+ memberchk(nondet, Options) -> Outcome = left_choice_point
    ;   Outcome = passed
    ).

unmet([Check|Checks], Module, Failure) :-
    observed(Module:Check, Event),
    (   Event = success(_) -> unmet(Checks, Module, Failure)
    ;   Event == failure, Check =.. [Relation,Actual,Expected], memberchk(Relation, [=,==,=@=,=:=])
    ->  Failure = failed(value(Expected), value(Actual))
    ;   Failure = failed(success_of(Check), Event)
    ).
