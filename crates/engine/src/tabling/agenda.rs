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
use super::conditions::{Conditions, Decisions};
use super::store::{Status, Store, TableId};
use super::well_founded::{Literal, Node, Rule};
use crate::database::{Modes, ProcedureId};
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
    pub conditions: Option<Box<Conditions>>,
    /// The consumers that have read every answer.
    idle: SmallVec<[usize; 2]>,
    has_consumers: bool,
}

impl OpenTable {
    /// The proposition for the answer at a position of the log, if that is conditional.
    #[inline]
    pub fn condition(&self, position: usize) -> Option<Node> {
        self.conditions.as_ref()?.answers.get(&position).copied()
    }

    fn bytes(&self) -> usize {
        size_of::<OpenTable>()
            + self.log.bytes()
            + self.conditions.as_ref().map_or(0, |it| it.bytes)
    }
}

/// A suspended call of an open table, with its continuation. It is resumed once for each answer.
pub struct Consumer {
    /// The position of the table that it reads.
    pub source: usize,
    /// The position of the table that its clauses give answers to.
    pub target: usize,
    /// Whether it is a call of tnot/1. That is resumed once, when there is nothing else to do.
    pub is_negative: bool,
    /// How much of the log it has read.
    pub read: usize,
    /// The sites of its frames, innermost first.
    pub sites: SmallVec<[usize; 2]>,
    /// The templates of its source and target, a goal that restores constraints, its delay list,
    /// and then the live slots of its frames.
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
    /// What [`Agenda::running`] was.
    caller: Option<usize>,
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
    /// The negative consumers that have not been resumed, oldest first.
    negations: Vec<usize>,
    /// The table whose clauses are running.
    pub running: Option<usize>,
    nodes_made: Node,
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
            conditions: None,
            idle: SmallVec::new(),
            has_consumers: false,
        });
        let (consumers, caller) = (self.consumers.len(), self.running.replace(table));
        self.generators.push(Generator { table, choice, consumers, caller });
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
        match consumer.is_negative {
            true => self.negations.push(number),
            false => self.ready().push_back(number),
        }
        self.consumers.push(consumer);
    }

    pub fn conditions(&mut self, table: usize) -> &mut Conditions {
        self.tables[table].conditions.get_or_insert_with(|| {
            self.nodes_made += 1;
            let (answers, nodes, rules) = Default::default();
            Box::new(Conditions { any: self.nodes_made, answers, nodes, rules, bytes: 0 })
        })
    }

    /// Says on what the answer that has just been put at a position of a log rests.
    pub fn set_condition(&mut self, table: usize, position: usize, body: Vec<Literal>) {
        if body.is_empty() {
            self.conditions(table).answers.remove(&position);
            return;
        }
        self.nodes_made += 1;
        let (node, conditions) = (self.nodes_made, self.conditions(table));
        conditions.answers.insert(position, node);
        conditions.nodes.push(node);
        self.add_rule(table, node, body);
    }

    pub fn add_rule(&mut self, table: usize, head: Node, body: Vec<Literal>) {
        let bytes = 2 * size_of::<Rule>() + 8 * body.len();
        self.bytes += bytes;
        let conditions = self.conditions(table);
        conditions.bytes += bytes;
        conditions.rules.push(Rule { head, body: body.into() });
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
        let oldest = self.generators.last()?.consumers;
        while let Some(number) = self.negations.pop_if(|number| *number >= oldest) {
            let Consumer { source, target, .. } = self.consumers[number];
            if !self.tables[source].is_settled && !self.tables[target].is_settled {
                return Some(number);
            }
        }
        None
    }

    /// Ends the newest generator, whose table an older leader will complete.
    pub fn defer(&mut self) {
        self.running = self.generators.pop().and_then(|generator| generator.caller);
    }

    pub(super) fn top_component(&mut self) -> &mut [OpenTable] {
        &mut self.tables[self.components.last().expect("a table is open").leader..]
    }

    pub(super) fn complete(&mut self, store: &mut Store) -> Result<Answers, ProcedureId> {
        let tables = self.top_component();
        let is_conditional = tables.iter().any(|table| table.conditions.is_some());
        let mut decisions = is_conditional.then(|| Decisions::of(tables)).transpose()?;
        let generator = self.generators.pop().expect("a leader has a generator");
        let mut of_leader = Answers::None;
        for position in generator.table..self.tables.len() {
            let table = &mut self.tables[position];
            self.bytes -= table.log.bytes();
            let answers = match (&mut decisions, &table.conditions) {
                (Some(decisions), Some(conditions)) => decisions.answers(table, conditions, store),
                _ => table.log.finish(),
            };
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
        Ok(of_leader)
    }

    /// Drops the tables whose generators' choice points are newer than this one, and returns them.
    pub(super) fn abandon_since(&mut self, choice: usize, store: &mut Store) -> Vec<TableId> {
        let gone = std::iter::from_fn(|| self.generators.pop_if(|it| it.choice > choice));
        let Some(oldest) = gone.last() else { return Vec::new() };
        let abandoned: Vec<_> = self.tables[oldest.table..].iter().map(|table| table.id).collect();
        abandoned.iter().for_each(|&table| store.set(table, Status::Absent));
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
        abandoned
    }

    fn cut_back(&mut self, generator: Generator) {
        self.running = generator.caller;
        while self.negations.pop_if(|number| *number >= generator.consumers).is_some() {}
        while self.components.pop_if(|it| it.leader >= generator.table).is_some() {}
        for consumer in self.consumers.drain(generator.consumers..) {
            self.bytes -= consumer.bytes();
        }
        for table in self.tables.drain(generator.table..) {
            self.bytes -= table.bytes();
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
