//! What the Sudoku page asks for.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
pub enum Job {
    #[serde(rename = "sudoku_read")]
    Read {
        text: String,
        /// The rule holds even if the text does not say so.
        #[serde(default)]
        diagonals: bool,
    },
    #[serde(rename = "sudoku_make")]
    Make { shape: Shape, level: Level, seed: u32 },
    #[serde(rename = "sudoku_review")]
    Review {
        #[serde(flatten)]
        sheet: Sheet,
        /// The rule file has been changed, so a repeat may not be the only fault, or be one at all.
        #[serde(default)]
        edited: bool,
    },
    #[serde(rename = "sudoku_solve")]
    Solve(Sheet),
    #[serde(rename = "sudoku_hint")]
    Hint(Sheet),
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
