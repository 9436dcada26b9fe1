//! Finds out in a moment, from random games, that a game is too large to map.

use super::referee::{Referee, hides, options};
use crate::count;
use crate::error::Result;
use crate::players::Random;
use crate::rules::Rules;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rustc_hash::FxHashSet;

/// One game overstates a tree by this factor at most one time in that many (Markov's inequality),
/// so a tree that fits is refused by all the probes with odds of 4^-16.
const OVERSTATEMENT: f64 = 4.0;
const PROBES: usize = 16;
const LONGEST_PROBE: usize = 1000;

pub fn is_vast(rules: &mut Rules, referee: &Referee, most: usize) -> Result<bool> {
    Ok(rules.has_views() && has_vast_hidden_tree(rules, referee, most)?
        || has_vast_graph(rules, referee, most)?)
}

fn has_vast_graph(rules: &mut Rules, referee: &Referee, most: usize) -> Result<bool> {
    let start = (referee.key(rules, referee.start)?, referee.start.clone());
    count::is_vast(&start, most, |state, path| {
        let is_first = path.len() == 1 && state == referee.start;
        let status =
            if is_first { referee.first_status.clone() } else { referee.status(rules, state)? };
        let next = options(rules, state, &status)?.into_iter().map(|(_, step)| step.next);
        next.map(|state| Ok((referee.key(rules, &state)?, state))).collect()
    })
}

/// A hidden game needs its whole tree, which may be vast though its positions are few. By Knuth's
/// estimate, the product of the numbers of moves along a random game is the tree's width on average.
fn has_vast_hidden_tree(rules: &mut Rules, referee: &Referee, most: usize) -> Result<bool> {
    let (random, mut is_hidden) = (&mut Random::seed_from_u64(0), false);
    for _ in 0..PROBES {
        let (mut state, mut status) = (referee.start.clone(), referee.first_status.clone());
        let (mut width, mut path) = (1.0, FxHashSet::default());
        while width <= OVERSTATEMENT * most as f64 {
            is_hidden |= hides(rules, &state, &status)?;
            let steps = options(rules, &state, &status)?;
            width *= steps.len() as f64;
            let Some((_, step)) = steps.into_iter().choose(random) else { return Ok(false) };
            // A position that comes again is refused later, with its own reason.
            if path.len() == LONGEST_PROBE || !path.insert(state) {
                return Ok(false);
            }
            (status, state) = (referee.status(rules, &step.next)?, step.next);
        }
    }
    Ok(is_hidden)
}
