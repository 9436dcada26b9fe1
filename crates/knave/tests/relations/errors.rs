//! An error at run time names the Rust line.

use crate::engine;
use knave::relations::label;
use knave::{Error, ErrorKind, Limits, relations, run};

relations! {
    fn successor(n, next) {
        n != next;
        next == n + 1; // adds
    }

    fn unbounded(x) {
        label([x]) // labels
    }

    fn absent() {
        prolog::no_such_predicate() // calls
    }

    fn inverse(n, x) {
        x == project(|n: i32| 1 / n) // projects
    }
}

/// The error is on the line of this file that ends with the comment.
#[track_caller]
fn assert_blames(error: Error, comment: &str, words: &str) {
    let position = error.position().unwrap_or_else(|| panic!("no position in: {error}"));
    let line = include_str!("errors.rs").lines().nth(position.line - 1).unwrap();
    assert_eq!(position.file.as_deref(), Some(file!()));
    assert!(line.ends_with(&format!("// {comment}")), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn an_error_points_at_its_goal() {
    let mut engine = engine();
    assert_blames(run!(engine, || successor("one", _)).unwrap_err(), "adds", "found `one`");
    assert_blames(run!(engine, || unbounded(_)).unwrap_err(), "labels", "no finite domain");
    assert_blames(run!(engine, || absent()).unwrap_err(), "calls", "no_such_predicate/0");
    assert_blames(run!(engine, || inverse(_, _)).unwrap_err(), "projects", "`n` has no value yet");
    assert_blames(run!(engine, || inverse("a", _)).unwrap_err(), "projects", "found `a`, in `n`");

    let direct = run!(engine, || label([_])); // directly
    assert_blames(direct.unwrap_err(), "directly", "no finite domain");
    let fair = run!(engine, fair, || unbounded(_)); // fairly
    assert_blames(fair.unwrap_err(), "fairly", "no finite domain");
}

#[test]
fn the_engine_survives_a_panic_in_a_projection() {
    let mut engine = engine();
    assert_eq!(run!(engine, || inverse(0, _)).unwrap_err().kind(), ErrorKind::Panic);
    assert_eq!(run!(engine, |x: i32| inverse(1, x)).unwrap(), [1]);
}

#[test]
fn a_load_that_is_cut_short_is_made_again() {
    fn ask(engine: &mut knave::Engine) -> knave::Result<Vec<u8>> {
        run!(engine, |n| successor(n, 5))
    }
    let mut engine = engine();
    engine.canceller().cancel();
    assert_eq!(ask(&mut engine).unwrap_err().kind(), ErrorKind::Cancelled);
    engine.set_limits(Limits::default().inferences(0));
    assert_eq!(ask(&mut engine).unwrap_err().kind(), ErrorKind::InferenceLimit);
    engine.set_limits(Limits::default());
    assert_eq!(ask(&mut engine).unwrap(), [4]);
}

#[test]
fn an_answer_of_another_type_is_a_mismatch() {
    assert_eq!(run!(engine(), |x: u8| x == 256).unwrap_err().kind(), ErrorKind::Mismatch);
}
