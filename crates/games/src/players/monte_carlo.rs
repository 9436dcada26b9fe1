//! Monte Carlo tree search, with upper confidence bounds (UCT).
//!
//! Each round walks down the tree, adds to it, plays on at random, and credits every move on the
//! way with the score of the side that made it. Scores are scaled by the range seen so far, so
//! any number of sides and any size of score will do.

use super::budget::{Effort, Unwind};
use super::playout::{LONGEST_GAME, play_out, status};
use super::turn::{Advice, Forecast, Random, Turn, roll, sees_all};
use crate::error::Result;
use crate::game::{Game, Status, Step};
use rand::seq::SliceRandom;
use std::ops::Range;

/// The weight of curiosity about a move, against its mean score on a scale from 0 to 1.
const EXPLORATION: f64 = 0.8;
/// The tree stops growing at this size.
const CAPACITY: usize = 1 << 20;

struct Tree<'a, G: Game> {
    game: &'a mut G,
    random: &'a mut Random,
    effort: &'a mut Effort,
    horizon: u32,
    /// The moves from one state lie together.
    edges: Vec<Edge<G>>,
    lowest: f64,
    highest: f64,
    /// Whether the tree has come to a state that its mover cannot wholly see.
    has_met_secret: bool,
}

struct Edge<G: Game> {
    step: Step<G>,
    visits: u32,
    /// The scores of the side that makes this move, over all visits.
    total: f64,
    fork: Option<Fork<G::Side>>,
}

/// A state whose moves are in the tree.
#[derive(Clone)]
struct Fork<Side> {
    mover: Chooser<Side>,
    edges: Range<usize>,
}

#[derive(Clone)]
enum Chooser<Side> {
    Side(Side),
    Chance(Vec<f64>),
}

/// `None` means that secrets lie too close ahead for this kind of tree.
pub fn advice<G: Game>(
    game: &mut G,
    turn: Turn<'_, G>,
    effort: &mut Effort,
) -> Result<Option<Advice<G>>> {
    let steps = game.steps(turn.state)?;
    let mut tree = Tree {
        game,
        random: turn.random,
        horizon: effort.depth.unwrap_or(LONGEST_GAME),
        effort,
        edges: Vec::new(),
        lowest: f64::INFINITY,
        highest: f64::NEG_INFINITY,
        has_met_secret: false,
    };
    let root = tree.add(Chooser::Side(turn.side.clone()), steps);
    loop {
        match tree.round(&root) {
            Ok(()) if tree.has_met_secret && !tree.effort.is_down_to(0.5) => return Ok(None),
            Ok(()) => {}
            Err(Unwind::Spent) => return Ok(Some(tree.advice(&root))),
            Err(Unwind::Failed(error)) => return Err(error),
        }
    }
}

impl<G: Game> Tree<'_, G> {
    fn round(&mut self, root: &Fork<G::Side>) -> Result<(), Unwind> {
        let mut fork = root.clone();
        let mut path = Vec::new();
        let leaf = loop {
            self.effort.spend(1)?;
            let index = self.select(&fork)?;
            path.push((index, fork.mover));
            if path.len() >= self.horizon as usize {
                break index;
            }
            match self.fork_after(index)? {
                Some(next) => fork = next,
                None => break index,
            }
        };
        let state = self.edges[leaf].step.next.clone();
        let plies = self.horizon.saturating_sub(path.len() as u32);
        let end = play_out(self.game, self.random, self.effort, state, plies)?;
        for (index, mover) in path {
            self.edges[index].visits += 1;
            let Chooser::Side(side) = mover else { continue };
            let score = end.score(self.game, &side)?;
            self.edges[index].total += score;
            (self.lowest, self.highest) = (self.lowest.min(score), self.highest.max(score));
        }
        Ok(())
    }

    fn select(&mut self, fork: &Fork<G::Side>) -> Result<usize> {
        if let Chooser::Chance(weights) = &fork.mover {
            return Ok(fork.edges.start + roll(weights, self.random)?);
        }
        let edges = &self.edges[fork.edges.clone()];
        if let Some(untried) = edges.iter().position(|edge| edge.visits == 0) {
            return Ok(fork.edges.start + untried);
        }
        let logarithm = edges.iter().map(|edge| f64::from(edge.visits)).sum::<f64>().ln();
        let range = if self.highest > self.lowest { self.highest - self.lowest } else { 1.0 };
        Ok(self.greatest(fork, |edge| {
            let visits = f64::from(edge.visits);
            edge.total / visits / range + EXPLORATION * (logarithm / visits).sqrt()
        }))
    }

    fn greatest(&self, fork: &Fork<G::Side>, measure: impl Fn(&Edge<G>) -> f64) -> usize {
        let measured = fork.edges.clone().map(|index| (index, measure(&self.edges[index])));
        let greatest = measured.max_by(|(_, left), (_, right)| left.total_cmp(right));
        greatest.map_or(fork.edges.start, |(index, _)| index)
    }

    /// The moves after an edge. They join the tree on its second visit.
    fn fork_after(&mut self, index: usize) -> Result<Option<Fork<G::Side>>, Unwind> {
        let edge = &self.edges[index];
        if edge.fork.is_none() && edge.visits > 0 && self.edges.len() < CAPACITY {
            let state = edge.step.next.clone();
            let side = match status(self.game, &state)? {
                Status::Over(_) => return Ok(None),
                Status::Turn(side) if !sees_all(self.game, &state, &side)? => {
                    self.has_met_secret = true;
                    return Ok(None);
                }
                Status::Turn(side) => Some(side),
                Status::Chance => None,
            };
            let steps = self.game.steps(&state)?;
            self.effort.spend(steps.len())?;
            let mover = match side {
                Some(side) => Chooser::Side(side),
                None => Chooser::Chance(self.game.weights(&state, &steps)?),
            };
            self.edges[index].fork = Some(self.add(mover, steps));
        }
        Ok(self.edges[index].fork.clone())
    }

    fn add(&mut self, mover: Chooser<G::Side>, mut steps: Vec<Step<G>>) -> Fork<G::Side> {
        if let Chooser::Side(_) = mover {
            steps.shuffle(self.random);
        }
        let start = self.edges.len();
        let edge = |step| Edge { step, visits: 0, total: 0.0, fork: None };
        self.edges.extend(steps.into_iter().map(edge));
        Fork { mover, edges: start..self.edges.len() }
    }

    /// The most visited move is the one whose good score is least likely to be luck.
    fn advice(&self, root: &Fork<G::Side>) -> Advice<G> {
        let favourite = |fork| &self.edges[self.greatest(fork, |edge| edge.visits.into())];
        let first = favourite(root);
        let line = std::iter::successors(Some(first), |edge| {
            let fork = edge.fork.as_ref().filter(|fork| matches!(fork.mover, Chooser::Side(_)))?;
            Some(favourite(fork)).filter(|edge| edge.visits > 1)
        });
        let sequel: Vec<_> = line.skip(1).map(|edge| edge.step.clone()).collect();
        let mean = (first.visits > 0).then(|| first.total / f64::from(first.visits));
        Advice {
            step: first.step.clone(),
            forecast: mean.map(|mean| Forecast::Sample { mean, games: first.visits }),
            depth: sequel.len() as u32 + 1,
            sequel,
            nodes: self.effort.nodes,
            caveat: None,
        }
    }
}
