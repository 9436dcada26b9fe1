//! What call_residue_vars/2 and the settling of pending constraints are made of.

use crate::machine::Settled;
use crate::machine::prelude::*;

#[builtin(name = "$enter_residue")]
fn enter_residue(m: &mut Machine, outer: Cell) -> Outcome {
    let saved = m.enter_residue();
    m.unify(outer, saved)
}

#[builtin(name = "$leave_residue")]
fn leave_residue(m: &mut Machine, outer: Cell, variables: Cell) -> Outcome {
    let inner = m.leave_residue(outer.unpack(atoms::RESIDUE).ok_or_else(Error::instantiation)?);
    let inner = m.heap.list(&inner);
    m.unify(variables, inner)
}

#[builtin(name = "$fresh_residue")]
fn fresh_residue(m: &mut Machine, variables: Cell) -> Outcome {
    let fresh = m.fresh_residue();
    let fresh = m.heap.list(&fresh);
    m.unify(variables, fresh)
}

/// Starts to note the residue if no one does, and marks how far it has come.
#[builtin(name = "$residue_mark")]
fn residue_mark(m: &mut Machine, mark: Cell) -> Outcome {
    m.track_residue();
    m.unify(mark, Cell::count(m.residue.mark()))
}

/// Nothing that has been noted since the mark is pending.
#[builtin(name = "$none_pending_since")]
fn none_pending_since(m: &mut Machine, mark: usize) -> Outcome {
    Ok(m.residue_since(mark).is_empty())
}

/// What has been noted since the mark is not refuted. It stays, for the final verdict.
#[builtin(name = "$possible_since")]
fn possible_since(m: &mut Machine, mark: usize) -> Outcome {
    Ok(m.settle_since(mark)? != Settled::Refuted)
}

/// What has been noted since the mark can hold. It is an error if there is no telling.
#[builtin(name = "$settled_since")]
fn settled_since(m: &mut Machine, mark: usize) -> Outcome {
    match m.settle_since(mark)? {
        Settled::Unknown(error) => Err(m.ball(error)),
        settled => Ok(settled == Settled::Holds),
    }
}
