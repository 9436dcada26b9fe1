% library(plunit): which tests pass. The reports go to standard error.
:- use_module(library(plunit)).
:- dynamic event/1.
outer(1).
:- begin_tests(good).
inner(2).
test(plain) :- outer(1), inner(2).
test(comparison, X == 2) :- inner(X).
test(arithmetic, [true(X =:= 2.0)]) :- inner(X).
test(fails, fail) :- inner(1).
test(throws, throws(oops(_))) :- throw(oops(1)).
test(error, error(type_error(evaluable, _))) :- X = a, _ is X + 1.
test(all, all(X == [b,a])) :- member(X, [b,a]).
test(set, set(X == [a,b])) :- member(X, [b,a,b]).
test(nondet, nondet) :- member(_, [a,b]).
test(forall, [forall(member(X-Y, [1-2,2-3])), Z == Y]) :- succ(X, Z).
test(blocked, blocked(reason)) :- fail.
test(condition, condition(fail)) :- fail.
test(fixme, fixme(reason)) :- fail.
:- end_tests(good).
:- begin_tests(bad).
test(fails) :- fail.
test(throws) :- throw(oops).
test(comparison, X == 1) :- X = 2.
test(succeeds, fail) :- true.
test(no_exception, throws(_)) :- true.
test(other_exception, throws(a)) :- throw(b).
test(all, all(X == [a,b])) :- member(X, [b,a]).
test(set, set(X == [a])) :- member(X, [b,a]).
test(forall, forall(member(X, [1,2]))) :- X < 2.
test(assertion) :- assertion(fail).
:- end_tests(bad).
:- begin_tests(order, [setup(assertz(user:event(unit_setup))), cleanup(assertz(user:event(unit_cleanup)))]).
test(events, [setup(X = 1), cleanup(assertz(user:event(cleanup(X))))]) :- assertz(user:event(body(X))).
:- end_tests(order).
?- run_tests(good).
   det.
?- run_tests(bad).
   false.
?- run_tests(good:plain).
   det.
?- run_tests([good:[plain,all],bad:fails]).
   false.
?- findall(_Name, current_test(bad, _Name, _, _, _), Names).
   Names = [fails,throws,comparison,succeeds,no_exception,other_exception,all,set,forall,assertion], det.
?- findall(_Name, (current_test(bad, _Name, _, _, _), run_tests(bad:_Name)), Passing).
   Passing = [], det.
?- run_tests(order), findall(_E, event(_E), Events).
   Events = [unit_setup,body(1),cleanup(1),unit_cleanup], det.
?- run_tests(nothing).
   existence_error(unit_test,nothing).
?- run_tests.
   false.

% What a failure shows. The wording is knave's own, so swipl cannot confirm this one.
report(Test, Lines) :-
    stream_property(Error, alias(user_error)),
    with_output_to(string(Text),
                   setup_call_cleanup(( current_output(Out), set_stream(Out, alias(user_error)) ),
                                      \+ run_tests(Test),
                                      set_stream(Error, alias(user_error)))),
    split_string(Text, "\n", " ", Lines).
?- report(bad:comparison, [Title,_,Expected,Actual|_]).
   Title = "error: test bad:comparison failed", Expected = "expected: 1", Actual = "actual:   2".
