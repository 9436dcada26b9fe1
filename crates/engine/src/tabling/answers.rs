//! The answers of one table. An answer is a row: the values of the call's variables, and then
//! those of its moded arguments.

use super::rows::{RowSet, Rows};
use super::well_founded::Node;
use crate::term::Cell;
use smallvec::SmallVec;
use std::sync::Arc;

type Row = SmallVec<[Cell; 2]>;

/// The answers of a complete table.
#[derive(Clone)]
pub enum Answers {
    None,
    /// The usual case for a memoised function, kept small.
    One(Row),
    /// Shared with the calls that are reading them, which may outlast the table.
    Many(Arc<Rows>),
    Doubtful(Arc<Doubtful>),
}

/// Answers of which some are undefined.
pub struct Doubtful {
    pub rows: Rows,
    /// For each row, its doubt.
    pub nodes: Vec<Option<Node>>,
    /// The doubt whether there is any answer, unless one is true.
    pub any: Option<Node>,
}

impl Answers {
    pub fn words(&self) -> &[Cell] {
        match self {
            Answers::None => &[],
            Answers::One(row) => row,
            Answers::Many(rows) => rows.words(),
            Answers::Doubtful(doubtful) => doubtful.rows.words(),
        }
    }

    /// Whether both have the same answers in the same order, all of them true.
    pub fn are_certainly(&self, other: &Answers) -> bool {
        let is_alike = std::mem::discriminant(self) == std::mem::discriminant(other);
        is_alike && !matches!(self, Answers::Doubtful(_)) && self.words() == other.words()
    }

    pub fn bytes(&self) -> usize {
        match self {
            Answers::None => 0,
            Answers::One(row) => 8 * row.len(),
            Answers::Many(rows) => size_of::<Rows>() + rows.bytes(),
            Answers::Doubtful(it) => size_of::<Doubtful>() + it.rows.bytes() + 16 * it.nodes.len(),
        }
    }
}

/// The answers of a table that is still growing. They form a log, of which each consumer has read
/// some part.
#[derive(Default)]
pub struct Log {
    /// The values that the call's variables have had. Without modes, these are the log.
    pub keys: RowSet,
    /// With modes: every answer that was the best for its key, emptied once it is not.
    best: Vec<Row>,
    /// With modes: for each key, where its answer is in `best`.
    latest: Vec<usize>,
    best_cells: usize,
}

impl Log {
    pub fn len(&self) -> usize {
        self.keys.rows.len().max(self.best.len())
    }

    /// The first answer at or after a position that still holds. The position moves past it.
    #[inline]
    pub fn read(&self, position: &mut usize) -> Option<&[Cell]> {
        while *position < self.len() {
            *position += 1;
            match self.best.get(*position - 1) {
                None => return Some(self.keys.rows.get(*position - 1)),
                Some(row) if row.is_empty() => {}
                Some(row) => return Some(row),
            }
        }
        None
    }

    /// Where the answer for a key is.
    pub fn position(&self, key: usize) -> usize {
        self.latest.get(key).copied().unwrap_or(key)
    }

    /// Where the answers that still hold are, in the order that their keys came.
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        (0..self.keys.rows.len()).map(|key| self.position(key))
    }

    pub fn at(&self, position: usize) -> &[Cell] {
        if self.best.is_empty() { self.keys.rows.get(position) } else { &self.best[position] }
    }

    pub fn best(&self, key: usize) -> &[Cell] {
        &self.best[self.latest[key]]
    }

    /// Makes a row the answer for a key, which may be the one just added. An answer that no one
    /// can have read is overwritten.
    pub fn set_best(&mut self, key: usize, row: &[Cell], has_readers: bool) {
        if key == self.latest.len() {
            self.latest.push(self.best.len());
        } else {
            self.best_cells -= std::mem::take(&mut self.best[self.latest[key]]).len();
            if has_readers {
                self.latest[key] = self.best.len();
            }
        }
        self.best_cells += row.len();
        match self.best.get_mut(self.latest[key]) {
            Some(place) => *place = Row::from_slice(row),
            None => self.best.push(Row::from_slice(row)),
        }
    }

    /// Takes the answers, in the order that their keys came.
    pub fn finish(&mut self) -> Answers {
        match self.keys.rows.len() {
            0 => Answers::None,
            1 => self.read(&mut 0).map_or(Answers::None, |row| Answers::One(Row::from_slice(row))),
            _ if self.best.is_empty() => Answers::Many(Arc::new(self.keys.take())),
            keys => {
                let mut rows = Rows::default();
                (0..keys).for_each(|key| rows.push(self.best(key)));
                Answers::Many(Arc::new(rows))
            }
        }
    }

    /// The log emptied, with what room is worth using again.
    pub fn recycled(mut self) -> Log {
        self.keys.clear();
        Log { keys: self.keys, ..Log::default() }
    }

    pub fn words(&self) -> impl Iterator<Item = &Cell> {
        self.keys.rows.words().iter().chain(self.best.iter().flatten())
    }

    pub fn bytes(&self) -> usize {
        let best = size_of::<Row>() * self.best.len() + 8 * (self.latest.len() + self.best_cells);
        self.keys.bytes() + best
    }
}
