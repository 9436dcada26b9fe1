//! What each engine and thread has to itself in the database: the clauses of thread-local procedures.

use super::{ClauseStore, Database, ProcedureId};
use crate::term::Cell;
use std::mem::swap;

pub struct Private {
    /// In the order of [`Database::thread_local`].
    stores: Vec<ClauseStore>,
    /// The database's version when those were put aside, with their code.
    version: u64,
    /// A number that no other strand has had.
    serial: usize,
}

impl Database {
    pub fn new_private(&mut self) -> Private {
        Private { stores: Vec::new(), version: self.version, serial: self.next_stamp() }
    }

    pub fn make_thread_local(&mut self, id: ProcedureId) {
        if !self.is_thread_local(id) {
            self.thread_local.push(id);
        }
    }

    pub fn is_thread_local(&self, id: ProcedureId) -> bool {
        self.thread_local.contains(&id)
    }

    pub fn exchange_private(&mut self, private: &mut Private) {
        let is_stale = std::mem::replace(&mut private.version, self.version) != self.version;
        private
            .stores
            .resize_with(self.thread_local.len(), || ClauseStore::numbered(private.serial));
        for (position, store) in private.stores.iter_mut().enumerate() {
            let id = self.thread_local[position];
            if is_stale {
                store.retire_codes(&mut self.retired);
            }
            swap(store, &mut self[id].clauses);
            if self[id].single_sided {
                self.unlink(id);
            }
        }
        swap(&mut private.serial, &mut self.strand);
    }

    pub fn drop_private(&mut self, private: Private) {
        for (store, id) in private.stores.iter().zip(&self.thread_local) {
            let bytes: usize = store.iter().map(|(_, clause)| clause.bytes()).sum();
            let own = &mut self.procedures[id.index()].bytes;
            (self.bytes, *own) = (self.bytes - bytes, own.saturating_sub(bytes));
        }
    }

    /// Visits every word of the thread-local clauses that could mention an atom.
    pub fn visit_private_words(&self, visit: &mut impl FnMut(&Cell)) {
        let clauses = self.thread_local.iter().flat_map(|&id| self[id].clauses.stored());
        clauses.flat_map(|clause| clause.record.cells()).for_each(visit);
    }
}
