//! What call_residue_vars/2 and the settling of pending constraints are made of.

use crate::database::Scrutiny;
use crate::machine::prelude::*;
use crate::machine::{Settled, Verdicts};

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

/// Starts to note the residue if no one does, and marks how far it has come.
#[builtin(name = "$residue_mark")]
fn residue_mark(m: &mut Machine, mark: Cell) -> Outcome {
    m.track_residue();
    m.residue.has_marks = true;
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
    m.settle_since(mark).and_then(|settled| m.for_certain(settled))
}

/// What has been noted since this was last called is not refuted by a brief look.
#[builtin(name = "$still_possible")]
fn still_possible(m: &mut Machine) -> Outcome {
    m.is_still_possible()
}

/// Has code check its commits from now on. Doubt is an error if IsStrict, which WasStrict before.
#[builtin(name = "$check_commits")]
fn check_commits(m: &mut Machine, was_strict: Cell, is_strict: bool) -> Outcome {
    m.database.scrutinise(if is_strict { Scrutiny::Bound } else { Scrutiny::Posted });
    let verdicts = m.states.get_mut::<Verdicts>();
    verdicts.spent = 0;
    let was = std::mem::replace(&mut verdicts.is_strict, is_strict);
    m.unify(was_strict, if was { atoms::TRUE } else { atoms::FALSE })
}

/// The compiler puts this before a goal whose success is taken for truth.
#[builtin(name = "$commit_mark")]
fn commit_mark(m: &mut Machine, mark: Cell) -> Outcome {
    m.unify(mark, Cell::count(m.residue.mark()))
}

/// And this after it. Drops is `true` if backtracking will take the goal's constraints away.
#[builtin(name = "$may_commit")]
fn may_commit(m: &mut Machine, mark: usize, drops: Cell) -> Outcome {
    Ok(mark == m.residue.mark() || m.may_commit(mark, drops == Cell::TRUE)?)
}
