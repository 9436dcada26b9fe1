//! Scheduling for tabling: the *open* tables, which are still being filled, and the work left on
//! them.
//!
//! Open tables form a stack, oldest first. It is divided into *components*: groups of tables that
//! depend on one another, found as in Gabow's path-based algorithm for strongly connected
//! components. A call of an open table merges that table's component with all those above it. Only
//! the top component runs. Its oldest table, the *leader*, completes it once every consumer has
//! read every answer.
//!
//! Everything created since a table opened belongs to it or to newer tables. So completing or
//! abandoning a component only has to truncate each stack.

use super::answers::{Answers, Log};
use super::store::{Status, Store, TableId};
use crate::database::Modes;
use crate::term::{Cell, Record};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// How many emptied logs are kept, to reuse their allocations.
const SPARE_LOGS: usize = 256;

pub struct OpenTable {
    pub id: TableId,
    pub log: Log,
    pub modes: Option<Modes>,
    /// Whether the call is ground and has succeeded, so that there is nothing more to find.
    pub is_settled: bool,
    /// Whether it was abolished while open, and so lasts only until it is complete.
    pub is_abolished: bool,
    /// The consumers that have read every answer.
    idle: SmallVec<[usize; 2]>,
    has_consumers: bool,
}

/// A suspended call of an open table, with its continuation. It is resumed once for each answer.
pub struct Consumer {
    /// The position of the table that it reads.
    pub source: usize,
    /// The position of the table that its clauses give answers to.
    pub target: usize,
    /// How much of the log it has read.
    pub read: usize,
    /// The sites of its frames, innermost first.
    pub sites: SmallVec<[usize; 2]>,
    /// The templates of its source and target, a goal that restores constraints, and then the live
    /// slots of its frames.
    pub terms: Record,
}

impl Consumer {
    fn bytes(&self) -> usize {
        size_of::<Consumer>() + 8 * (self.sites.len() + self.terms.cells().len())
    }
}

/// The first call of an open table, while its choice point stands.
#[derive(Clone, Copy)]
pub struct Generator {
    pub table: usize,
    pub choice: usize,
    /// How many consumers there were when it started.
    consumers: usize,
}

struct Component {
    leader: usize,
    /// The consumers that may have answers to read. Taking them in turn spreads the best answers
    /// of moded tables breadth first, which keeps shortest paths polynomial.
    ready: VecDeque<usize>,
}

#[derive(Default)]
pub struct Agenda {
    pub tables: Vec<OpenTable>,
    pub consumers: Vec<Consumer>,
    generators: Vec<Generator>,
    components: Vec<Component>,
    spare: Vec<Log>,
    pub bytes: usize,
}

impl Agenda {
    /// Opens a table whose generator has this choice point, and returns its position.
    pub fn open(&mut self, id: TableId, modes: Option<Modes>, choice: usize) -> usize {
        let table = self.tables.len();
        self.tables.push(OpenTable {
            id,
            log: self.spare.pop().unwrap_or_default(),
            modes,
            is_settled: false,
            is_abolished: false,
            idle: SmallVec::new(),
            has_consumers: false,
        });
        self.generators.push(Generator { table, choice, consumers: self.consumers.len() });
        self.components.push(Component { leader: table, ready: VecDeque::new() });
        self.bytes += size_of::<OpenTable>();
        table
    }

    pub fn newest_generator(&self) -> Option<Generator> {
        self.generators.last().copied()
    }

    pub fn is_leader(&self, table: usize) -> bool {
        self.components.last().is_some_and(|component| component.leader == table)
    }

    pub fn add_consumer(&mut self, consumer: Consumer) {
        while let Some(mut upper) = self.components.pop_if(|it| it.leader > consumer.source) {
            let ready = self.ready();
            if ready.len() < upper.ready.len() {
                std::mem::swap(ready, &mut upper.ready);
            }
            ready.append(&mut upper.ready);
        }
        self.tables[consumer.source].has_consumers = true;
        self.bytes += consumer.bytes();
        let number = self.consumers.len();
        self.consumers.push(consumer);
        self.ready().push_back(number);
    }

    fn ready(&mut self) -> &mut VecDeque<usize> {
        &mut self.components.last_mut().expect("a table is open").ready
    }

    /// Changes a table's log, which is told whether anyone reads it, and wakes its consumers.
    #[inline]
    pub fn extend_log(&mut self, table: usize, change: impl FnOnce(&mut Log, bool)) {
        let table = &mut self.tables[table];
        self.bytes -= table.log.bytes();
        change(&mut table.log, table.has_consumers);
        self.bytes += table.log.bytes();
        if !table.idle.is_empty() {
            self.components.last_mut().expect("a table is open").ready.extend(table.idle.drain(..));
        }
    }

    /// A consumer of the top component that has answers to read. It stays ready until it has none.
    pub fn next_consumer(&mut self) -> Option<usize> {
        while let Some(&number) = self.ready().front() {
            let Consumer { source, target, read, .. } = self.consumers[number];
            if !self.tables[target].is_settled {
                if read < self.tables[source].log.len() {
                    return Some(number);
                }
                self.tables[source].idle.push(number);
            }
            self.ready().pop_front();
        }
        None
    }

    /// Ends the newest generator, whose table an older leader will complete.
    pub fn defer(&mut self) {
        self.generators.pop();
    }

    /// Completes the top component, and returns the answers of its leader.
    pub fn complete(&mut self, store: &mut Store) -> Answers {
        let generator = self.generators.pop().expect("a leader has a generator");
        let mut of_leader = Answers::None;
        for position in generator.table..self.tables.len() {
            let table = &mut self.tables[position];
            self.bytes -= table.log.bytes();
            let answers = table.log.finish();
            self.bytes += table.log.bytes();
            if position == generator.table {
                of_leader = answers.clone();
            }
            store.set(table.id, Status::Complete(answers));
            if table.is_abolished {
                store.set(table.id, Status::Absent);
            }
        }
        self.cut_back(generator);
        of_leader
    }

    /// Drops the tables whose generators' choice points are newer than this one, and says whether
    /// there were any.
    pub fn abandon_since(&mut self, choice: usize, store: &mut Store) -> bool {
        let gone = std::iter::from_fn(|| self.generators.pop_if(|it| it.choice > choice));
        let Some(oldest) = gone.last() else { return false };
        self.tables[oldest.table..].iter().for_each(|table| store.set(table.id, Status::Absent));
        let mut sources: Vec<_> =
            self.consumers[oldest.consumers..].iter().map(|it| it.source).collect();
        sources.sort_unstable();
        sources.dedup();
        for source in sources {
            self.tables[source].idle.retain(|number| *number < oldest.consumers);
        }
        self.cut_back(oldest);
        if let Some(component) = self.components.last_mut() {
            component.ready.retain(|&number| number < oldest.consumers);
        }
        true
    }

    fn cut_back(&mut self, generator: Generator) {
        while self.components.pop_if(|it| it.leader >= generator.table).is_some() {}
        for consumer in self.consumers.drain(generator.consumers..) {
            self.bytes -= consumer.bytes();
        }
        for table in self.tables.drain(generator.table..) {
            self.bytes -= size_of::<OpenTable>() + table.log.bytes();
            if self.spare.len() < SPARE_LOGS {
                self.spare.push(table.log.recycled());
            }
        }
    }

    pub fn visit_words(&self, visit: &mut impl FnMut(&Cell)) {
        self.tables.iter().flat_map(|table| table.log.words()).for_each(&mut *visit);
        self.consumers.iter().flat_map(|consumer| consumer.terms.cells()).for_each(visit);
    }
}
