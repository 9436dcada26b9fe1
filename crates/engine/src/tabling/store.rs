//! Every table of a machine, found by its predicate and the variant of its call.

use super::answers::Answers;
use super::conditions::Doubt;
use super::rows::RowSet;
use super::well_founded::Node;
use crate::database::ProcedureId;
use crate::term::{Cell, Gaps, Key};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub enum Status {
    /// Never evaluated, abandoned or abolished.
    Absent,
    /// At this position in the agenda.
    Open(usize),
    Complete(Answers),
}

/// Identifies a table. It is valid at least while the table is open.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
    /// For finding the calls that unify with a goal. Each is made when it is first wanted.
    indexes: Vec<CallIndex>,
}

/// An index from partial keys to the numbers of calls. Calls that have no such key are under
/// `None`.
struct CallIndex {
    gaps: Gaps,
    numbers: FxHashMap<Option<Key>, Vec<usize>>,
    /// How many calls it has been given.
    length: usize,
}

const MOST_INDEXES: usize = 8;

impl Variants {
    fn bytes(&self) -> usize {
        self.calls.bytes() + size_of::<Status>() * self.statuses.len()
    }
}

#[derive(Default)]
pub struct Store {
    by_procedure: FxHashMap<ProcedureId, Variants>,
    /// The answers of abolished tables that some call was still reading. They are listed so that
    /// their atoms are not freed.
    orphans: Vec<Answers>,
    /// What is undefined in the complete tables.
    doubts: FxHashMap<Node, Doubt>,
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
                if let Answers::Doubtful(doubtful) = &answers {
                    for node in doubtful.nodes.iter().chain([&doubtful.any]).flatten() {
                        self.bytes -= self.doubts.remove(node).map_or(0, |doubt| doubt.bytes());
                    }
                }
                if is_being_read(&answers) {
                    self.orphans.retain(is_being_read);
                    self.orphans.push(answers);
                }
            }
        }
    }

    pub(super) fn add_doubt(&mut self, node: Node, doubt: Doubt) {
        self.bytes += doubt.bytes();
        self.doubts.insert(node, doubt);
    }

    /// Nothing if its table is open or gone.
    pub fn doubt(&self, node: Node) -> Option<&Doubt> {
        self.doubts.get(&node)
    }

    /// The open or complete tables whose calls may unify with these arguments, none of them moded.
    pub fn candidates(&mut self, procedure: ProcedureId, arguments: &[Cell]) -> Vec<TableId> {
        let Some(Variants { calls, statuses, indexes, .. }) = self.by_procedure.get_mut(&procedure)
        else {
            return Vec::new();
        };
        let Some(newest) = statuses.len().checked_sub(1) else { return Vec::new() };
        let gaps = Gaps::between(arguments, calls.rows.get(newest));
        let place = indexes.iter().position(|index| index.gaps == gaps).unwrap_or_else(|| {
            indexes.truncate(MOST_INDEXES - 1);
            indexes.push(CallIndex { gaps, numbers: FxHashMap::default(), length: 0 });
            indexes.len() - 1
        });
        let index = &mut indexes[place];
        for number in std::mem::replace(&mut index.length, statuses.len())..statuses.len() {
            let key = Key::partial_in_record(calls.rows.get(number), arguments.len(), gaps);
            index.numbers.entry(key).or_default().push(number);
        }
        let keys = Key::partial(arguments, gaps).into_iter().map(Some).chain([None]);
        let numbers = keys.filter_map(|key| index.numbers.get(&key)).flatten();
        let present = numbers.filter(|&&number| !matches!(statuses[number], Status::Absent));
        present.map(|&number| TableId { procedure, number }).collect()
    }

    /// The arguments of a table's call, without the moded ones.
    pub fn call(&self, table: TableId) -> &[Cell] {
        self.by_procedure[&table.procedure].calls.rows.get(table.number)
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
    pub fn compact(&mut self, mut note_renaming: impl FnMut(ProcedureId)) {
        self.orphans.retain(is_being_read);
        for (&procedure, variants) in &mut self.by_procedure {
            if 2 * variants.absent <= variants.statuses.len() {
                continue;
            }
            note_renaming(procedure);
            self.bytes -= variants.bytes();
            let Variants { calls, statuses, .. } = std::mem::take(variants);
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
        self.doubts.values().flat_map(Doubt::words).for_each(&mut *visit);
        self.orphans.iter().flat_map(Answers::words).for_each(visit);
    }
}

impl TableId {
    pub fn number(self) -> usize {
        self.number
    }
}

fn is_being_read(answers: &Answers) -> bool {
    match answers {
        Answers::Many(rows) => Arc::strong_count(rows) > 1,
        Answers::Doubtful(doubtful) => Arc::strong_count(doubtful) > 1,
        _ => false,
    }
}
