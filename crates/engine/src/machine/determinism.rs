//! Calling a procedure that det/1 has declared to succeed exactly once.
//!
//! Its code passes the goal to `'$checked'/2`, in `library/system/control.pl`. That runs the
//! clauses through a second, nameless procedure that has no check, and then tests the outcome.
//! Other procedures pay nothing.

use super::Machine;
use crate::database::{Address, MAX_ARITY, ProcedureId};
use crate::error::{Error, Outcome, Result};
use crate::term::{Atom, Cell, Functor};

impl Machine {
    /// The code of such a procedure, or of one that stands for it in another module.
    pub(crate) fn call_checked(&mut self, id: ProcedureId) -> Address {
        self.enter_check(id).unwrap_or_else(|error| self.throw_from_call(error))
    }

    fn enter_check(&mut self, id: ProcedureId) -> Result<Address> {
        // A last call that leaves no choice point is covered by the check that is already running.
        // Skipping its own check lets a tail-recursive loop run in constant stack.
        if self.running_check == Some((self.continuation, self.fail())) {
            let unchecked = self.database.unchecked(id);
            return self.link(unchecked);
        }
        let (module, functor) = (self.database[id].module, self.database[id].functor);
        let goal = self.heap.callable(functor.name(), &self.registers[..functor.arity()]);
        let goal = self.heap.qualified(module, goal);
        let culprit = self.culprit(self.database.definition(module, functor).unwrap_or(id));
        let culprit = self.build_part(&culprit);
        self.registers[0] = self.term("$checked", &[goal, culprit]);
        Ok(super::stubs().call)
    }

    /// Makes a `control` built-in go on as a goal whose determinism is not checked.
    pub(crate) fn continue_unchecked(
        &mut self,
        module: Atom,
        functor: Functor,
        arguments: &[Cell],
    ) -> Outcome {
        let is_declared = |id| self.database[id].is_deterministic;
        if functor.arity() > MAX_ARITY
            || !self.database.definition(module, functor).is_some_and(is_declared)
        {
            return Err(Error::domain("det_procedure", functor));
        }
        let id = self.procedure(module, functor);
        let unchecked = self.database.unchecked(id);
        let entry = self.link(unchecked)?;
        self.registers[..arguments.len()].copy_from_slice(arguments);
        self.running_check = Some((self.continuation, self.fail()));
        self.diversion = Some(entry);
        Ok(true)
    }
}
