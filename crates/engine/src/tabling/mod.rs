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
//! | `incremental` | abolishing tables after a change to dynamic predicates |
//!
//! This is data only: `machine::tabled` has the frames and choice points that fill the tables.

mod agenda;
mod answers;
mod incremental;
mod rows;
mod store;

pub use agenda::Consumer;
pub use answers::Answers;
pub use store::{Status, TableId};

use crate::database::ProcedureId;
use crate::term::Cell;

#[derive(Default)]
pub struct Tables {
    pub store: store::Store,
    pub agenda: agenda::Agenda,
    pub dependencies: incremental::Dependencies,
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
