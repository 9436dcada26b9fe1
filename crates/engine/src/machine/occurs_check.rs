//! Unification that makes no cyclic term, for unify_with_occurs_check/2 and the flag `occurs_check`.
//!
//! Instructions know nothing of the flag. For a program that sets it, the compiler leaves to a
//! built-in each unification that could make a cycle: see `compile/analyse/linear.rs`.

use super::Machine;
use crate::error::{Error, Outcome};
use crate::term::{Cell, Heap, is_cyclic, variables};
use rustc_hash::FxHashMap;

/// What happens when a variable would be bound to a term that contains it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum OccursCheck {
    #[default]
    Off,
    Fail,
    Raise,
}

impl Machine {
    #[inline(never)]
    pub(crate) fn unify_finitely(
        &mut self,
        left: Cell,
        right: Cell,
        check: OccursCheck,
    ) -> Outcome {
        Ok(self.passes(check, left, right)? && self.heap.unify(left, right))
    }

    /// Whether unifying two terms would make no cycle. Nothing is bound.
    #[inline]
    pub(crate) fn passes(&mut self, check: OccursCheck, left: Cell, right: Cell) -> Outcome {
        Ok(check == OccursCheck::Off || self.makes_no_cycle(check, left, right)?)
    }

    #[inline(never)]
    fn makes_no_cycle(&mut self, check: OccursCheck, left: Cell, right: Cell) -> Outcome {
        if left.deref().is_immediate() || right.deref().is_immediate() {
            return Ok(true);
        }
        let bindings = self.heap.tentatively(|heap, mark| {
            (heap.unify(left, right) && is_cyclic(heap, left)).then(|| heap.bindings_since(mark))
        });
        // The terms may have been cyclic before.
        let culprit = bindings.and_then(|bindings| binding_on_cycle(&self.heap, &bindings));
        match culprit {
            Some((variable, term)) if check == OccursCheck::Raise => {
                Err(Error::of("occurs_check", [variable.into(), term.into()]))
            }
            _ => Ok(culprit.is_none()),
        }
    }
}

/// One of these bindings, which have not been made, whose value leads through them back to its variable.
fn binding_on_cycle(heap: &Heap, bindings: &[(Cell, Cell)]) -> Option<(Cell, Cell)> {
    let values: FxHashMap<Cell, Cell> = bindings.iter().copied().collect();
    // For each variable that the search has met, whether it is on the way being followed.
    let mut is_open = FxHashMap::default();
    let mut pending: Vec<_> = bindings.iter().map(|binding| (binding.0, true)).collect();
    while let Some((variable, is_entering)) = pending.pop() {
        let Some(&value) = values.get(&variable) else { continue };
        match is_open.get(&variable) {
            _ if !is_entering => _ = is_open.insert(variable, false),
            Some(true) => return Some((variable, value)),
            Some(false) => {}
            None => {
                is_open.insert(variable, true);
                pending.push((variable, false));
                pending.extend(variables(heap, value).into_iter().map(|inner| (inner, true)));
            }
        }
    }
    None
}
