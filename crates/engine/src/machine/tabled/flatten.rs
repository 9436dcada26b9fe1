//! Calls and answers as the flat rows that tables hold, within the limit on table space.

use crate::database::{Mode, Modes, ProcedureId};
use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::tabling::Tables;
use crate::term::{Cell, is_cyclic, tag};

impl Machine {
    /// Lays terms out in [`Tables::row`], and lists their variables. `whole` builds the term to
    /// blame if they are cyclic or have attributes.
    #[inline]
    pub(crate) fn flatten(
        &mut self,
        terms: &[Cell],
        whole: impl FnOnce(&mut Machine) -> Cell,
    ) -> Result<()> {
        let Tables { row, variables, .. } = &mut self.tables;
        variables.clear();
        row.clear();
        row.extend(terms.iter().map(|term| term.deref()));
        if row.iter().all(|cell| cell.is_immediate()) {
            return Ok(());
        }
        // A copy larger than the heap shows a cycle or heavy sharing.
        if !self.copier.flatten(terms, terms.len() + self.heap.used(), row, variables) {
            if terms.iter().any(|&term| is_cyclic(&self.heap, term)) {
                return Err(Error::wrong_type("acyclic_term", whole(self)));
            } else if !self.copier.flatten(terms, self.settings.stack_limit / 8, row, variables) {
                *row = Vec::new();
                return Err(self.out_of_table_space());
            }
        }
        if variables.iter().any(|variable| variable.has_tag(tag::ATTRIBUTED)) {
            let error = Error::wrong_type("free_of_attvar", whole(self));
            return Err(error.because("tables cannot hold constrained variables"));
        }
        Ok(())
    }

    /// Makes the row that names a call's table: its arguments, without the moded ones.
    #[inline]
    pub(crate) fn flatten_call(&mut self, id: ProcedureId, arguments: &[Cell]) -> Result<()> {
        let procedure = &self.database[id];
        let (module, name) = (procedure.module, procedure.functor.name());
        let whole = |machine: &mut Machine| {
            let goal = machine.heap.callable(name, arguments);
            machine.heap.qualified(module, goal)
        };
        let Some(modes) = self.table_modes(id) else { return self.flatten(arguments, whole) };
        let mut indexed = smallvec::SmallVec::<[Cell; 8]>::new();
        for (&mode, &argument) in modes.iter().zip(arguments) {
            if mode == Mode::Index {
                indexed.push(argument);
            } else if !argument.is_var() {
                let error = Error::uninstantiation(argument);
                return Err(error.because("a moded argument of a tabled call must be unbound"));
            }
        }
        self.flatten(&indexed, whole)
    }

    #[inline]
    pub(crate) fn table_modes(&self, id: ProcedureId) -> Option<&Modes> {
        self.database[id].tabling.as_ref()?.modes.as_ref()
    }

    #[inline]
    pub(crate) fn check_table_space(&self) -> Result<()> {
        let fits = self.tables.bytes() <= self.table_space();
        if fits { Ok(()) } else { Err(self.out_of_table_space()) }
    }

    #[cold]
    fn out_of_table_space(&self) -> Error {
        let limit = crate::machine::mebibytes(self.table_space());
        Error::resource("private_table_space")
            .because(format!("tables exceed the table_space limit ({limit} MiB)"))
    }
}
