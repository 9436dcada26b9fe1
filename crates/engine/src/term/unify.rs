//! Unification, without the occurs check.
#![allow(unsafe_code)]

use super::walk::Revisits;
use super::{Cell, Heap, tag};

impl Heap {
    /// On failure some bindings may remain, for backtracking to undo.
    #[inline]
    pub fn unify(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (left.deref(), right.deref());
        self.unify_leaves(left, right).unwrap_or_else(|| self.unify_compounds(left, right))
    }

    /// Unifies dereferenced terms, unless both are structures or both are lists.
    #[inline(always)]
    fn unify_leaves(&mut self, left: Cell, right: Cell) -> Option<bool> {
        if left == right {
        } else if left.is_reference() {
            // Plain variables give way to attributed ones, and otherwise younger to older.
            if right.is_reference() && (left.tag(), right.0) > (right.tag(), left.0) {
                self.bind(right, left);
            } else {
                self.bind(left, right);
            }
        } else if right.is_reference() {
            self.bind(right, left);
        } else if left.tag() != right.tag() || left.is_immediate() {
            return Some(false);
        } else {
            return left.has_tag(tag::BOX).then(|| left.boxed_cells() == right.boxed_cells());
        }
        Some(true)
    }

    /// Unifies two different structures, or two different lists.
    pub fn unify_compounds(&mut self, mut left: Cell, mut right: Cell) -> bool {
        self.pending_pairs.clear();
        let mut revisits = Revisits::new(self);
        loop {
            let (one, other) = (left.compound(), right.compound());
            if one.functor != other.functor {
                return false;
            }
            let (mut lefts, mut rights) =
                (one.raw_arguments().as_ptr(), other.raw_arguments().as_ptr());
            let mut count = if revisits.seen(left, right, one.arity()) { 0 } else { one.arity() };
            loop {
                if count == 0 {
                    let Some(pending) = self.pending_pairs.pop() else { return true };
                    (lefts, rights, count) = pending;
                }
                // SAFETY: `count` arguments remain at both addresses.
                unsafe {
                    (left, right) = ((*lefts).deref(), (*rights).deref());
                    (lefts, rights, count) = (lefts.add(1), rights.add(1), count - 1);
                }
                match self.unify_leaves(left, right) {
                    Some(true) => {}
                    Some(false) => return false,
                    None => break,
                }
            }
            if count > 0 {
                self.pending_pairs.push((lefts, rights, count));
            }
        }
    }
}
