//! Checks that a term can be compiled. It is refused if a goal is not callable, if it is cyclic, or
//! if it shares so many subterms that it would be huge as a tree.

use crate::database::{MAX_ARITY, is_control};
use crate::error::{Error, Result};
use crate::term::{self, Cell, Functor, Heap, atoms, is_cyclic};
use smallvec::SmallVec;

/// Checks that each goal of a body is callable or a variable, and says whether one is the latter.
pub fn check_body(heap: &Heap, body: Cell) -> Result<bool> {
    let mut pending: SmallVec<[Cell; 16]> = smallvec::smallvec![body];
    let (mut steps, mut has_variable) = (0, false);
    while let Some(goal) = pending.pop() {
        steps += 1;
        if steps == 1 << 12 {
            check_constructs(heap, body)?;
        }
        match goal.as_callable() {
            Some((functor, parts)) if is_control(functor) => pending.extend_from_slice(parts),
            Some((functor, _)) if functor.arity() > MAX_ARITY => {
                return Err(Error::representation("max_procedure_arity"));
            }
            None if !goal.is_var() => return Err(Error::wrong_type("callable", body)),
            None => has_variable = true,
            Some(_) => {}
        }
    }
    Ok(has_variable)
}

/// Refuses control constructs that are cyclic, or that are vast because they share parts.
pub fn check_constructs(heap: &Heap, whole: Cell) -> Result<()> {
    let (mut pending, mut left) = (vec![whole], most_unfolded(heap));
    while let Some(goal) = pending.pop() {
        let Some((functor, parts)) = goal.as_callable() else { continue };
        if is_control(functor) || functor == Functor::new(atoms::COLON, 2) {
            pending.extend(parts);
            left -= 1;
        }
        if left == 0 && is_cyclic(heap, whole) {
            return Err(Error::representation("acyclic_term"));
        } else if left == 0 {
            return Err(Error::resource("memory").because("the goal is too large to be compiled"));
        }
    }
    Ok(())
}

/// Refuses a term that cannot be walked as a tree: one that is cyclic, and so no `expected`, or
/// that is vast because it shares its parts.
pub fn check_unfolds(heap: &Heap, term: Cell, expected: &'static str) -> Result<()> {
    match term::unfolded_size(heap, term) {
        None => Err(Error::wrong_type(expected, term)),
        Some(cells) if cells <= most_unfolded(heap) => Ok(()),
        Some(_) => Err(Error::resource("memory")
            .because("the term is too large once its shared parts are written out")),
    }
}

/// No term without sharing is larger than this.
fn most_unfolded(heap: &Heap) -> usize {
    heap.used().max(1 << 20)
}
