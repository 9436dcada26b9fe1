//! What the page of a game asks for.

use super::Program;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
pub enum Job {
    Position(Sitting),
    Reach { program: Program },
    Balance(Survey),
}

impl Job {
    pub fn is_open_ended(&self) -> bool {
        matches!(self, Job::Position(Sitting { stays: true, .. }) | Job::Balance(_))
    }
}

/// A game in progress, and the first question about it. The moves of chance follow from the seed.
#[derive(Deserialize)]
pub struct Sitting {
    pub program: Program,
    pub seed: u32,
    /// The job gives each answer as it waits for the next [`Question`], and does not end.
    #[serde(default)]
    pub stays: bool,
    #[serde(flatten)]
    pub question: Question,
}

#[derive(Deserialize)]
pub struct Question {
    /// How many moves of the last question still stand.
    #[serde(default)]
    pub kept: usize,
    /// Those that follow them, written as terms or sealed.
    pub moves: Vec<String>,
    /// The player whose move is wanted, in place of the position.
    pub adviser: Option<String>,
    /// Which seats people have; the last stands for the rest. By default they have all.
    pub people: Option<Vec<bool>>,
    /// The side that has said that the others are looking away.
    pub alone: Option<String>,
    /// The first move to list, counted from 0. By default only the latest are.
    pub listed_from: Option<usize>,
}

/// A study of a game's balance. What is left out is chosen to suit the game.
#[derive(Deserialize)]
pub struct Survey {
    pub program: Program,
    pub players: Vec<String>,
    pub games: Option<u16>,
    pub seed: u32,
}
