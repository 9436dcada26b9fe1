//! Every table of a machine, found by its predicate and the variant of its call.

use super::answers::Answers;
use super::rows::RowSet;
use crate::database::ProcedureId;
use crate::term::{Cell, tag};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub enum Status {
    /// Never evaluated, abandoned or abolished.
    Absent,
    /// At this position in the agenda.
    Open(usize),
    Complete(Answers),
}

/// A table's name. It holds while the table is open.
#[derive(Clone, Copy)]
pub struct TableId {
    pub procedure: ProcedureId,
    number: usize,
}

/// The tables of one predicate.
#[derive(Default)]
struct Variants {
    /// The arguments of each call, without the moded ones.
    calls: RowSet,
    statuses: Vec<Status>,
    absent: usize,
    /// Whether any call may have had a variable.
    has_open_call: bool,
}

impl Variants {
    fn bytes(&self) -> usize {
        self.calls.bytes() + size_of::<Status>() * self.statuses.len()
    }
}

#[derive(Default)]
pub struct Store {
    by_procedure: FxHashMap<ProcedureId, Variants>,
    /// The answers of abolished tables that some call was still reading, for their atoms' sake.
    orphans: Vec<Answers>,
    pub bytes: usize,
}

impl Store {
    #[inline]
    pub fn find(&self, procedure: ProcedureId, call: &[Cell]) -> Option<(TableId, &Status)> {
        let variants = self.by_procedure.get(&procedure)?;
        let number = variants.calls.find(call)?;
        Some((TableId { procedure, number }, &variants.statuses[number]))
    }

    /// Names the table of a call that [`Store::find`] does not find.
    pub fn add(&mut self, procedure: ProcedureId, call: &[Cell]) -> TableId {
        let variants = self.by_procedure.entry(procedure).or_default();
        self.bytes -= variants.bytes();
        let number = variants.calls.add(call);
        variants.statuses.push(Status::Absent);
        variants.absent += 1;
        variants.has_open_call |= call.iter().any(|cell| cell.has_tag(tag::VAR));
        self.bytes += variants.bytes();
        TableId { procedure, number }
    }

    pub fn set(&mut self, table: TableId, status: Status) {
        let variants = self.by_procedure.get_mut(&table.procedure).expect("a table has a store");
        match &status {
            Status::Absent => variants.absent += 1,
            Status::Open(_) => {}
            Status::Complete(answers) => self.bytes += answers.bytes(),
        }
        match std::mem::replace(&mut variants.statuses[table.number], status) {
            Status::Absent => variants.absent -= 1,
            Status::Open(_) => {}
            Status::Complete(answers) => {
                self.bytes -= answers.bytes();
                if is_being_read(&answers) {
                    self.orphans.retain(is_being_read);
                    self.orphans.push(answers);
                }
            }
        }
    }

    /// Whether a ground goal can unify only with its own table's call.
    pub fn has_only_ground_calls(&self, procedure: ProcedureId) -> bool {
        self.by_procedure.get(&procedure).is_none_or(|variants| !variants.has_open_call)
    }

    pub fn procedures(&self) -> Vec<ProcedureId> {
        self.by_procedure.keys().copied().collect()
    }

    /// The tables of a predicate that are open or complete, each with its call.
    pub fn tables(&self, procedure: ProcedureId) -> impl Iterator<Item = (TableId, &[Cell])> {
        self.by_procedure.get(&procedure).into_iter().flat_map(move |variants| {
            let numbers = 0..variants.statuses.len();
            numbers
                .filter(|&number| !matches!(variants.statuses[number], Status::Absent))
                .map(move |number| (TableId { procedure, number }, variants.calls.rows.get(number)))
        })
    }

    pub fn status(&self, table: TableId) -> &Status {
        &self.by_procedure[&table.procedure].statuses[table.number]
    }

    /// Drops the calls of absent tables, where they are the most. That renames tables, so none may
    /// be open.
    pub fn compact(&mut self) {
        self.orphans.retain(is_being_read);
        for variants in self.by_procedure.values_mut() {
            if 2 * variants.absent <= variants.statuses.len() {
                continue;
            }
            self.bytes -= variants.bytes();
            let Variants { calls, statuses, has_open_call, .. } = std::mem::take(variants);
            variants.has_open_call = has_open_call;
            for (number, status) in statuses.into_iter().enumerate() {
                if !matches!(status, Status::Absent) {
                    variants.calls.add(calls.rows.get(number));
                    variants.statuses.push(status);
                }
            }
            self.bytes += variants.bytes();
        }
    }

    pub fn visit_words(&self, visit: &mut impl FnMut(&Cell)) {
        for variants in self.by_procedure.values() {
            variants.calls.rows.words().iter().for_each(&mut *visit);
            for status in &variants.statuses {
                if let Status::Complete(answers) = status {
                    answers.words().iter().for_each(&mut *visit);
                }
            }
        }
        self.orphans.iter().flat_map(Answers::words).for_each(visit);
    }
}

impl TableId {
    pub fn number(self) -> usize {
        self.number
    }
}

fn is_being_read(answers: &Answers) -> bool {
    matches!(answers, Answers::Many(rows) if Arc::strong_count(rows) > 1)
}
