//! What the page asks for, and what it is told. `assets/protocol.js` has the page's side.
//!
//! A worker reads three kinds of line: a secret, an [`Order`], and then numbers of further answers.
//! It writes the program's own output as it comes, and among that each [`Event`] as [`MARK`], the
//! secret and a line of JSON. The program cannot learn the secret, so it cannot forge an event.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::num::NonZeroU32;

/// No UTF-8 text has this byte.
pub const MARK: u8 = 0xff;

#[derive(Deserialize)]
pub struct Order {
    #[serde(flatten)]
    pub job: Job,
    /// Texts to use in place of shipped rule files, by library name.
    #[serde(default)]
    pub edits: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
pub enum Job {
    SudokuRead { text: String },
    SudokuMake { shape: Shape, level: Level, seed: u32 },
    SudokuReview(Sheet),
    SudokuSolve(Sheet),
    SudokuHint(Sheet),
    Knights { text: String },
    Deal { seed: u32 },
    Attempt { hand: String, text: String },
    Solutions { hand: String },
    Position(Sitting),
    Advice { game: Game, player: String },
    Reach { program: Program },
    Inspect { program: Program },
    Start { program: Program },
    Query { program: Program, goal: String, answers: NonZeroU32 },
    Check { program: Program },
    Why { program: Program, goal: String },
}

impl Job {
    /// Whether it is one that the editor's Stop ends, which may take long or wait to be asked on.
    pub fn is_open_ended(&self) -> bool {
        matches!(self, Job::Start { .. } | Job::Query { .. } | Job::Check { .. } | Job::Why { .. })
    }
}

#[derive(Deserialize)]
pub struct Shape {
    pub size: usize,
    /// Height and width; by default the usual ones.
    pub boxes: Option<(u8, u8)>,
    #[serde(default)]
    pub diagonals: bool,
    /// The number of each cell's region, in place of boxes.
    pub jigsaw: Option<Vec<u8>>,
    #[serde(default)]
    pub cages: Vec<Cage>,
}

/// Cells of a killer Sudoku, by index, that add up to `sum`.
#[derive(Deserialize)]
pub struct Cage {
    pub sum: u32,
    pub cells: Vec<usize>,
}

/// A Sudoku as it has been typed, by rows.
#[derive(Deserialize)]
pub struct Sheet {
    pub shape: Shape,
    pub cells: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
}

#[derive(Deserialize)]
pub struct Program {
    /// It is Cosmos if this ends in `.co`.
    pub name: String,
    pub text: String,
    /// It is one of the shipped libraries, which others may load too.
    #[serde(default)]
    pub library: bool,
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

/// Each run ends with `Done` or `Failed`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Output {
        text: String,
    },
    Problems {
        problems: Vec<Problem>,
    },
    Answer {
        bindings: Vec<Binding>,
        residuals: Vec<String>,
    },
    /// There may be more answers, if they are asked for.
    Waiting,
    Report {
        verdict: String,
        text: String,
    },
    Done {
        value: Value,
    },
    Failed {
        message: String,
    },
}

/// An error or a warning.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub error: bool,
    pub message: String,
    /// With its source line, as the command line prints it.
    pub drawn: String,
    /// The line, the first column and the column after the last, if it is in the program's text.
    pub span: Option<(usize, usize, usize)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub name: String,
    pub text: String,
    /// Rows of cells, if the value is a grid.
    pub grid: Option<Vec<Vec<String>>>,
}

impl Event {
    pub fn failed(message: impl ToString) -> Event {
        Event::Failed { message: message.to_string() }
    }

    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("an event's keys are all strings") + "\n"
    }
}
