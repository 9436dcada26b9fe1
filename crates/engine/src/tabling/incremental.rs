//! Incremental tables, which follow changes to dynamic predicates.
//!
//! No graph of dependencies is kept: any change to an incremental dynamic predicate abolishes every
//! incremental table. That is noticed at the next call of one, so assert/1 pays nothing.

use super::Tables;
use crate::database::{Database, ProcedureId};

#[derive(Clone, Default)]
pub struct Dependencies {
    watched: Vec<ProcedureId>,
    /// The sum of their generations when the tables were last found to be up to date.
    changes: u64,
}

impl Dependencies {
    pub fn watch(&mut self, procedure: ProcedureId) {
        if !self.watched.contains(&procedure) {
            self.watched.push(procedure);
        }
    }
}

impl Tables {
    /// To be called before a table of this procedure is looked up.
    #[inline]
    pub fn abolish_stale(&mut self, database: &Database, called: ProcedureId) {
        let is_incremental =
            |id: ProcedureId| database[id].tabling.as_ref().is_some_and(|it| it.incremental);
        if !is_incremental(called) {
            return;
        }
        let watched = self.dependencies.watched.iter();
        let changes = watched.map(|&id| database[id].clauses.generation()).sum();
        if std::mem::replace(&mut self.dependencies.changes, changes) != changes {
            for id in self.store.procedures().into_iter().filter(|&id| is_incremental(id)) {
                self.abolish_procedure(id);
            }
        }
    }
}
