//! The lines that have been read and not yet used.

use super::row::Row;
use crate::input::{BadInput, Line, MOST_BYTES, Records, too_long};
use std::collections::VecDeque;
use std::io::Read;

pub struct Window<R> {
    records: Records<R>,
    rows: VecDeque<Row>,
    /// The bytes that have been read for the puzzle at hand, and the line where they start.
    spent: usize,
    first_line: Option<u64>,
}

impl<R: Read> Window<R> {
    pub fn new(source: R) -> Self {
        Window { records: Records::new(source), rows: VecDeque::new(), spent: 0, first_line: None }
    }

    pub fn start_puzzle(&mut self) {
        self.spent = self.rows.iter().map(|row| row.text.len()).sum();
        self.first_line = self.rows.front().map(|row| row.line);
    }

    /// Whether the puzzle at hand went past the limit, so that the rest of it was not read.
    pub fn is_overrun(&self) -> bool {
        self.spent > MOST_BYTES
    }

    fn line(&mut self) -> Option<Line> {
        let line = self.records.next()?;
        let first_line = *self.first_line.get_or_insert(line.number);
        self.spent += line.text.len() + 1;
        if self.is_overrun() {
            let message = too_long("the puzzle or list that starts here");
            self.records.lines.stop(BadInput::at(
                first_line,
                message + "; a batch may have a puzzle on each line",
            ));
            return None;
        }
        Some(line)
    }

    /// The row that is `distance` after the next. Blank lines and comments are not rows.
    pub fn peek(&mut self, distance: usize) -> Option<&Row> {
        let mut follows_gap = false;
        while self.rows.len() <= distance {
            let line = self.line()?;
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

    /// From here on, a quote is no table's.
    pub fn expect_code(&mut self) {
        self.records.may_be_table = false;
    }

    /// Adds to a refusal of the puzzle at hand any of its bytes that did not decode.
    pub fn explained(&self, bad: BadInput) -> BadInput {
        self.records.lines.explained(bad, self.rows.front().map_or(u64::MAX, |row| row.line))
    }

    pub fn failure(&mut self) -> Option<BadInput> {
        self.records.lines.failure()
    }
}
