//! Every position that can be reached, in flat arrays. The rules are asked once about each, and
//! all later work is done on numbers. Node 0 is the start.

use super::referee::{Referee, hides, options, seat};
use crate::count::{Fingerprint, digest};
use crate::crew;
use crate::error::Result;
use crate::game::{Game, Status};
use crate::rules::{Rules, Side, State};
use knave_api::Packed;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::ops::Range;

/// About how many moves are made before the duplicates among their states are merged.
const BATCH: usize = 1 << 15;
/// Fewer moves than this are not worth starting a thread for.
const MOVES_A_THREAD: usize = 1 << 11;
/// The limit on edges, for each node that is allowed. The time goes on making moves.
pub const MOVES_A_POSITION: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// With an index into the sides.
    Turn(usize),
    Chance,
    /// With an index into the endings.
    End(usize),
}

#[derive(Default)]
pub struct Graph {
    pub sides: Vec<Side>,
    pub kinds: Vec<Kind>,
    /// Where each node's edges end, and the next one's begin.
    edge_ends: Vec<usize>,
    /// By edge, as are `odds` and `actions`.
    pub targets: Vec<u32>,
    pub odds: Vec<f64>,
    /// Each different ending, as every side's score.
    pub endings: Vec<Vec<f64>>,
    /// Whether one position has several nodes, and so might come again with no cycle to show it.
    pub has_twins: bool,
    /// Kept only for a hidden game, as are `actions`.
    pub states: Vec<State>,
    pub actions: Vec<Packed>,
}

pub enum Mapping {
    Whole(Graph),
    /// The game was taken to be open, and is not.
    Hidden,
    TooLarge,
}

/// What the rules say of a state.
struct Finding {
    status: Status<Side>,
    hides: bool,
    /// Only if twins matter.
    position: Option<Fingerprint>,
    edges: Vec<(f64, Packed, Fingerprint, State)>,
}

impl Graph {
    /// In a hidden game the nodes are whole states, since a view may show a counter.
    pub fn map(
        rules: &mut Rules,
        referee: &Referee,
        threads: usize,
        most_nodes: usize,
        is_hidden: bool,
        progress: &dyn Fn(usize),
    ) -> Result<Mapping> {
        let key = |rules: &mut Rules, state: &State| {
            if is_hidden { Ok(digest(state)) } else { referee.key(rules, state) }
        };
        let minds_twins = rules.repetition_limit().is_some();
        let examine = |rules: &mut Rules, node: usize, state: &State| -> Result<Finding> {
            let status = if node == 0 {
                referee.first_status.clone()
            } else {
                referee.status(rules, state)?
            };
            let mut edges = Vec::new();
            for (odds, step) in options(rules, state, &status)? {
                edges.push((odds, step.action, key(rules, &step.next)?, step.next));
            }
            let position = (minds_twins && !edges.is_empty()).then(|| rules.position(state));
            let position = position.transpose()?.as_ref().map(digest);
            let hides = !is_hidden && hides(rules, state, &status)?;
            Ok(Finding { status, hides, position, edges })
        };

        let (mut graph, mut numbers) = (Graph::default(), FxHashMap::default());
        let (mut positions, mut endings) = (FxHashSet::default(), FxHashMap::default());
        // If to come back to the start is a draw, that is another node.
        if !referee.repeats(rules, referee.start)? {
            numbers.insert(key(rules, referee.start)?, 0);
        }
        let (mut waiting, mut nodes) = (VecDeque::from([referee.start.clone()]), 1);
        let mut widest = 1;
        while !waiting.is_empty() {
            let batch: Vec<_> =
                waiting.drain(..waiting.len().min(BATCH.div_ceil(widest))).collect();
            let threads = threads.min(batch.len() * widest / MOVES_A_THREAD);
            let first = graph.kinds.len();
            let job =
                |rules: &mut Rules, index: usize| examine(rules, first + index, &batch[index]);
            for finding in crew::share(rules, threads, batch.len(), job)? {
                if finding.hides {
                    return Ok(Mapping::Hidden);
                }
                graph.has_twins |= finding.position.is_some_and(|it| !positions.insert(it));
                widest = widest.max(finding.edges.len());
                for (odds, action, key, state) in finding.edges {
                    graph.targets.push(*numbers.entry(key).or_insert_with(|| {
                        waiting.push_back(state);
                        nodes += 1;
                        (nodes - 1) as u32
                    }));
                    graph.odds.push(odds);
                    graph.actions.extend(is_hidden.then_some(action));
                }
                if nodes > most_nodes || graph.targets.len() / MOVES_A_POSITION > most_nodes {
                    return Ok(Mapping::TooLarge);
                }
                graph.add(&finding.status, &mut endings);
            }
            graph.states.extend(batch.into_iter().filter(|_| is_hidden));
            progress(nodes);
        }
        graph.endings.iter_mut().for_each(|scores| scores.resize(graph.sides.len(), 0.0));
        Ok(Mapping::Whole(graph))
    }

