//! The crate as a Rust program uses it.

mod closures;
mod errors;
mod limits;
mod pending;
mod sandbox;
mod threads;
mod values;

use knave::{Engine, ErrorKind, Query, Result, Term};

fn engine_with(program: &str) -> Engine {
    let mut engine = Engine::new().unwrap();
    assert_eq!(engine.load_text("test.pl", program).unwrap(), []);
    engine
}

fn holds(engine: &mut Engine, goal: &str) -> Result<bool> {
    engine.holds(&Query::<(), ()>::from_text(&[], goal), &())
}

fn stop(engine: &mut Engine, goal: &str) -> ErrorKind {
    holds(engine, goal).expect_err(goal).kind()
}

/// Each answer of a goal with one variable, as text.
fn shown(engine: &mut Engine, goal: &str) -> Vec<String> {
    let answers: Vec<Term> = engine.all(&Query::from_text(&[], goal), &()).unwrap();
    answers.iter().map(Term::to_string).collect()
}
