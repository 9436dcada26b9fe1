//! The value of every position of an open game, by backward induction.
//!
//! A mover takes its highest score, then the lowest total for the others, then the first move.
//! Positions that can lead to a cycle start as draws, worth nothing to anyone, and are revised until
//! none changes. That alone could leave a value that only feeds on itself round a cycle. So a
//! retrograde pass then checks that whoever prefers a value to a draw can force the way to it.

use super::answer::{Analysis, Method, MoveValue, Outcome};
use super::graph::{Graph, Kind, Parents};
use crate::error::{Error, Result};
use std::collections::VecDeque;

/// How many times each position may be revised, on average, before values are taken not to settle.
const MOST_REVISIONS: usize = 2000;
/// A small game may take this many revisions in all, since some dice are thrown again and again.
const SPARE_REVISIONS: usize = 5_000_000;
/// How often values that feed on themselves are cleared and found again.
const MOST_ATTEMPTS: usize = 20;

/// What a side wants of a node: its own score, and then a low total for the others.
#[derive(Clone, Copy, Default)]
struct Rank {
    own: f64,
    others: f64,
    slack: f64,
}

impl Rank {
    fn beats(self, rival: Rank) -> bool {
        let slack = self.slack.max(rival.slack);
        self.own > rival.own + slack
            || self.own >= rival.own - slack && self.others < rival.others - slack
    }
}

struct Induction<'a> {
    graph: &'a Graph,
    parents: Parents,
    /// By node, and then by side.
    values: Vec<f64>,
    /// By node: how large the numbers were that went into its value. Rounding is judged against
    /// that, so a huge score elsewhere in the game cannot blur small ones.
    sizes: Vec<f64>,
    /// The share of a size that may be rounding.
    precision: f64,
    scratch: Vec<f64>,
}

/// `texts` names the moves of the start. `limits_repetition` says that the rules have such a limit.
pub fn analyse(graph: &Graph, texts: Vec<String>, limits_repetition: bool) -> Result<Analysis> {
    let (nodes, has_chance) = (graph.kinds.len(), graph.has_chance());
    let mut induction = Induction {
        graph,
        parents: Parents::new(graph),
        values: vec![0.0; nodes * graph.sides.len()],
        sizes: vec![0.0; nodes],
        precision: if has_chance { 1e-11 } else { 1e-15 },
        scratch: Vec::new(),
    };
    let finite = induction.parents.finite_nodes(graph);
    let can_repeat = finite.len() < nodes;
    // Without chance, the quickest way to a result never comes back to a position.
    if limits_repetition && has_chance && (can_repeat || graph.has_twins) {
        let reason = "chance can bring a position back, so under repetition_limit/1 its value \
                      depends on the way to it, which `solve` does not follow";
        return Err(Error::Refused(reason.to_owned()));
    }
    let mut is_open = vec![true; nodes];
    for node in finite {
        induction.revise(node);
        is_open[node] = false;
    }
    if can_repeat {
        induction.settle_cycles((0..nodes).rev().filter(|&node| is_open[node]).collect())?;
    }
    Ok(induction.analysis(texts, can_repeat))
}

