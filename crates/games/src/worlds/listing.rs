//! Every world with its exact odds, found a ply at a time.

use super::{Heap, Inquiry, MOST_WORK, Worlds};
use crate::error::Result;
use crate::rules::State;

/// With no more worlds than this, the next ply is always tried. Equal states merge, so the list may
/// stay short however many moves are unseen.
const FEW_WORLDS: usize = 200;

/// The worlds that the roots lead to, and the odds that random play leads to any of them. `None`
/// means that they are, or look set to be, more than `most`.
pub fn all(inquiry: &mut Inquiry, roots: &Worlds, most: usize) -> Result<Option<(Worlds, f64)>> {
    let (mut worlds, mut odds, start) = (roots.clone(), 1.0, inquiry.work);
    let mut is_probed = false;
    for ply in 0..inquiry.memory.sights.len() {
        let mut next = Heap::default();
        for (state, weight) in &worlds {
            for outcome in inquiry.outcomes(state, ply, None)? {
                next.add(outcome.step.next, weight * outcome.odds);
            }
            // One move may deal any number of worlds at once. They are kept if they grow no more.
            let is_growing = worlds.len() > 1 && next.worlds.len() > worlds.len().max(FEW_WORLDS);
            if is_growing && !is_probed {
                is_probed = true;
                if growth(inquiry, state, ply)?.saturating_mul(worlds.len()) > most {
                    return Ok(None);
                }
            }
            if is_growing && next.worlds.len() > most || inquiry.work - start > MOST_WORK {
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
