//! The 24 game. A hand is text, as `knave 24` reads it.

use crate::worker::outcome::Outcome;
use knave_api::Engine;
use knave_puzzles::twenty_four::{Judgement, Options, Round, load};
use serde_json::json;

const MOST_SOLUTIONS: usize = 100;

pub fn deal(engine: &mut Engine, seed: u32) -> Outcome {
    load(engine)?;
    let round = Round::deal(engine, seed.into())?.ok_or("no hand that was dealt has a solution")?;
    Ok(json!(round.numbers))
}

pub fn attempt(engine: &mut Engine, hand: &str, text: &str) -> Outcome {
    load(engine)?;
    let verdict = Round::parse(hand, Options::default())?.judge(engine, text)?;
    Ok(json!({ "right": verdict == Judgement::Right, "remark": verdict.to_string() }))
}

pub fn solutions(engine: &mut Engine, hand: &str) -> Outcome {
    load(engine)?;
    let found = Round::parse(hand, Options::default())?.solutions(engine, MOST_SOLUTIONS + 1)?;
    let shown: Vec<String> = found.iter().take(MOST_SOLUTIONS).map(ToString::to_string).collect();
    Ok(json!({ "solutions": shown, "complete": found.len() <= MOST_SOLUTIONS }))
}
