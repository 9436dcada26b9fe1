//! Conditional answers, for loops through tnot/1.
//!
//! When a negation cannot be decided yet, it is *delayed*: the clause goes on as if it held. An
//! answer found so is a proposition, with a rule whose body is the literals that were delayed. A
//! clause that uses such an answer delays that in turn. When the component is complete, the
//! well-founded model of its rules says which answers to keep. An undefined one stays a [`Doubt`].

use super::agenda::OpenTable;
use super::answers::{Answers, Doubtful};
use super::rows::Rows;
use super::store::Store;
use super::well_founded::{Literal, Node, Rule, decide};
use crate::database::ProcedureId;
use crate::term::Cell;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What is conditional about an open table.
pub struct Conditions {
    /// The proposition that the table has an answer.
    pub any: Node,
    /// Those of the answers that are conditional, by position in the log.
    pub answers: FxHashMap<usize, Node>,
    /// Those, and the ones of moded answers that better ones have replaced.
    pub nodes: Vec<Node>,
    pub rules: Vec<Rule>,
    pub bytes: usize,
}

/// An undefined answer, or with none, a call whose answers are all undefined.
pub struct Doubt {
    pub procedure: ProcedureId,
    pub call: Arc<[Cell]>,
    pub answer: Option<Box<[Cell]>>,
    /// The undefined literals of each way to prove it.
    pub bodies: Vec<Box<[Literal]>>,
}

/// The verdict on a component's conditional answers.
#[derive(Default)]
pub struct Decisions {
    values: FxHashMap<Node, bool>,
    bodies: FxHashMap<Node, Vec<Box<[Literal]>>>,
}

impl Decisions {
    /// Fails with a moded procedure that has merged an answer which proves false, since merging
    /// cannot be undone.
    pub fn of(tables: &mut [OpenTable]) -> Result<Decisions, ProcedureId> {
        let (mut nodes, mut rules) = (Vec::new(), Vec::new());
        for table in tables.iter_mut() {
            let Some(conditions) = &mut table.conditions else { continue };
            nodes.extend(conditions.nodes.iter().chain([&conditions.any]));
            rules.append(&mut conditions.rules);
            let body = |position| conditions.answers.get(&position).into_iter().copied().collect();
            let bodies = table.log.positions().map(body);
            rules.extend(bodies.map(|body| Rule { head: conditions.any, body }));
        }
        let values = decide(&nodes, &rules);
        for table in tables.iter().filter(|table| table.modes.is_some()) {
            let mut nodes = table.conditions.iter().flat_map(|it| &it.nodes);
            if nodes.any(|node| values.get(node) == Some(&false)) {
                return Err(table.id.procedure);
            }
        }
        let value = |literal: &Literal| values.get(&literal.abs()).map(|&it| it == (*literal > 0));
        let mut bodies: FxHashMap<Node, Vec<_>> = FxHashMap::default();
        for Rule { head, body } in rules {
            if value(&head).is_none() && body.iter().all(|literal| value(literal) != Some(false)) {
                let open = body.iter().copied().filter(|literal| value(literal).is_none());
                bodies.entry(head).or_default().push(open.collect());
            }
        }
        Ok(Decisions { values, bodies })
    }

    /// The answers of a table that has conditions. Its doubts go to the store.
    pub fn answers(
        &mut self,
        table: &OpenTable,
        conditions: &Conditions,
        store: &mut Store,
    ) -> Answers {
        let (procedure, call) = (table.id.procedure, Arc::<[Cell]>::from(store.call(table.id)));
        let mut doubt = |node: Node, answer: Option<&[Cell]>| {
            let mut bodies = self.bodies.remove(&node)?;
            bodies.sort();
            bodies.dedup();
            let answer = answer.map(Box::from);
            store.add_doubt(node, Doubt { procedure, call: call.clone(), answer, bodies });
            Some(node)
        };
        let (mut rows, mut nodes) = (Rows::default(), Vec::new());
        for position in table.log.positions() {
            let (row, node) = (table.log.at(position), conditions.answers.get(&position));
            if node.and_then(|node| self.values.get(node)) != Some(&false) {
                rows.push(row);
                nodes.push(node.and_then(|&node| doubt(node, Some(row))));
            }
        }
        let any = doubt(conditions.any, None);
        match rows.len() {
            0 => Answers::None,
            _ if nodes.iter().all(Option::is_none) => Answers::Many(Arc::new(rows)),
            _ => Answers::Doubtful(Arc::new(Doubtful { rows, nodes, any })),
        }
    }
}

impl Doubt {
    pub fn words(&self) -> impl Iterator<Item = &Cell> {
        self.call.iter().chain(self.answer.iter().flatten())
    }

    pub fn bytes(&self) -> usize {
        let bodies = self.bodies.iter().map(|body| 16 + 8 * body.len()).sum::<usize>();
        size_of::<Doubt>()
            + 8 * self.answer.as_ref().map_or(self.call.len(), |it| it.len())
            + bodies
    }
}
