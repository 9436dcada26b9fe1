//! What embedding costs: a new engine, a copy of a program, and a call of a prepared query.
//!
//!     cargo run --release --example costs
#![allow(clippy::print_stdout)]

use knave::{Engine, Query, Result};
use std::hint::black_box;
use std::time::{Duration, Instant};

static AGE: Query<str, u32> = Query::new(&["Name"], "age(Name, Years)");

fn main() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.load_text("ages.pl", "age(ann, 41). age(bob, 12). age(cy, 7).")?;
    assert_eq!(engine.first(&AGE, "bob")?, Some(12));
    let program = engine.program();

    println!("a new engine           {:?}", cost(500, Engine::new)?);
    println!("an engine of a program {:?}", cost(500, || program.engine())?);
    println!(
        "a prepared query       {:?}",
        cost(500_000, || engine.first(&AGE, black_box("bob")))?
    );
    Ok(())
}

/// The mean time of a call, dropping its result included, in the quickest of three rounds.
fn cost<T>(calls: u32, mut work: impl FnMut() -> Result<T>) -> Result<Duration> {
    let mut least = Duration::MAX;
    for _ in 0..3 {
        let start = Instant::now();
        for _ in 0..calls {
            black_box(work()?);
        }
        least = least.min(start.elapsed() / calls);
    }
    Ok(least)
}
