//! Incremental tables, which follow changes to dynamic predicates.
//!
//! While such a table is filled, it notes its *inputs*: the incremental predicates and tables that
//! it reads. A call checks whether any has changed since, and if so fills the table again. So
//! assert/1 pays nothing. A table that comes out the same keeps its *stamp*, and counts as unchanged.

use super::Tables;
use super::answers::Answers;
use super::store::{Status, Store, TableId};
use crate::database::{Database, ProcedureId, Upkeep};
use rustc_hash::{FxHashMap, FxHashSet};

/// A dynamic procedure's count of changes, and of erasures.
type Version = (u64, u64);

fn version(database: &Database, id: ProcedureId) -> Version {
    (database[id].clauses.generation(), database[id].clauses.erasures)
}

#[derive(Default)]
struct Inputs {
    procedures: Vec<(ProcedureId, Version)>,
    /// Each with its stamp, once this table is complete.
    tables: Vec<(TableId, u64)>,
    stamp: u64,
    /// The time at which it was last found to be up to date, if it has not been found stale.
    checked: Option<u64>,
    /// What it held before it was last opened.
    previous: Option<Answers>,
}

#[derive(Default)]
pub struct Dependencies {
    inputs: FxHashMap<TableId, Inputs>,
    stamps: u64,
    /// Counts the tables dropped.
    drops: u64,
}

/// How far a table is from being up to date.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Staleness {
    Fresh,
    /// Clauses have only been added, and all that lies between is monotonic and not lazy.
    Grown,
    Changed,
}

impl Dependencies {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    pub(super) fn forget(&mut self, table: TableId) {
        self.drops += u64::from(self.inputs.remove(&table).is_some());
    }

    pub(super) fn forget_procedure(&mut self, procedure: ProcedureId) {
        self.inputs.retain(|table, _| table.procedure != procedure);
        self.drops += 1;
    }

    /// A number that changes whenever any table may have become stale.
    fn time(&self, database: &Database) -> u64 {
        database
            .incremental
            .iter()
            .map(|&id| version(database, id).0)
            .fold(self.drops, u64::wrapping_add)
    }

    /// Stamps the incremental ones among tables that have just been completed together.
    pub(super) fn complete(&mut self, tables: &[TableId], store: &Store) {
        for table in tables {
            let Some(inputs) = self.inputs.get_mut(table) else { continue };
            let is_same = match (inputs.previous.take(), store.status(*table)) {
                (Some(old), Status::Complete(new)) => old.are_certainly(new),
                _ => false,
            };
            self.stamps += 1;
            inputs.stamp = if is_same { inputs.stamp } else { self.stamps };
        }
        for table in tables {
            let Some(mut inputs) = self.inputs.remove(table) else { continue };
            inputs.tables.sort_unstable_by_key(|(id, _)| (id.procedure.index(), id.number()));
            inputs.tables.dedup_by_key(|input| input.0);
            inputs.tables.retain(|input| input.0 != *table);
            for (input, stamp) in &mut inputs.tables {
                *stamp = self.inputs.get(input).map_or(0, |it| it.stamp);
            }
            self.inputs.insert(*table, inputs);
        }
    }

    pub(super) fn previous_answers(&self) -> impl Iterator<Item = &Answers> {
        self.inputs.values().filter_map(|inputs| inputs.previous.as_ref())
    }

    /// Whether something that a table read itself has changed.
    fn has_changed_input(&self, database: &Database, inputs: &Inputs) -> bool {
        let stamp =
            |table| self.inputs.get(table).filter(|it| it.previous.is_none()).map(|it| it.stamp);
        inputs.procedures.iter().any(|&(id, read)| version(database, id) != read)
            || inputs.tables.iter().any(|(table, read)| stamp(table) != Some(*read))
    }

