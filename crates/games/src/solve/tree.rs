//! A hidden game in sequence form: all that counterfactual regret needs, in flat arrays.
//!
//! A side remembers each view that it has had, at anyone's turn, and each move that it has made. A
//! view that has not changed tells it nothing, not even that time has passed. An *information set*
//! is such a memory at the side's own turn, so recall is perfect whatever the views leave out. A
//! *sequence* is a move of an information set, and stands for all of the side's moves up to there.
//! Sequence 0 is empty. Each leaf of the game's tree is then just one sequence for every side.

use super::graph::{Graph, Kind};
use crate::error::{Error, Result};
use crate::rules::{Rules, State};
use rustc_hash::FxHashMap;
use std::ops::Range;

pub struct Tree {
    /// By side.
    pub seats: Vec<Seat>,
    /// By leaf: the probability that chance does its part.
    pub odds: Vec<f64>,
    pub nodes: usize,
    /// Each different view.
    pub views: Vec<State>,
    /// Each event, after the memory that it follows. Memory 0 is empty, and memory `n` ends in
    /// event `n - 1`.
    pub events: Vec<(usize, Event)>,
}

#[derive(Clone, Default)]
pub struct Seat {
    /// Each comes after those that lead to it.
    pub sets: Vec<InformationSet>,
    /// By leaf: the side's last sequence.
    pub leaves: Vec<u32>,
    /// By leaf: the side's score, times the odds.
    pub payoffs: Vec<f64>,
}

#[derive(Clone)]
pub struct InformationSet {
    /// The sequence that leads here.
    pub parent: usize,
    /// In the order of the edges of `node`.
    pub sequences: Range<usize>,
    /// The first node of the graph that was found in it.
    pub node: usize,
    pub view: usize,
    pub memory: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Event {
    Saw { view: usize },
    Moved { set: usize, choice: usize },
}

/// What a side knows, part of the way through a game.
#[derive(Clone, Copy, Default)]
struct Mind {
    memory: usize,
    view: Option<usize>,
    sequence: usize,
}

impl Seat {
    pub fn sequences(&self) -> usize {
        self.sets.last().map_or(1, |set| set.sequences.end)
    }
}

impl Tree {
    /// Follows every way through a graph with no cycle. Gives nothing if there are too many.
    pub fn unfold(rules: &mut Rules, graph: &Graph, most_nodes: usize) -> Result<Option<Tree>> {
        let sides = graph.sides.len();
        let (views, seen) = views(rules, graph)?;
        let seats = vec![Seat::default(); sides];
        let mut tree = Tree { seats, odds: Vec::new(), nodes: 0, views, events: Vec::new() };
        let (mut memories, mut sets) = (FxHashMap::default(), FxHashMap::default());
        let mut remember = |events: &mut Vec<_>, memory: usize, event: Event| {
            *memories.entry((memory, event)).or_insert_with(|| {
                events.push((memory, event));
                events.len()
            })
        };
        let mut pending = vec![(0, 1.0, vec![Mind::default(); sides])];
        while let Some((node, odds, mut minds)) = pending.pop() {
            tree.nodes += 1;
            if tree.nodes + pending.len() > most_nodes {
                return Ok(None);
            }
            if let Kind::End(ending) = graph.kinds[node] {
                tree.add_leaf(odds, &minds, &graph.endings[ending]);
                continue;
            }
            for (mind, &view) in minds.iter_mut().zip(&seen[node]) {
                if mind.view.replace(view) != Some(view) {
                    mind.memory = remember(&mut tree.events, mind.memory, Event::Saw { view });
                }
            }
            let Kind::Turn(side) = graph.kinds[node] else {
                let branch =
                    |it| (graph.targets[it] as usize, odds * graph.odds[it], minds.clone());
                pending.extend(graph.edges(node).rev().map(branch));
                continue;
            };
            let (Mind { memory, sequence: parent, .. }, seat) =
                (minds[side], &mut tree.seats[side]);
            let set = *sets.entry((side, memory)).or_insert_with(|| {
                let sequences = seat.sequences()..seat.sequences() + graph.edges(node).len();
                let view = seen[node][side];
                seat.sets.push(InformationSet { parent, sequences, node, view, memory });
                seat.sets.len() - 1
            });
            let model = &seat.sets[set];
            let edges = matching_edges(graph, model.node, node);
            let edges = edges.ok_or_else(|| different_moves(graph, side, model.node, node))?;
            for (choice, edge) in edges.into_iter().enumerate().rev() {
                let mut minds = minds.clone();
                minds[side].memory =
                    remember(&mut tree.events, memory, Event::Moved { set, choice });
                minds[side].sequence = model.sequences.start + choice;
                pending.push((graph.targets[edge] as usize, odds, minds));
            }
        }
        Ok(Some(tree))
    }

    fn add_leaf(&mut self, odds: f64, minds: &[Mind], scores: &[f64]) {
        self.odds.push(odds);
        for ((seat, mind), score) in self.seats.iter_mut().zip(minds).zip(scores) {
            seat.leaves.push(mind.sequence as u32);
            seat.payoffs.push(odds * score);
        }
    }
}

/// The different views, and for each node that is not an end, the number of every side's.
fn views(rules: &mut Rules, graph: &Graph) -> Result<(Vec<State>, Vec<Vec<usize>>)> {
    let (mut views, mut numbers, mut seen) = (Vec::new(), FxHashMap::default(), Vec::new());
    for (state, kind) in graph.states.iter().zip(&graph.kinds) {
        let mut by_side = Vec::new();
        for side in graph.sides.iter().filter(|_| !matches!(kind, Kind::End(_))) {
            by_side.push(*numbers.entry(rules.view(state, side)?).or_insert_with_key(|view| {
                views.push(view.clone());
                views.len() - 1
            }));
        }
        seen.push(by_side);
    }
    Ok((views, seen))
}

/// The edges of a node in the order of the model's moves, if the two have the same moves.
fn matching_edges(graph: &Graph, model: usize, node: usize) -> Option<Vec<usize>> {
    let (wanted, edges) = (&graph.actions[graph.edges(model)], graph.edges(node));
    if *wanted == graph.actions[edges.clone()] {
        return Some(edges.collect());
    }
    let mut edges: FxHashMap<_, _> = edges.map(|edge| (&graph.actions[edge], edge)).collect();
    let matched: Option<Vec<_>> = wanted.iter().map(|action| edges.remove(action)).collect();
    matched.filter(|_| edges.is_empty())
}

fn different_moves(graph: &Graph, side: usize, one: usize, other: usize) -> Error {
    let moves = |node| &graph.actions[graph.edges(node)];
    let extra = |from, to| Some((moves(from).iter().find(|it| !moves(to).contains(it))?, from, to));
    let Some((action, with, without)) = extra(one, other).or_else(|| extra(other, one)) else {
        unreachable!("the two nodes have different moves")
    };
    let problem = format!(
        "does not let {} tell apart two states with different moves: {action} is legal in this \
         one, but not in {}",
        graph.sides[side], graph.states[without]
    );
    Error::fault("player_view/3", Some(&graph.states[with]), &problem)
}
