//! Calling a procedure that det/1 has declared.
//!
//! Its code hands the goal to `'$checked'/2`, in `library/system/control.pl`, which comes back to
//! run the clauses as a nameless procedure. No other call pays anything.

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
        // With nothing left to do or to try inside the check that is running, that one serves for
        // this call too, and so a loop of last calls needs no stack.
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
