//! Limits stop what is endless and leave the engine usable, and long loops stay small.

use crate::{holds, shown, stop};
use knave::{Engine, ErrorKind, Limits, Query, Settings};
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
    stubborn :- setup_call_cleanup(true, catch(loop(-1, keep), _, stubborn), (stubborn ; stubborn)).
";

fn engine() -> Engine {
    let mut engine = Engine::with(Settings::default().memory(4 << 20)).unwrap();
    engine.load_text("limits", PROGRAM).unwrap();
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
        assert!(holds(&mut engine, &goal).unwrap(), "{goal}");
    }
}

#[test]
fn in_the_sandbox_full_memory_is_not_caught() {
    let mut engine = engine();
    engine.enter_sandbox();
    for goal in ["deeper(0)", "findall(_, catch(longer([]), _, true), _)", "_ is 2 ** (10 ** 12)"] {
        let goal = format!("catch(overflows(({goal})), _, true)");
        assert_eq!(stop(&mut engine, &goal), ErrorKind::MemoryLimit, "{goal}");
    }
    assert!(holds(&mut engine, "catch(atom_length(_, _), _, loop(10000, build))").unwrap());
}

#[test]
fn loops_that_keep_nothing_run_within_a_small_limit() {
    let mut engine = engine();
    for step in ["build", "assign", "guard", "wake"] {
        assert!(holds(&mut engine, &format!("loop(300000, {step})")).unwrap(), "{step}");
    }
    assert!(holds(&mut engine, "loop(100, nest)").unwrap());
}

#[test]
fn a_copy_shares_a_large_string_as_the_original_does() {
    let goal = r#"format(string(S), "~*c", [100000, 0'x]), length(L, 5000), maplist(=(S), L), findall(L, true, _)"#;
    assert!(holds(&mut engine(), goal).unwrap());
}

const ENDLESS: [&str; 4] =
    ["loop(-1, keep)", "repeat, fail", "catch((between(1, inf, X), X < 0), _, true)", "stubborn"];

#[test]
fn no_program_gets_past_a_limit_or_a_canceller() {
    let mut engine = engine();
    for goal in ENDLESS {
        engine.set_limits(Limits::default().inferences(1000));
        assert_eq!(stop(&mut engine, goal), ErrorKind::InferenceLimit, "{goal}");
        engine.set_limits(Limits::default().time(Duration::from_millis(10)));
        assert_eq!(stop(&mut engine, goal), ErrorKind::TimeLimit, "{goal}");

        engine.set_limits(Limits::default());
        let canceller = engine.canceller();
        let thread = std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(10));
            canceller.cancel();
        });
        assert_eq!(stop(&mut engine, goal), ErrorKind::Cancelled, "{goal}");
        thread.join().unwrap();
        assert!(holds(&mut engine, "loop(10000, keep)").unwrap());
    }
}

#[test]
fn time_runs_out_inside_labeling_and_sleep_and_cleanup_still_runs() {
    let mut engine = engine();
    engine.load_text("model", ":- use_module(library(clpfd)). :- dynamic cleaned/1.").unwrap();
    engine.set_limits(Limits::default().time(Duration::from_millis(200)));
    for goal in ["sleep(100)", "length(_L, 30), _L ins 1..29, all_different(_L), label(_L)"] {
        let goal = format!("setup_call_cleanup(true, ({goal}), assertz(cleaned(yes)))");
        assert_eq!(stop(&mut engine, &goal), ErrorKind::TimeLimit, "{goal}");
    }
    assert_eq!(shown(&mut engine, "cleaned(X)"), ["yes", "yes"]);
}

#[test]
fn inferences_are_counted_over_all_answers_and_afresh_for_each_query() {
    let mut engine = engine();
    engine.set_limits(Limits::default().inferences(1000));
    let counting: Query = Query::new(&[], "repeat, loop(100, keep)");
    for _ in 0..2 {
        let answers: Vec<_> = engine.answers(&counting, &()).collect();
        assert!((3..=11).contains(&answers.len()), "{}", answers.len());
        assert_eq!(answers.last().unwrap().as_ref().unwrap_err().kind(), ErrorKind::InferenceLimit);
    }
}

#[test]
fn an_early_cancel_stops_one_query_unless_withdrawn() {
    let mut engine = engine();
    engine.canceller().cancel();
    assert_eq!(stop(&mut engine, "keep(1)"), ErrorKind::Cancelled);
    engine.canceller().cancel();
    engine.canceller().withdraw();
    assert!(holds(&mut engine, "keep(1)").unwrap());
}

#[test]
fn many_queries_run_within_a_small_limit() {
    let mut engine = engine();
    let remember: Query<[i64]> = Query::new(&["List"], "nb_setval(last, List), member(_, List)");
    for round in 0..20_000 {
        assert!(engine.holds(&remember, &[round; 40]).unwrap());
    }
    assert_eq!(shown(&mut engine, "statistics(globalused, _B), X is _B >> 22"), ["0"]);
}

#[test]
fn captured_output_is_bounded() {
    let mut engine = engine();
    engine.capture_output();
    let flood = r#"forall(between(1, 100, _), catch(format("~*c", [100000, 0'é]), _, true))"#;
    assert!(holds(&mut engine, flood).unwrap());
    assert_eq!(engine.take_output(), "é".repeat(1 << 19));
}

#[test]
fn a_library_whose_load_is_cut_short_loads_again() {
    let slow = ":- module(slow, [fact/0]). :- forall(between(1, 9, _), true). fact.";
    for goal in ["setof(X, X = 1, _)", "fair(true)", "use_module(library(slow)), fact"] {
        for count in 0..12 {
            let mut engine = Engine::new().unwrap();
            engine.add_library("slow", slow);
            engine.set_limits(Limits::default().inferences(count));
            _ = holds(&mut engine, goal);
            engine.set_limits(Limits::default());
            assert!(holds(&mut engine, goal).unwrap());
        }
    }
}

#[test]
fn a_catchable_limit_is_not_lost_in_the_directive_of_a_library() {
    for count in 0..12 {
        let mut engine = Engine::new().unwrap();
        engine.capture_output();
        engine.set_limits(Limits::default().inferences(100_000));
        let goal = format!("call_with_inference_limit((fair(true), repeat, fail), {count}, R)");
        assert_eq!(shown(&mut engine, &goal), ["inference_limit_exceeded"]);
        assert_eq!(engine.take_error_output(), "");
    }
}

#[test]
fn a_load_of_plain_clauses_can_be_stopped() {
    let mut engine = Engine::new().unwrap();
    engine.canceller().cancel();
    assert_eq!(engine.load_text("facts.pl", "a. b.").unwrap_err().kind(), ErrorKind::Cancelled);
}
