//! Incremental tables, which follow changes to dynamic predicates.
//!
//! No graph of dependencies is kept: any change to an incremental dynamic predicate abolishes every
//! incremental table. That is noticed at the next call of one, so assert/1 pays nothing.

use crate::Machine;
use crate::database::ProcedureId;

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

impl Machine {
    /// To be called before a table of this procedure is looked up.
    #[inline]
    pub(crate) fn abolish_stale_tables(&mut self, called: ProcedureId) {
        let is_incremental =
            |id: ProcedureId| self.database[id].tabling.as_ref().is_some_and(|it| it.incremental);
        if !is_incremental(called) {
            return;
        }
        let tables = &mut self.state.tables;
        let watched = tables.dependencies.watched.iter();
        let changes = watched.map(|&id| self.database[id].clauses.generation()).sum();
        if std::mem::replace(&mut tables.dependencies.changes, changes) != changes {
            for id in tables.store.procedures().into_iter().filter(|&id| is_incremental(id)) {
                tables.abolish_procedure(id);
            }
        }
    }
}
