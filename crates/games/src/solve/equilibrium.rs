//! Runs CFR+ on a hidden game until it is good enough, or until there is no more hope of that.

use super::answer::{Equilibrium, Progress};
use super::graph::Graph;
use super::names;
use super::regret::Learner;
use super::tree::Tree;
use crate::error::Result;
use crate::rules::Rules;
use knave_host::Instant;
use std::time::Duration;

/// With no target, it aims for the first of these, and once that proves dear settles for the second.
const FINE: f64 = 0.0001;
const COARSE: f64 = 0.001;
/// Work is leaves times sides times iterations. This much takes a second or two.
const SOME_WORK: f64 = 2e8;
/// With no limit given it stops at these, since rounding or the game may keep a target out of reach.
const MOST_WORK: f64 = 1e11;
const MOST_ITERATIONS: u64 = 2_000_000;
/// To measure exploitability costs as much as an iteration.
const ITERATIONS_A_CHECK: u64 = 10;

/// When CFR+ stops: at the first of these that it reaches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finish {
    /// An exploitability to get under.
    pub target: Option<f64>,
    pub iterations: Option<u64>,
    pub time: Option<Duration>,
}

pub fn find(
    rules: &mut Rules,
    graph: &Graph,
    tree: &Tree,
    finish: Finish,
    progress: &dyn Fn(Progress),
) -> Result<Equilibrium> {
    // A fault in the notation should not wait for the long part.
    let named = tree.seats.iter().map(|seat| names::decisions(rules, graph, tree, seat));
    let mut strategies = named.collect::<Result<Vec<_>>>()?;

    let is_pure_conflict = graph.is_pure_conflict();
    let most_work = if is_pure_conflict { MOST_WORK } else { SOME_WORK };
    let deadline = finish.time.and_then(|time| Instant::now().checked_add(time));
    let mut learner = Learner::new(tree);
    let appraisal = loop {
        learner.iterate();
        let iterations = learner.iterations;
        let work = iterations as f64 * (tree.odds.len() * tree.seats.len()) as f64;
        let is_spent = match (finish.iterations, finish.time) {
            (None, None) => work > most_work || iterations >= MOST_ITERATIONS,
            (most, _) => {
                most.is_some_and(|most| iterations >= most)
                    || deadline.is_some_and(|it| Instant::now() >= it)
            }
        };
        if is_spent || iterations.is_multiple_of(ITERATIONS_A_CHECK) {
            let appraisal = learner.appraise();
            let exploitability = appraisal.exploitability;
            let target = finish.target.unwrap_or(if work < SOME_WORK { FINE } else { COARSE });
            if is_spent || exploitability < target {
                break appraisal;
            }
            progress(Progress::Iterations { iterations, exploitability });
        }
    };

    for (side, decisions) in strategies.iter_mut().enumerate() {
        let sets = tree.seats[side].sets.iter().zip(appraisal.reaches(tree, side));
        for (decision, (set, reach)) in decisions.iter_mut().zip(sets) {
            decision.reach = reach;
            let policy = &appraisal.policies[side][set.sequences.clone()];
            decision.moves.iter_mut().zip(policy).for_each(|(it, &probability)| it.1 = probability);
        }
    }
    Ok(Equilibrium {
        sides: graph.sides.clone(),
        values: appraisal.values,
        exploitability: appraisal.exploitability,
        target: finish.target.unwrap_or(COARSE),
        iterations: learner.iterations,
        is_pure_conflict,
        positions: tree.nodes,
        strategies,
    })
}
