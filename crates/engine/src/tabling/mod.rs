//! Tabling: memoising a predicate's answers. Calls that differ only in the names of their variables
//! (*variants*) share a table, which is computed once.
//!
//! This is SLG resolution with local scheduling: a call gives no answer until its table is
//! complete. A tabled procedure keeps its clauses, so loading, assert/1 and clause/2 know nothing
//! of tabling. Only its entry differs, and a nameless *worker* procedure has the clauses' code.
//!
//! | Part | Job |
//! |---|---|
//! | `rows` | terms as flat rows, and sets of them |
//! | `answers` | the answers of one table |
//! | `store` | all tables, by predicate and call |
//! | `agenda` | the open tables, their consumers and their components |
//! | `conditions`, `well_founded` | answers that rest on a loop through negation |
//! | `incremental` | filling tables again after a change to dynamic predicates |
//!
//! This is data only: `machine::tabled` has the frames and choice points that fill the tables.

mod agenda;
mod answers;
mod conditions;
mod incremental;
mod rows;
mod store;
mod well_founded;

pub use agenda::Consumer;
pub use answers::Answers;
pub use conditions::Doubt;
pub use incremental::Staleness;
pub use store::{Status, TableId};
pub use well_founded::Literal;

use crate::database::ProcedureId;
use crate::term::Cell;

#[derive(Default)]
pub struct Tables {
    pub store: store::Store,
    pub agenda: agenda::Agenda,
    pub dependencies: incremental::Dependencies,
    /// The holder of the delay list, on the heap. See `machine::tabled::delays`.
    pub delays: Option<Cell>,
    /// The row that was made last from a call or an answer.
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
        let abandoned = self.agenda.abandon_since(choice, &mut self.store);
        if !abandoned.is_empty() {
            self.abolish(&abandoned);
        }
    }

    /// Completes the top component, and returns the answers of its leader. It fails with a moded
    /// procedure that cannot be completed.
    #[inline]
    pub fn complete(&mut self) -> Result<Answers, ProcedureId> {
        if self.dependencies.is_empty() {
            return self.agenda.complete(&mut self.store);
        }
        let tables: Vec<_> = self.agenda.top_component().iter().map(|table| table.id).collect();
        let answers = self.agenda.complete(&mut self.store)?;
        self.dependencies.complete(&tables, &self.store);
        Ok(answers)
    }

    /// Removes tables. One that is open goes as soon as it is complete.
    pub fn abolish(&mut self, tables: &[TableId]) {
        for &table in tables {
            match *self.store.status(table) {
                Status::Open(position) => self.agenda.tables[position].is_abolished = true,
                _ => self.store.set(table, Status::Absent),
            }
            self.dependencies.forget(table);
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
            self.store.compact(|renamed| self.dependencies.forget_procedure(renamed));
        }
    }

    /// Visits every word that could mention an atom.
    pub fn visit_words(&self, visit: &mut impl FnMut(&Cell)) {
        self.store.visit_words(visit);
        self.agenda.visit_words(visit);
        self.dependencies.previous_answers().flat_map(Answers::words).for_each(visit);
    }
}
