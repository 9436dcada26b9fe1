//! Knights and knaves.

use crate::worker::outcome::Outcome;
use knave_api::Engine;
use knave_puzzles::knights::{Puzzle, load};
use serde_json::json;

const MOST_SOLUTIONS: usize = 32;

pub fn solve(engine: &mut Engine, text: &str) -> Outcome {
    load(engine)?;
    let puzzle = Puzzle::read(engine, text)??;
    let mut solutions = puzzle.solutions(engine, MOST_SOLUTIONS + 1)?;
    let is_complete = solutions.len() <= MOST_SOLUTIONS;
    solutions.truncate(MOST_SOLUTIONS);
    // A proof visits every solution, and there may be 2^200.
    let proof = is_complete.then(|| puzzle.proof(engine)).transpose()?;

    let Puzzle { people, roles, facts, statements, passed_over, .. } = &puzzle;
    let solutions = solutions.iter().map(|it| {
        let places: Vec<_> = it.roles.iter().map(|&role| role as usize).collect();
        json!({"roles": places, "facts": it.facts})
    });
    let readings = statements.iter().map(|it| [it.sentence.clone(), it.claim.reading(roles)]);
    Ok(json!({
        "people": people,
        "roles": roles.0,
        "facts": facts,
        "passed_over": passed_over,
        "readings": readings.collect::<Vec<_>>(),
        "solutions": solutions.collect::<Vec<_>>(),
        "complete": is_complete,
        "proof": proof,
    }))
}