    /// Whether a complete table is up to date. A search in depth marks the whole way to a change,
    /// so that filling those tables again takes no more searches.
    fn is_fresh(&mut self, database: &Database, root: TableId) -> bool {
        let now = self.time(database);
        // Each table on the way, with how many of its inputs have been tried, and whether it may
        // yet prove stale through a cycle.
        let mut path: Vec<(TableId, usize, bool)> = Vec::new();
        let (mut seen, mut next) = (FxHashSet::default(), Some(root));
        loop {
            if let Some(table) = next {
                match self.inputs.get(&table) {
                    Some(inputs) if inputs.checked == Some(now) => {}
                    Some(_) if !seen.insert(table) => {
                        path.last_mut().expect("a cycle has a way").2 = true
                    }
                    Some(it) if it.checked.is_some() && !self.has_changed_input(database, it) => {
                        path.push((table, 0, false))
                    }
                    _ => {
                        path.iter().for_each(|step| self.mark(step.0, None));
                        return false;
                    }
                }
            }
            let Some((table, tried, is_in_doubt)) = path.last_mut() else { break };
            next = self.inputs[table].tables.get(*tried).map(|input| input.0);
            *tried += 1;
            if next.is_none() {
                let (table, is_in_doubt) = (*table, *is_in_doubt);
                path.pop();
                match path.last_mut() {
                    Some(caller) if is_in_doubt => caller.2 = true,
                    _ => self.mark(table, Some(now)),
                }
            }
        }
        seen.into_iter().for_each(|table| self.mark(table, Some(now)));
        true
    }

    fn mark(&mut self, table: TableId, checked: Option<u64>) {
        self.inputs.entry(table).and_modify(|inputs| inputs.checked = checked);
    }

    /// For a program that asks. This looks at all that a complete table rests on.
    pub fn staleness(&self, database: &Database, root: TableId) -> Staleness {
        let (mut pending, mut seen, mut worst) =
            (vec![root], FxHashSet::default(), Staleness::Fresh);
        let mut is_eager = true;
        while let Some(table) = pending.pop() {
            let Some(inputs) = self.inputs.get(&table) else { return Staleness::Changed };
            let upkeep = database[table.procedure].tabling.as_ref().map(|it| it.upkeep);
            is_eager &= upkeep == Some(Upkeep::Monotonic);
            if self.has_changed_input(database, inputs) {
                let has_only_grown = |&(id, read): &(ProcedureId, Version)| {
                    let now = version(database, id);
                    now == read || now.1 == read.1 && database[id].upkeep == Upkeep::Monotonic
                };
                let has_grown = inputs.procedures.iter().all(has_only_grown);
                worst = worst.max(if has_grown { Staleness::Grown } else { Staleness::Changed });
            }
            pending.extend(inputs.tables.iter().map(|it| it.0).filter(|&it| seen.insert(it)));
        }
        if worst == Staleness::Grown && !is_eager { Staleness::Changed } else { worst }
    }
}

impl Tables {
    fn running_inputs(&mut self) -> Option<&mut Inputs> {
        self.dependencies.inputs.get_mut(&self.agenda.tables[self.agenda.running?].id)
    }

    /// To be told when the clauses of an incremental procedure are read.
    pub fn note_reading(&mut self, database: &Database, id: ProcedureId) {
        if let Some(inputs) = self.running_inputs()
            && inputs.procedures.iter().all(|input| input.0 != id)
        {
            inputs.procedures.push((id, version(database, id)));
        }
    }

    /// To be told of a call of an incremental procedure, whose row is [`Tables::row`]. If its table
    /// is stale, that is left absent.
    pub fn note_call(&mut self, database: &Database, procedure: ProcedureId) {
        let found = self.store.find(procedure, &self.row).map(|found| found.0);
        let table = found.unwrap_or_else(|| self.store.add(procedure, &self.row));
        if let Some(inputs) = self.running_inputs()
            && inputs.tables.last().is_none_or(|last| last.0 != table)
        {
            inputs.tables.push((table, 0));
        }
        let previous = match self.store.status(table) {
            Status::Open(_) => return,
            Status::Complete(_) if self.dependencies.is_fresh(database, table) => return,
            Status::Complete(answers) => Some(answers.clone()),
            Status::Absent => None,
        };
        self.store.set(table, Status::Absent);
        let old = self.dependencies.inputs.get(&table);
        // Compiled rules do not tell of being read.
        let compiled = database.incremental.iter().filter(|&&id| database[id].single_sided);
        let inputs = Inputs {
            procedures: compiled.map(|&id| (id, version(database, id))).collect(),
            tables: Vec::new(),
            stamp: old.map_or(0, |old| old.stamp),
            checked: Some(self.dependencies.time(database)),
            previous: previous.filter(|_| old.is_some()),
        };
        self.dependencies.inputs.insert(table, inputs);
    }
}
