//! The bridge between Prolog terms and the constraint solver.

use crate::Machine;
use crate::error::{Outcome, Result};
use crate::term::Cell;

#[derive(Default)]
pub struct Constraints {}

impl Constraints {
    /// Called through [`Machine::open_solver_level`].
    pub fn push_level(&mut self) {}

    /// Called when backtracking passes the matching `push_level`.
    pub fn pop_level(&mut self) {}

    /// Visits each cell that the bridge keeps, once, for the collector.
    pub fn visit_roots(&mut self, _visit: &mut dyn FnMut(&mut Cell)) {}
}

/// Tells the solver that these attributed variables have been bound. Those with a
/// [`Cell::solver_variable`] are its own.
pub fn wake(_machine: &mut Machine, _bound: &[Cell]) -> Outcome {
    Ok(true)
}

/// Goals, to be called in `user`, that put the constraints on these variables back on a copy.
pub fn residual_goals(_machine: &mut Machine, _variables: &[Cell]) -> Result<Vec<Cell>> {
    Ok(Vec::new())
}
