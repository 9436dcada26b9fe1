//! What the page of a genre of grid puzzle asks for.

use super::Program;
use knave_puzzles::genre::{Grade, Mark};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(tag = "job")]
pub enum Job {
    /// Tells of the genre, then of the puzzle, and then of its solutions, each as progress.
    #[serde(rename = "genre_open")]
    Open { program: Program, grid: Option<Grid>, setting: bool },
    /// An address may name one of the `others` instead.
    #[serde(rename = "genre_read")]
    Read { program: Program, text: String, others: Vec<Program> },
    /// With no level, the easiest that can be made.
    #[serde(rename = "genre_make")]
    Make { program: Program, size: Size, level: Option<Grade>, seed: u32 },
    #[serde(rename = "genre_ask")]
    Ask { program: Program, grid: Grid, marks: Vec<Mark>, question: Question },
}

impl Job {
    pub fn is_open_ended(&self) -> bool {
        matches!(self, Job::Make { .. })
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// Only whether the genre has grids of this size.
    Size,
    Finished,
    Check,
    Hint,
    Solution,
}

#[derive(Serialize, Deserialize)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
    /// Such as the number of stars.
    pub parameter: Option<u32>,
}

/// A puzzle.
#[derive(Serialize, Deserialize)]
pub struct Grid {
    #[serde(flatten)]
    pub size: Size,
    /// The row, the column and the word of each. A margin's is in the cell just outside the grid.
    pub clues: Vec<(usize, usize, String)>,
    /// A number for each cell, row by row, or none at all.
    pub regions: Vec<usize>,
}
