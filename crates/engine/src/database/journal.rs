//! Transactions: a log of the changes to dynamic procedures, by which they can be undone.
//!
//! A clause that a transaction erases is only hidden until the outermost one commits, so that it
//! can come back in its place, under its old reference.

use super::{ClauseId, Database, End, Procedure, ProcedureId};

#[derive(Clone, Copy)]
pub struct Change {
    pub procedure: ProcedureId,
    pub clause: ClauseId,
    /// Nothing if the clause was erased.
    pub added_at: Option<End>,
}

#[derive(Clone, Default)]
pub struct Journal {
    changes: Vec<Change>,
    /// Where the changes of each open transaction start, outermost first.
    starts: Vec<usize>,
}

impl Database {
    #[inline]
    pub fn is_in_transaction(&self) -> bool {
        !self.journal.starts.is_empty()
    }

    /// Logs a change if a transaction is to undo it, and says whether one is.
    #[inline]
    pub fn log(&mut self, procedure: ProcedureId, clause: ClauseId, added_at: Option<End>) -> bool {
        let is_logged = self.is_in_transaction() && self[procedure].dynamic;
        if is_logged {
            self.journal.changes.push(Change { procedure, clause, added_at });
        }
        is_logged
    }

    pub fn begin_transaction(&mut self) {
        self.journal.starts.push(self.journal.changes.len());
    }

    /// The changes of the innermost transaction.
    pub fn uncommitted(&self) -> &[Change] {
        self.journal.starts.last().map_or(&[], |&start| &self.journal.changes[start..])
    }

    pub fn commit(&mut self) {
        self.journal.starts.pop();
        if !self.is_in_transaction() {
            for change in self.journal.changes.drain(..).filter(|it| it.added_at.is_none()) {
                let store = &mut self.procedures[change.procedure.index()].clauses;
                store.release_when_unseen(change.clause, &mut self.retired);
            }
        }
    }

    pub fn roll_back(&mut self) {
        let start = self.journal.starts.pop().expect("a transaction is open");
        let changes = self.journal.changes.split_off(start);
        for Change { procedure, clause, added_at } in changes.into_iter().rev() {
            let Procedure { clauses: store, bytes: own, .. } =
                &mut self.procedures[procedure.index()];
            let bytes = store[clause].bytes();
            if added_at.is_some() {
                (self.bytes, *own) = (self.bytes - bytes, own.saturating_sub(bytes));
                store.hide(clause);
                store.release_when_unseen(clause, &mut self.retired);
            } else {
                (self.bytes, *own) = (self.bytes + bytes, *own + bytes);
                store.restore(clause);
            }
            if self[procedure].single_sided || !self[procedure].dynamic {
                self.unlink(procedure);
            }
        }
    }
}
