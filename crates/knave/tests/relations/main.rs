//! The derives, relations in Rust, and the examples that use them.

mod derives;
mod errors;
mod examples;
mod goals;
mod refusals;
mod terms;

fn engine() -> knave::Engine {
    knave::Engine::new().unwrap()
}

/// Asserts that `run!` on a new engine gives just these answers.
macro_rules! assert_answers {
    ($expected:expr; $($query:tt)*) => {
        assert_eq!(knave::run!($crate::engine(), $($query)*).unwrap(), $expected)
    };
}
use assert_answers;
