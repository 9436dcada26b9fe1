//! The lines that have been read and not yet used.

use super::row::Row;
use crate::input::{BadInput, Lines};
use std::collections::VecDeque;
use std::io::Read;

pub struct Window<R> {
    lines: Lines<R>,
    rows: VecDeque<Row>,
}

impl<R: Read> Window<R> {
    pub fn new(lines: Lines<R>) -> Self {
        Window { lines, rows: VecDeque::new() }
    }

    /// The row that is `distance` after the next. Blank lines and comments are not rows.
    pub fn peek(&mut self, distance: usize) -> Option<&Row> {
        let mut follows_gap = false;
        while self.rows.len() <= distance {
            let line = self.lines.next()?;
            let is_blank = line.text.trim_matches(' ').is_empty();
            match Row::new(line, follows_gap) {
                Some(row) => self.rows.push_back(row),
                None => {
                    follows_gap |= is_blank;
                    continue;
                }
            }
            follows_gap = false;
        }
        self.rows.get(distance)
    }

    /// The next `count` rows, or all that are left.
    pub fn ahead(&mut self, count: usize) -> impl Iterator<Item = &Row> + Clone {
        self.peek(count - 1);
        self.rows.iter().take(count)
    }

    pub fn pop(&mut self) -> Option<Row> {
        self.peek(0)?;
        self.rows.pop_front()
    }

    pub fn failure(&mut self) -> Option<BadInput> {
        self.lines.failure()
    }
}
