//! Knights and knaves.

use super::outcome::Outcome;
use knave_api::Engine;
use knave_puzzles::knights::{Puzzle, Role, load};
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

    let Puzzle { people, roles, statements, .. } = &puzzle;
    let truthful = |cast: &Vec<Role>| cast.iter().map(|&role| role == Role::Knight).collect();
    let readings = statements.iter().map(|it| [it.sentence.clone(), it.claim.show(roles)]);
    Ok(json!({
        "people": people,
        "truthful": roles.truthful,
        "lying": roles.lying,
        "readings": readings.collect::<Vec<_>>(),
        "solutions": solutions.iter().map(truthful).collect::<Vec<Vec<bool>>>(),
        "complete": is_complete,
        "proof": proof,
    }))
}
