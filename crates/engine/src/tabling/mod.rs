//! Tabling: each variant of a call is evaluated once, and its answers are kept.
//!
//! This is SLG resolution with local scheduling: a call gives no answer until its table is
//! complete. A tabled procedure keeps its clauses, so loading, assert/1 and clause/2 know nothing of
//! tabling. Only its entry differs, and a nameless *worker* procedure has the clauses' code.
//!
//! | Part | Job |
//! |---|---|
//! | `rows` | terms as flat rows, and sets of them |
//! | `answers` | the answers of one table |
//! | `store` | all tables, by predicate and call |
//! | `agenda` | the open tables, their consumers and their components |
//! | `record` | adding an answer, under the table's modes |
//! | `incremental` | abolishing tables after a change to dynamic predicates |
//! | `machine::tabled` | the frames and choice points that run it all |

mod agenda;
mod answers;
mod incremental;
mod record;
mod rows;
mod store;

pub use agenda::Consumer;
pub use answers::Answers;
pub use store::{Status, TableId};

use crate::Machine;
use crate::database::ProcedureId;
use crate::error::{Error, Result};
use crate::term::{Atom, Cell, is_cyclic, tag};
use std::sync::Arc;

/// What a table keeps of one argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Every value: the argument tells answers apart.
    Index,
    First,
    Last,
    Min,
    Max,
    Sum,
    /// What the predicate with this module and name makes of the old and new values.
    Lattice(Atom, Atom),
    /// The old value if that predicate holds of it and the new one, and otherwise the new.
    PartialOrder(Atom, Atom),
}

/// A mode for each argument, not all of them [`Mode::Index`].
pub type Modes = Arc<[Mode]>;

/// A table/1 declaration.
#[derive(Clone)]
pub struct Tabling {
    pub modes: Option<Modes>,
    /// Whether its tables follow changes to dynamic predicates.
    pub incremental: bool,
    /// The source that made it, with which it is unloaded.
    pub source: Option<usize>,
}

#[derive(Default)]
pub struct Tables {
    pub store: store::Store,
    pub agenda: agenda::Agenda,
    pub dependencies: incremental::Dependencies,
    /// The row that [`Machine::flatten`] made last.
    pub row: Vec<Cell>,
    /// Its variables, in order of first occurrence.
    pub variables: Vec<Cell>,
}

impl Tables {
    pub fn bytes(&self) -> usize {
        self.store.bytes + self.agenda.bytes
    }

    /// Drops the open tables that an exception has ended, now that this choice is the newest.
    pub fn abandon_since(&mut self, choice: usize) {
        if self.agenda.abandon_since(choice, &mut self.store) {
            self.compact();
        }
    }

    /// Removes tables. One that is open goes as soon as it is complete.
    pub fn abolish(&mut self, tables: &[TableId]) {
        for &table in tables {
            match *self.store.status(table) {
                Status::Open(position) => self.agenda.tables[position].is_abolished = true,
                _ => self.store.set(table, Status::Absent),
            }
        }
        self.compact();
    }

    pub fn abolish_procedure(&mut self, procedure: ProcedureId) {
        let tables: Vec<_> = self.store.tables(procedure).map(|(table, _)| table).collect();
        self.abolish(&tables);
    }

    pub fn abolish_all(&mut self) {
        self.store.procedures().into_iter().for_each(|it| self.abolish_procedure(it));
    }

    fn compact(&mut self) {
        if self.agenda.tables.is_empty() {
            self.store.compact();
        }
    }

    /// Visits every word that could mention an atom.
    pub fn visit_words(&self, visit: &mut impl FnMut(&Cell)) {
        self.store.visit_words(visit);
        self.agenda.visit_words(visit);
    }
}

impl Machine {
    /// Starts, changes or ends the tabling of a procedure, and abolishes its tables.
    pub(crate) fn set_tabling(&mut self, id: ProcedureId, tabling: Option<Tabling>) -> Result<()> {
        let store = &self.state.tables.store;
        if store.tables(id).any(|(table, _)| matches!(store.status(table), Status::Open(_))) {
            let error = Error::permission("modify", "tabled_procedure", self.culprit(id));
            return Err(error.because("one of its tables is still being filled"));
        }
        self.state.tables.abolish_procedure(id);
        self.database[id].tabling = tabling;
        self.database.unlink(id);
        Ok(())
    }

    /// Undoes a source's declarations. Any table may rest on its clauses, so all are abolished.
    pub(crate) fn unload_tabling(&mut self, source: usize) {
        self.state.tables.abolish_all();
        let declared = self.database.procedures().filter_map(|(id, procedure)| {
            (procedure.tabling.as_ref()?.source == Some(source)).then_some(id)
        });
        for id in declared.collect::<Vec<_>>() {
            // One that is running stays tabled, and declaring it again says why.
            let _ = self.set_tabling(id, None);
        }
    }

    /// Lays terms out in [`Tables::row`], and lists their variables. `whole` builds the term to
    /// blame if they are cyclic or have attributes.
    #[inline]
    pub(crate) fn flatten(
        &mut self,
        terms: &[Cell],
        whole: impl FnOnce(&mut Machine) -> Cell,
    ) -> Result<()> {
        let Tables { row, variables, .. } = &mut self.state.tables;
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
        let fits = self.state.tables.bytes() <= self.table_space();
        if fits { Ok(()) } else { Err(self.out_of_table_space()) }
    }

    #[cold]
    fn out_of_table_space(&self) -> Error {
        let limit = crate::machine::mebibytes(self.table_space());
        Error::resource("private_table_space")
            .because(format!("tables exceed the table_space limit ({limit} MiB)"))
    }
}
