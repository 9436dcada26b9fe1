//! Copying a term with new variables, as copy_term/2 does.
//!
//! Ground subterms are shared with the original. So calling a lambda that mentions a large table
//! does not copy the table, and setarg/3 inside the lambda changes the real one.

use super::{Attributes, Cell, Compound, Heap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A compound that is being copied. Its finished arguments are in `results`, from `first` on.
struct Open {
    term: Cell,
    compound: Compound,
    first: usize,
}

/// `term` with new variables. Gives up on attributes that must be kept, and on a term that is
/// cyclic or much shared, which a `Copier` can copy instead.
pub fn renamed(heap: &mut Heap, term: Cell, attributes: Attributes) -> Option<Cell> {
    let mut budget = heap.used();
    let mut fresh: FxHashMap<Cell, Cell> = FxHashMap::default();
    let mut open: SmallVec<[Open; 16]> = SmallVec::new();
    let mut results: SmallVec<[Cell; 32]> = SmallVec::new();
    let mut next = term.deref();
    loop {
        if let Some(compound) = next.as_compound() {
            budget = budget.checked_sub(compound.arity())?;
            open.push(Open { term: next, compound, first: results.len() });
        } else if !next.is_var() {
            results.push(next);
        } else if next.is_attributed() && attributes == Attributes::Keep {
            return None;
        } else {
            results.push(*fresh.entry(next).or_insert_with(|| heap.variable()));
        }
        next = loop {
            let Some(&Open { term, compound, first }) = open.last() else { return results.pop() };
            let done = &results[first..];
            if done.len() < compound.arity() {
                break compound.argument(done.len());
            }
            let is_same = compound.arguments().eq(done.iter().copied());
            let copy = if is_same { term } else { heap.compound(compound.name(), done) };
            open.pop();
            results.truncate(first);
            results.push(copy);
        };
    }
}
