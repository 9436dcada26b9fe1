//! Knights and knaves, and the 24 game.

mod cards;
mod knights;

use super::outcome::Outcome;
use crate::protocol::puzzles::Job;
use knave_api::Engine;

pub fn perform(engine: &mut Engine, job: Job) -> Outcome {
    match job {
        Job::Knights { text } => knights::solve(engine, &text),
        Job::Deal { seed } => cards::deal(engine, seed),
        Job::Attempt { hand, text } => cards::attempt(engine, &hand, &text),
        Job::Solutions { hand } => cards::solutions(engine, &hand),
    }
}
