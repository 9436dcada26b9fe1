//! Every world with its exact odds, found a ply at a time.

use super::{Heap, Inquiry, MOST_WORK, Worlds};
use crate::error::Result;
use crate::rules::State;

/// With no more worlds than this, the next ply is always tried. Equal states merge, so the list may
/// stay short however many moves are unseen.
pub const FEW_WORLDS: usize = 200;
/// A ply may cost this much work for each world that is allowed.
const WORK_A_WORLD: u64 = 5;

/// The worlds that the roots lead to, and the odds that random play leads to any of them. `None`
/// means that they look set to be more than `most` or to cost too much, or that it is late.
pub fn all(
    inquiry: &mut Inquiry,
    roots: &Worlds,
    most: usize,
    is_late: impl Fn() -> bool,
) -> Result<Option<(Worlds, f64)>> {
    let (mut worlds, mut odds, end) = (roots.clone(), 1.0, inquiry.work + MOST_WORK);
    let mut is_probed = false;
    for ply in 0..inquiry.memory.sights.len() {
        let (mut next, start) = (Heap::default(), inquiry.work);
        for (done, (state, weight)) in (1..).zip(&worlds) {
            for outcome in inquiry.outcomes(state, ply, None)? {
                next.add(outcome.step.next, weight * outcome.odds);
            }
            if inquiry.work > end {
                return Ok(None);
            }
            // What one move has dealt is paid for, however many worlds that is.
            if worlds.len() == 1 || worlds.len().max(next.worlds.len()) <= FEW_WORLDS {
                continue;
            }
            let cost = (inquiry.work - start) * worlds.len() as u64 / done;
            let is_growing = next.worlds.len() > worlds.len();
            let mut expected = if is_growing { next.worlds.len() } else { 0 };
            if is_growing && !is_probed {
                is_probed = true;
                expected = growth(inquiry, state, ply)?.saturating_mul(worlds.len());
            }
            if expected > most || cost > WORK_A_WORLD * most as u64 || is_late() {
                return Ok(None);
            }
        }
        let share;
        (worlds, share) = next.scaled();
        odds *= share;
    }
    Ok(Some((worlds, odds)))
}

/// Guesses how many worlds one state will become, by following one line of play from it.
fn growth(inquiry: &mut Inquiry, state: &State, first_ply: usize) -> Result<usize> {
    let (mut state, mut growth) = (state.clone(), 1_usize);
    for ply in first_ply..inquiry.memory.sights.len() {
        let mut outcomes = inquiry.outcomes(&state, ply, None)?;
        let Some(last) = outcomes.pop() else { break };
        (state, growth) = (last.step.next, growth.saturating_mul(outcomes.len() + 1));
    }
    Ok(growth)
}
