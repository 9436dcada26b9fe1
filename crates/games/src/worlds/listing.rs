//! Every world with its exact odds, found a ply at a time.

use super::{Heap, Inquiry, MOST_WORK, Worlds};
use crate::error::Result;

/// The worlds that the roots lead to, and the odds that random play leads to any of them. `None`
/// means that they grew past `most`.
pub fn all(inquiry: &mut Inquiry, roots: &Worlds, most: usize) -> Result<Option<(Worlds, f64)>> {
    let (mut worlds, mut odds, start) = (roots.clone(), 1.0, inquiry.work);
    for ply in 0..inquiry.memory.sights.len() {
        let mut next = Heap::default();
        for (state, weight) in &worlds {
            for outcome in inquiry.outcomes(state, ply, None)? {
                next.add(outcome.step.next, weight * outcome.odds);
            }
            // One move may deal many worlds at once. They are kept while play only thins them out.
            let (count, work) = (next.worlds.len(), inquiry.work - start);
            let is_growing = count > worlds.len() || work > inquiry.allowance;
            if count > most && worlds.len() > 1 && is_growing || work > MOST_WORK {
                return Ok(None);
            }
        }
        let share;
        (worlds, share) = next.scaled();
        odds *= share;
    }
    Ok(Some((worlds, odds)))
}
