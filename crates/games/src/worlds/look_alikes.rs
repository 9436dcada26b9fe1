//! The states that look like a position whose history is not known.

use super::{Heap, Worlds};
use crate::error::{Error, Result};
use crate::game::{Game, Status};
use crate::players::Origin;
use crate::rules::{Rules, Side, State};
use rustc_hash::FxHashSet;

/// The search is refused once it has made this many states.
const MOST_STATES: usize = 100_000;

/// The states with this view that the fewest plies lead to from the start of the game.
pub fn find(rules: &mut Rules, side: &Side, view: &State) -> Result<(Worlds, Origin<State>)> {
    let start = rules.start()?;
    let mut met = FxHashSet::from_iter([start.clone()]);
    let mut layer = vec![(start.clone(), 1.0)];
    let (mut plies_ago, mut odds, mut made) = (0, 1.0, 0);
    while !layer.is_empty() {
        let (mut alike, mut unfinished) = (Heap::default(), Vec::new());
        for (state, weight) in layer {
            let status = rules.status(&state)?;
            if matches!(status, Status::Over(_)) {
                continue;
            }
            if rules.view(&state, side)? == *view {
                alike.add(state.clone(), weight);
            }
            unfinished.push((state, weight, status == Status::Chance));
        }
        if !alike.worlds.is_empty() {
            let (worlds, share) = alike.scaled();
            return Ok((worlds, Origin { state: start, plies_ago, odds: odds * share }));
        }
        let mut next = Heap::default();
        for (state, weight, is_chance) in unfinished {
            let steps = rules.steps(&state)?;
            made += steps.len();
            if made > MOST_STATES {
                return Err(refusal(
                    side,
                    &format!("is among the first {MOST_STATES} of the game"),
                ));
            }
            let weights =
                if is_chance { rules.weights(&state, &steps)? } else { vec![1.0; steps.len()] };
            let total: f64 = weights.iter().sum();
            for (step, own) in steps.into_iter().zip(weights) {
                if own > 0.0 && !met.contains(&step.next) {
                    next.add(step.next, weight * own / total);
                }
            }
        }
        let share;
        (layer, share) = next.scaled();
        met.extend(layer.iter().map(|(state, _)| state.clone()));
        (plies_ago, odds) = (plies_ago + 1, odds * share);
    }
    Err(refusal(side, "can arise from start/1"))
}

fn refusal(side: &Side, reason: &str) -> Error {
    Error::Refused(format!(
        "cannot tell what is hidden from {side}: no state that looks like the first position \
         {reason}. Begin at the start, with --seed and --moves"
    ))
}