    /// Adds a node, whose edges have just been added.
    fn add(&mut self, status: &Status<Side>, endings: &mut FxHashMap<Vec<u64>, usize>) {
        let kind = match status {
            Status::Turn(side) => Kind::Turn(seat(&mut self.sides, side)),
            Status::Chance => Kind::Chance,
            Status::Over(scores) => {
                scores.0.iter().for_each(|(side, _)| _ = seat(&mut self.sides, side));
                let scores: Vec<f64> = self.sides.iter().map(|side| scores.of(side)).collect();
                let bits = scores.iter().map(|score| score.to_bits()).collect();
                Kind::End(*endings.entry(bits).or_insert_with(|| {
                    self.endings.push(scores);
                    self.endings.len() - 1
                }))
            }
        };
        self.kinds.push(kind);
        self.edge_ends.push(self.targets.len());
    }

    pub fn edges(&self, node: usize) -> Range<usize> {
        node.checked_sub(1).map_or(0, |last| self.edge_ends[last])..self.edge_ends[node]
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.targets[self.edges(node)].iter().map(|&child| child as usize)
    }

    pub fn has_chance(&self) -> bool {
        self.kinds.contains(&Kind::Chance)
    }

    /// Whether there is one side, or two of which one gains just what the other loses.
    pub fn is_pure_conflict(&self) -> bool {
        let has_one_total = |pair: &[Vec<f64>]| {
            let size: f64 = pair.iter().flatten().map(|score| score.abs()).sum();
            (pair[0].iter().sum::<f64>() - pair[1].iter().sum::<f64>()).abs() <= 1e-14 * size
        };
        self.sides.len() < 2 || self.sides.len() == 2 && self.endings.windows(2).all(has_one_total)
    }
}

/// The edges of a graph, backwards.
pub struct Parents {
    starts: Vec<usize>,
    nodes: Vec<u32>,
}

impl Parents {
    pub fn new(graph: &Graph) -> Parents {
        let mut starts = vec![0; graph.kinds.len() + 1];
        graph.targets.iter().for_each(|&child| starts[child as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut nodes = vec![0; graph.targets.len()];
        for parent in 0..graph.kinds.len() {
            for child in graph.children(parent) {
                starts[child] -= 1;
                nodes[starts[child]] = parent as u32;
            }
        }
        Parents { starts, nodes }
    }

    /// Once for each edge.
    pub fn of(&self, node: usize) -> impl Iterator<Item = usize> {
        self.nodes[self.starts[node]..self.starts[node + 1]].iter().map(|&node| node as usize)
    }

    /// The nodes from which no cycle can be reached, each after all its children.
    pub fn finite_nodes(&self, graph: &Graph) -> Vec<usize> {
        let mut waiting: Vec<_> = (0..graph.kinds.len()).map(|it| graph.edges(it).len()).collect();
        let mut order: Vec<_> = (0..waiting.len()).filter(|&node| waiting[node] == 0).collect();
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            for parent in self.of(node) {
                waiting[parent] -= 1;
                order.extend((waiting[parent] == 0).then_some(parent));
            }
            done += 1;
        }
        order
    }
}
