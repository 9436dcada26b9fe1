//! Lists and hash sets of *rows*, which is how tables store calls and answers.
//!
//! A row is a few terms laid out as a record, with no subterm shared. So two rows have the same
//! cells exactly when their terms are variants.

use crate::term::Cell;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// A set with no more rows than this is searched without an index.
const FEW: usize = 8;

/// Rows end to end, in the order that they came.
#[derive(Default)]
pub struct Rows {
    cells: Vec<Cell>,
    ends: Vec<usize>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[Cell] {
        let start = number.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.cells[start..self.ends[number]]
    }

    #[inline]
    pub fn push(&mut self, row: &[Cell]) {
        self.cells.extend_from_slice(row);
        self.ends.push(self.cells.len());
    }

    pub fn words(&self) -> &[Cell] {
        &self.cells
    }

    pub fn bytes(&self) -> usize {
        8 * (self.cells.len() + self.ends.len())
    }
}

/// Distinct rows, numbered in the order that they came.
#[derive(Default)]
pub struct RowSet {
    pub rows: Rows,
    /// Each row's hash and number. Keeping the hash spares a visit to the row when this grows.
    index: HashTable<(u32, u32)>,
}

fn hash(row: &[Cell]) -> u32 {
    FxBuildHasher.hash_one(row) as u32
}

/// Widens a hash, since the hash table uses both its top and its bottom bits.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl RowSet {
    #[inline]
    pub fn find(&self, row: &[Cell]) -> Option<usize> {
        // Rows are short, so a loop beats a call to `memcmp`.
        let is_at = |number: usize| self.rows.get(number).iter().eq(row);
        if self.index.is_empty() {
            return (0..self.rows.len()).find(|&number| is_at(number));
        }
        let hash = hash(row);
        let found = self.index.find(widen(hash), |it| it.0 == hash && is_at(it.1 as usize));
        found.map(|&(_, number)| number as usize)
    }

    /// Adds a row that [`RowSet::find`] does not find, and returns its number.
    #[inline]
    pub fn add(&mut self, row: &[Cell]) -> usize {
        self.rows.push(row);
        if self.rows.len() > FEW {
            for number in self.index.len()..self.rows.len() {
                let hash = hash(self.rows.get(number));
                self.index.insert_unique(widen(hash), (hash, number as u32), |it| widen(it.0));
            }
        }
        self.rows.len() - 1
    }

    /// Takes the rows, and leaves the set empty.
    pub fn take(&mut self) -> Rows {
        let mut rows = std::mem::take(self).rows;
        rows.cells.shrink_to_fit();
        rows.ends.shrink_to_fit();
        rows
    }

    /// Empties the set, and keeps its room if that is little.
    pub fn clear(&mut self) {
        if self.rows.cells.capacity() > 8 * FEW || !self.index.is_empty() {
            *self = RowSet::default();
        }
        self.rows.cells.clear();
        self.rows.ends.clear();
    }

    pub fn bytes(&self) -> usize {
        self.rows.bytes() + 9 * self.index.capacity()
    }
}
