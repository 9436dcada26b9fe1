//! Clauses for a program that sets the flag `occurs_check`.
//!
//! Unifying a call with a *linear* head, in which no variable is repeated, can make no cycle. So each
//! repeat becomes a new variable, and a built-in that heeds the flag then unifies the two.

use crate::compile::form::nested;
use crate::term::{Cell, Heap};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Repeats {
    seen: FxHashSet<Cell>,
    /// Each repeated variable, with the one that stands in for a repeat.
    pub pairs: Vec<[Cell; 2]>,
}

impl Repeats {
    /// The terms without the repeats.
    pub fn remove(&mut self, heap: &mut Heap, terms: &[Cell]) -> Vec<Cell> {
        terms.iter().map(|term| self.remove_from(heap, term.deref())).collect()
    }

    fn remove_from(&mut self, heap: &mut Heap, term: Cell) -> Cell {
        if let Some(compound) = term.as_compound() {
            let arguments = nested(|| self.remove(heap, compound.raw_arguments()));
            heap.compound(compound.name(), &arguments)
        } else if term.is_var() && !self.seen.insert(term) {
            let stand_in = heap.variable();
            self.pairs.push([term, stand_in]);
            stand_in
        } else {
            term
        }
    }
}
