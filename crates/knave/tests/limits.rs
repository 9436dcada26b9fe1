//! Running out of memory is an error that a program can catch, and long loops stay small.

use knave::{Ending, Engine, Settings};
use std::sync::atomic::Ordering;
use std::time::Duration;

const PROGRAM: &str = "
    deeper(N) :- M is N + 1, deeper(M), keep(N).
    longer(List) :- longer([item|List]).
    wider(N) :- M is N + 1, ( wider(M) ; true ).
    keep(_).
    overflows(Goal) :- catch((Goal, fail), error(resource_error(_), _), true).

    loop(0, _) :- !.
    loop(N, Step) :- call(Step, N), M is N - 1, loop(M, Step).
    build(N) :- length(List, 20), Float is N / 3.0, keep(List-Float).
    assign(N) :- b_setval(key, f(N)), nb_setval(other, g(N)).
    guard(N) :- catch(setup_call_cleanup(true, keep(N), true), _, true).
    nest(_) :- setup_call_cleanup(true, true, numlist(1, 20000, _)).
    wake(N) :- freeze(X, keep(N)), X = go.
";

fn engine() -> Engine {
    let mut engine = Engine::new(Settings { stack_limit: 4 << 20, ..Settings::default() }).unwrap();
    assert_eq!(engine.load_text("limits", PROGRAM), Ending::Succeeded);
    engine
}

#[test]
fn each_way_of_filling_memory_is_caught_and_leaves_the_engine_usable() {
    let mut engine = engine();
    for goal in [
        "deeper(0)",
        "longer([])",
        "wider(0)",
        "findall(X, between(1, inf, X), _)",
        "length(_, 10000000000)",
        "functor(_, f, 100000000)",
        "_ is 2 ** (10 ** 12)",
    ] {
        let goal = format!("overflows(({goal})), loop(10000, build)");
        assert_eq!(engine.run_goal(&goal), Ending::Succeeded, "{goal}");
    }
}

#[test]
fn loops_that_keep_nothing_run_within_a_small_limit() {
    let mut engine = engine();
    for step in ["build", "assign", "guard", "wake"] {
        assert_eq!(engine.run_goal(&format!("loop(300000, {step})")), Ending::Succeeded, "{step}");
    }
    assert_eq!(engine.run_goal("loop(100, nest)"), Ending::Succeeded);
}

#[test]
fn a_copy_shares_a_large_string_as_the_original_does() {
    let goal = r#"format(string(S), "~*c", [100000, 0'x]), length(L, 5000), maplist(=(S), L), findall(L, true, _)"#;
    assert_eq!(engine().run_goal(goal), Ending::Succeeded);
}

#[test]
fn an_interrupt_stops_loops_of_calls_and_of_failures() {
    let mut engine = engine();
    for goal in ["loop(-1, keep)", "repeat, fail", "catch((between(1, inf, X), X < 0), _, true)"] {
        let flag = engine.interrupt_flag();
        let interrupter = std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(20));
            flag.store(true, Ordering::Relaxed);
        });
        assert_eq!(engine.run_goal(goal), Ending::Interrupted, "{goal}");
        interrupter.join().unwrap();
    }
    assert_eq!(engine.run_goal("keep(1)"), Ending::Succeeded);
}

#[test]
fn time_and_inference_limits_throw() {
    let mut engine = engine();
    engine.limit_inferences(Some(1000));
    assert_eq!(
        engine.run_goal("catch(loop(-1, keep), inference_limit_exceeded, true)"),
        Ending::Succeeded
    );
    engine.limit_time(Some(Duration::from_millis(10)));
    assert_eq!(
        engine.run_goal("catch(loop(-1, keep), time_limit_exceeded, true)"),
        Ending::Succeeded
    );
}
