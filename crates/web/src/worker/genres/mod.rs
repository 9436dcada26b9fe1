//! The jobs of grid puzzles.

use super::line::Line;
use super::outcome::Outcome;
use crate::protocol::genres::Job;
use knave_api::Engine;
use serde_json::json;

pub fn perform(engine: &mut Engine, line: &Line, job: Job) -> Outcome {
    let Job::GenreOpen { program } = job;
    program.study(engine, line)?;
    Ok(json!(knave_puzzles::genre::heading(&program.text)))
}
