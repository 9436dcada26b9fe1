//! The only calls from the machine to the floors above it. `session` fills them in.

use super::Machine;
use crate::database::ProcedureId;
use crate::error::{Outcome, Result};
use crate::term::{Atom, Cell, Functor};

#[derive(Clone, Copy)]
pub struct Hooks {
    /// Loads for a module the library that exports a name, if one does, and returns its definition.
    pub autoload: fn(&mut Machine, Atom, Functor) -> Result<Option<ProcedureId>>,
    /// Reports a message term as a warning: of an unknown procedure, or of a stray byte.
    pub warn: fn(&mut Machine, Cell) -> Result<()>,
    /// Tells the solver what these attributed variables have been bound to, and propagates.
    pub wake_constraints: fn(&mut Machine, &[Cell]) -> Outcome,
    /// Makes the goal that posts these variables' constraints, for a copy of them to run.
    pub restoring_goal: fn(&mut Machine, &[Cell]) -> Result<Cell>,
    /// Writes out standard output if it has waited long, so that a long search shows its progress.
    pub pass_on_output: fn(&mut Machine) -> Result<()>,
}
