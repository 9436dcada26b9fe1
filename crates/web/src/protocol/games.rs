//! What the page of a game asks for.

use super::Program;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
pub enum Job {
    Position(Sitting),
    Advice { game: Game, player: String },
    Reach { program: Program },
}

impl Job {
    pub fn is_open_ended(&self) -> bool {
        false
    }
}

/// A game in progress. Moves are written as terms, or sealed, and those of chance follow from the seed.
#[derive(Deserialize)]
pub struct Game {
    pub program: Program,
    pub seed: u32,
    pub moves: Vec<String>,
}

/// A game, and who is at the page.
#[derive(Deserialize)]
pub struct Sitting {
    #[serde(flatten)]
    pub game: Game,
    /// Which seats people have; the last stands for the rest. By default they have all.
    pub people: Option<Vec<bool>>,
    /// The side that has said that the others are looking away.
    pub alone: Option<String>,
}