impl Induction<'_> {
    fn value(&self, node: usize) -> &[f64] {
        let width = self.graph.sides.len();
        &self.values[node * width..][..width]
    }

    /// Values of a node that differ by no more than this are equal, but for rounding.
    fn slack(&self, node: usize) -> f64 {
        self.sizes[node] * self.precision
    }

    fn rank(&self, side: usize, node: usize) -> Rank {
        let others = self.value(node).iter().enumerate().filter(|&(other, _)| other != side);
        let others = others.map(|(_, score)| score).sum();
        Rank { own: self.value(node)[side], others, slack: self.slack(node) }
    }

    fn is_best(&self, side: usize, node: usize, child: usize) -> bool {
        !self.rank(side, node).beats(self.rank(side, child))
    }

    /// Finds a node's value from its children's, and says whether it moved.
    fn revise(&mut self, node: usize) -> bool {
        let (graph, mut value) = (self.graph, std::mem::take(&mut self.scratch));
        value.clear();
        let size = match graph.kinds[node] {
            Kind::End(ending) => {
                value.extend(&graph.endings[ending]);
                value.iter().fold(0.0, |most, score| score.abs().max(most))
            }
            Kind::Chance => {
                let mean = |measure: &dyn Fn(usize) -> f64| -> f64 {
                    let branches = graph.children(node).zip(&graph.odds[graph.edges(node)]);
                    branches.map(|(child, odds)| odds * measure(child)).sum()
                };
                value.extend((0..graph.sides.len()).map(|side| mean(&|it| self.value(it)[side])));
                mean(&|child| self.sizes[child])
            }
            Kind::Turn(side) => {
                let best = graph.children(node).reduce(|best, child| {
                    if self.rank(side, child).beats(self.rank(side, best)) { child } else { best }
                });
                value.extend(self.value(best.unwrap_or(node)));
                self.sizes[best.unwrap_or(node)]
            }
        };
        // A size never shrinks, or a value that fades away round a cycle would never be settled.
        self.sizes[node] = self.sizes[node].max(size);
        let noise = self.slack(node) / 1000.0;
        let has_moved =
            value.iter().zip(self.value(node)).any(|(new, old)| (new - old).abs() > noise);
        self.values[node * value.len()..][..value.len()].copy_from_slice(&value);
        self.scratch = value;
        has_moved
    }

    fn settle_cycles(&mut self, mut pending: VecDeque<usize>) -> Result<()> {
        let (nodes, width) = (self.graph.kinds.len(), self.graph.sides.len());
        let mut revisions = MOST_REVISIONS * pending.len() + SPARE_REVISIONS;
        for _ in 0..MOST_ATTEMPTS {
            let mut is_pending = vec![false; nodes];
            pending.iter().for_each(|&node| is_pending[node] = true);
            while let Some(node) = pending.pop_front() {
                revisions = revisions.checked_sub(1).ok_or_else(unsettled)?;
                is_pending[node] = false;
                if self.revise(node) {
                    let parents = self.parents.of(node);
                    pending.extend(
                        parents.filter(|&it| !std::mem::replace(&mut is_pending[it], true)),
                    );
                }
            }
            let distances = self.distances(
                |node| self.value(node).iter().all(|score| score.abs() <= self.slack(node)),
                |side, node| Rank::default().beats(self.rank(side, node)),
            );
            let unfounded: Vec<_> = (0..nodes).filter(|&node| distances[node].is_none()).collect();
            if unfounded.is_empty() {
                return Ok(());
            }
            unfounded.iter().for_each(|node| self.values[node * width..][..width].fill(0.0));
            let parents = unfounded.iter().flat_map(|&node| self.parents.of(node));
            pending = parents.chain(unfounded.iter().copied()).collect();
        }
        Err(unsettled())
    }

    /// The plies from each node to an ending or a goal, by best moves alone, if it can be forced.
    /// A mover that `delays` takes the longest way. The others, and chance, take the shortest.
    fn distances(
        &self,
        is_goal: impl Fn(usize) -> bool,
        delays: impl Fn(usize, usize) -> bool,
    ) -> Vec<Option<u32>> {
        let graph = self.graph;
        let counts = |node: usize, child: usize| match graph.kinds[node] {
            Kind::Turn(side) if delays(side, node) => self.is_best(side, node, child),
            Kind::Turn(_) => {
                let mut pairs = self.value(node).iter().zip(self.value(child));
                let slack = self.slack(node).max(self.slack(child));
                pairs.all(|(one, other)| (one - other).abs() <= slack)
            }
            _ => true,
        };
        let needed = |node: usize| match graph.kinds[node] {
            Kind::End(_) => 0,
            _ if is_goal(node) => 0,
            Kind::Turn(side) if delays(side, node) => {
                graph.children(node).filter(|&child| counts(node, child)).count().max(1)
            }
            _ => 1,
        };
        let mut waiting: Vec<_> = (0..graph.kinds.len()).map(needed).collect();
        let ends = (0..waiting.len()).filter(|&node| waiting[node] == 0);
        let mut ready: VecDeque<_> = ends.map(|node| (node, 0)).collect();
        let mut distances = vec![None; waiting.len()];
        while let Some((node, distance)) = ready.pop_front() {
            distances[node] = Some(distance);
            for parent in self.parents.of(node) {
                if waiting[parent] > 0 && counts(parent, node) {
                    waiting[parent] -= 1;
                    ready.extend((waiting[parent] == 0).then_some((parent, distance + 1)));
                }
            }
        }
        distances
    }

    fn analysis(&self, texts: Vec<String>, can_repeat: bool) -> Analysis {
        let (graph, has_chance) = (self.graph, self.graph.has_chance());
        let is_behind = |side, node| self.value(node).iter().any(|it| *it > self.value(node)[side]);
        let plies =
            (!has_chance && graph.sides.len() <= 2).then(|| self.distances(|_| false, is_behind));
        let outcome = |node: usize, before: u32| {
            let values = self
                .value(node)
                .iter()
                .map(|&it| if it.abs() > self.slack(node) { it } else { 0.0 });
            let plies = plies.as_ref().and_then(|plies| Some(plies[node]? + before));
            Outcome::new(values.collect(), plies)
        };
        let mover = if let Kind::Turn(side) = graph.kinds[0] { Some(side) } else { None };
        let moves = texts.into_iter().zip(graph.children(0)).zip(&graph.odds).map(
            |((text, child), &odds)| MoveValue {
                text,
                outcome: Some(outcome(child, 1)),
                is_best: mover.is_some_and(|side| self.is_best(side, 0, child)),
                odds: mover.is_none().then_some(odds),
            },
        );
        Analysis {
            sides: graph.sides.clone(),
            mover,
            outcome: outcome(0, 0),
            moves: moves.collect(),
            positions: graph.kinds.len(),
            method: Method::Induction { rests_on_ties: !graph.is_pure_conflict() },
            has_chance,
            can_repeat,
        }
        .ordered()
    }
}

fn unsettled() -> Error {
    let reason = "positions can come again, and their values do not settle: each side's best move \
                  keeps changing the others', or chance leaves a cycle too seldom";
    Error::Refused(reason.to_owned())
}
