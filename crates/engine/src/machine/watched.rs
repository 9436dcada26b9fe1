//! Calling a procedure that is watched: by det/1, or by the tracer.
//!
//! Its code passes the goal to `'$checked'/2` in `library/system/control.pl`, or to `'$traced'/1` in
//! `tracer.pl`. Those can run the clauses through a second, nameless procedure that is not watched.
//! Other procedures pay nothing.

use super::Machine;
use crate::database::{Address, ProcedureId};
use crate::error::{Error, Outcome, Result};
use crate::term::{Atom, Cell, Functor};

impl Machine {
    pub(crate) fn leads_to_tracer(&self, id: ProcedureId) -> bool {
        let procedure = &self.database[id];
        // The system calls hooks, which are multifile, for reasons of its own.
        procedure.is_spied
            || self.database.is_traced
                && !procedure.multifile
                && self.loader.module_class(&self.database, procedure.module) == "user"
    }

    pub(crate) fn call_traced(&mut self, id: ProcedureId) -> Address {
        let goal = self.goal_in_registers(id);
        self.registers[0] = self.term("$traced", &[goal]);
        super::stubs().call
    }

    fn goal_in_registers(&mut self, id: ProcedureId) -> Cell {
        let (module, functor) = (self.database[id].module, self.database[id].functor);
        let goal = self.heap.callable(functor.name(), &self.registers[..functor.arity()]);
        self.heap.qualified(module, goal)
    }

    /// The code of a det/1 procedure, or of one that stands for it in another module.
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
        let goal = self.goal_in_registers(id);
        let culprit = self.culprit(self.database.definition(module, functor).unwrap_or(id));
        let culprit = self.build_part(&culprit);
        self.registers[0] = self.term("$checked", &[goal, culprit]);
        Ok(super::stubs().call)
    }

    /// Makes a `control` built-in go on as a goal that is not watched.
    pub(crate) fn continue_unchecked(
        &mut self,
        module: Atom,
        functor: Functor,
        arguments: &[Cell],
    ) -> Outcome {
        let is_watched = |id| self.database[id].is_deterministic || self.leads_to_tracer(id);
        if !self.database.definition(module, functor).is_some_and(is_watched) {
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
