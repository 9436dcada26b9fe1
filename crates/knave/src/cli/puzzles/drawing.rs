//! A Sudoku grid for a terminal, with a wall wherever two boxes or regions meet.

use knave_puzzles::sudoku::{Entry, Grid, GridPlace, Puzzle};

/// By the walls that meet there: 1 up, 2 down, 4 left, 8 right.
const JOINTS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

const GREEN: &str = "\x1b[32m";
/// Reversed too, for those who cannot tell it from green.
const RED: &str = "\x1b[7;31m";
const PLAIN: &str = "\x1b[0m";

pub struct Drawing<'a> {
    pub puzzle: &'a Puzzle,
    /// What it adds to the givens is green.
    pub grid: &'a Grid,
    /// These are red.
    pub marked: &'a [Entry],
    pub has_colour: bool,
}

impl Drawing<'_> {
    pub fn lines(&self) -> Vec<String> {
        let size = self.grid.size();
        let width = self.puzzle.symbols.show(size as u8).len();
        let mut lines = Vec::new();
        for row in 0..=size {
            if row > 0 {
                let cell = |column| format!(" {}", self.cell(GridPlace { row, column }, width));
                lines.push(self.line(cell, |column| usize::from(self.has_side(row, column)) * 3));
            }
            if (1..=size).any(|column| self.has_floor(row, column)) {
                let floor =
                    |column| if self.has_floor(row, column) { "─" } else { " " }.repeat(width + 1);
                lines.push(self.line(floor, |column| self.joint(row, column)));
            }
        }
        lines
    }

    /// The parts of each column, with a joint wherever any row has a wall.
    fn line(&self, part: impl Fn(usize) -> String, joint: impl Fn(usize) -> usize) -> String {
        let size = self.grid.size();
        let mut line = String::from(JOINTS[joint(0)]);
        for column in 1..=size {
            line += &part(column);
            if (1..=size).any(|row| self.has_side(row, column)) {
                line.extend([JOINTS[joint(column) & 4], JOINTS[joint(column)]]);
            }
        }
        line
    }

    fn cell(&self, place: GridPlace, width: usize) -> String {
        let Some(value) = self.grid.get(place) else { return format!("{:>width$}", '.') };
        let text = format!("{:>width$}", self.puzzle.symbols.show(value));
        if !self.has_colour {
            text
        } else if self.marked.iter().any(|entry| entry.place == place) {
            format!("{RED}{text}{PLAIN}")
        } else if self.puzzle.givens.get(place).is_none() {
            format!("{GREEN}{text}{PLAIN}")
        } else {
            text
        }
    }

    /// `None` outside the grid.
    fn region(&self, row: usize, column: usize) -> Option<usize> {
        let inside = 1..=self.grid.size();
        (inside.contains(&row) && inside.contains(&column))
            .then(|| self.puzzle.region(GridPlace { row, column }))
    }

    fn has_side(&self, row: usize, column: usize) -> bool {
        self.region(row, column) != self.region(row, column + 1)
    }

    fn has_floor(&self, row: usize, column: usize) -> bool {
        self.region(row, column) != self.region(row + 1, column)
    }

    /// The walls at a cell's lower right corner.
    fn joint(&self, row: usize, column: usize) -> usize {
        let (up, down) = (self.has_side(row, column), self.has_side(row + 1, column));
        let (left, right) = (self.has_floor(row, column), self.has_floor(row, column + 1));
        usize::from(up) | usize::from(down) << 1 | usize::from(left) << 2 | usize::from(right) << 3
    }
}
