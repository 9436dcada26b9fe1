//! A table that has a puzzle in one column of each row.

use super::row::Row;
use crate::input::{Header, column, fields, without_comment};

/// What a table may call its column of puzzles.
pub const NAMES: &[&str] = &[
    "puzzle", "puzzles", "quiz", "quizzes", "question", "givens", "sudoku", "board", "grid", "rows",
];

#[derive(Clone)]
pub struct Table {
    pub header: Header,
    pub column: usize,
}

impl Table {
    /// The table that a line would be the header of.
    pub fn under(text: &str) -> Option<Table> {
        let header = Header::new(text);
        let column = column(&header.names, NAMES).filter(|_| header.width > 1)?;
        Some(Table { header, column })
    }

    /// The cells of a line that is a row, though what looks like a comment starts before its puzzle.
    pub fn hidden_row(&self, text: &str) -> Option<Row> {
        let content = if text.starts_with(['%', '/']) { "" } else { without_comment(text) };
        if content == text || fields(content).len() > self.column {
            return None;
        }
        let fields = self.header.fields(text, |at| at == self.column);
        let field = fields.get(self.column).filter(|field| !field.is_empty());
        // A row with no puzzle is to be reported, and so must not be void.
        let row = Row::of_field(0, field.map_or("0", String::as_str));
        self.header.claims(text, || !row.is_prose && row.cells.len() >= 16).then_some(row)
    }
}
