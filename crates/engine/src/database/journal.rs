//! Transactions: a log of the changes to dynamic procedures, by which they can be undone.
//!
//! A clause that a transaction erases is only hidden until the outermost one commits, so that it
//! can come back in its place, under its old reference.

use super::{ClauseId, Database, End, Procedure, ProcedureId};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub struct Change {
    pub procedure: ProcedureId,
    pub clause: ClauseId,
    /// Nothing if the clause was erased.
    pub added_at: Option<End>,
}

#[derive(Clone, Copy)]
struct Transaction {
    /// Where its changes start.
    start: usize,
    /// The strand that began it. It does not cover the thread-local clauses of another.
    strand: usize,
}

#[derive(Clone, Default)]
pub struct Journal {
    /// With a gap for each clause that one transaction has both added and erased.
    changes: Vec<Option<Change>>,
    /// Where each clause that has been added is among those.
    additions: FxHashMap<(ProcedureId, usize), usize>,
    /// Outermost first.
    open: Vec<Transaction>,
}

impl Database {
    #[inline]
    pub fn is_in_transaction(&self) -> bool {
        !self.journal.open.is_empty()
    }

    fn is_covered(&self, id: ProcedureId, strand: usize) -> bool {
        self.journal.open.last().is_some_and(|it| it.strand == strand || !self.is_thread_local(id))
    }

    pub fn log_addition(&mut self, procedure: ProcedureId, clause: ClauseId, end: End) {
        if self[procedure].dynamic && self.is_covered(procedure, self.strand) {
            self.journal.additions.insert((procedure, clause.index()), self.journal.changes.len());
            self.journal.changes.push(Some(Change { procedure, clause, added_at: Some(end) }));
        }
    }

    /// Says whether the clause may have to come back.
    pub(super) fn log_erasure(&mut self, procedure: ProcedureId, clause: ClauseId) -> bool {
        if !self.is_covered(procedure, self.strand) {
            return false;
        }
        let (Journal { changes, additions, open }, key) =
            (&mut self.journal, (procedure, clause.index()));
        match additions.get(&key).zip(open.last()) {
            Some((&place, innermost)) if place >= innermost.start => {
                changes[place] = None;
                additions.remove(&key);
                while changes.len() > innermost.start && changes.pop_if(|it| it.is_none()).is_some()
                {
                }
                false
            }
            None if !self.procedures[procedure.index()].dynamic => false,
            _ => {
                changes.push(Some(Change { procedure, clause, added_at: None }));
                true
            }
        }
    }

    pub fn begin_transaction(&mut self) {
        self.journal
            .open
            .push(Transaction { start: self.journal.changes.len(), strand: self.strand });
    }

    /// The changes of the innermost transaction.
    pub fn uncommitted(&self) -> impl Iterator<Item = Change> {
        let start = self.journal.open.last().map_or(0, |it| it.start);
        self.journal.changes[start..].iter().flatten().copied()
    }

    /// The changes that an outer transaction covers become its own.
    pub fn commit(&mut self) {
        let Transaction { start, strand } = self.journal.open.pop().expect("a transaction is open");
        for place in start..self.journal.changes.len() {
            let Some(Change { procedure, clause, added_at }) = self.journal.changes[place] else {
                continue;
            };
            if !self.is_covered(procedure, strand) {
                self.journal.changes[place] = None;
                match added_at {
                    Some(_) => _ = self.journal.additions.remove(&(procedure, clause.index())),
                    None => self.procedures[procedure.index()]
                        .clauses
                        .release_when_unseen(clause, &mut self.retired),
                }
            }
        }
        if !self.is_in_transaction() {
            self.journal.changes.clear();
        }
    }

    pub fn roll_back(&mut self) {
        let start = self.journal.open.pop().expect("a transaction is open").start;
        let changes = self.journal.changes.split_off(start);
        for Change { procedure, clause, added_at } in changes.into_iter().rev().flatten() {
            let Procedure { clauses: store, bytes: own, .. } =
                &mut self.procedures[procedure.index()];
            let bytes = store[clause].bytes();
            if added_at.is_some() {
                (self.bytes, *own) = (self.bytes - bytes, own.saturating_sub(bytes));
                self.journal.additions.remove(&(procedure, clause.index()));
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
