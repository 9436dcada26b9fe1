//! Finds out in a moment that a game cannot be counted, from a sample of random games.
//!
//! If one of them can return to a position, the games are endless. Otherwise the birthday paradox
//! tells the size: among N positions, random games that each see L of them, and T in all, meet one
//! another at least T²/2NL times on average, however unevenly they choose. So if no two have met
//! long after that says they should, there are more than N.

use super::{Counter, Fingerprint, endless, fingerprint, keyed, successors};
use crate::error::Result;
use crate::players::Random;
use crate::rules::{Rules, State};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

/// How many meetings must be overdue. A game that fits is refused with odds of about e^-20.
const OVERDUE: f64 = 20.0;
/// Short games are cheap, but may meet because even a vast game has few openings.
const LENGTHS: [usize; 5] = [16, 32, 64, 128, 256];

type Positions = FxHashSet<Fingerprint>;
/// A state, after its position.
type Keyed = (Fingerprint, State);

impl Counter {
    /// Refuses a game that is endless or too large. One that passes may still be either.
    pub(super) fn survey(self, rules: &mut Rules, start: &State) -> Result<()> {
        let start = (fingerprint(rules, start)?, start.clone());
        let options = |state: &State, path: &Positions| {
            let options = successors(rules, state).and_then(|next| keyed(rules, next))?;
            let returns = options.iter().any(|(position, _)| path.contains(position));
            if returns { Err(endless()) } else { Ok(options) }
        };
        if is_vast(&start, self.most_positions, options)? { Err(self.too_many()) } else { Ok(()) }
    }
}

/// Whether random games show that there are more than `most` positions. `options` is given a state
/// and the positions as far as it, and says where the moves lead: nowhere, at the end of the game.
pub(crate) fn is_vast(
    start: &Keyed,
    most: usize,
    mut options: impl FnMut(&State, &Positions) -> Result<Vec<Keyed>>,
) -> Result<bool> {
    let random = &mut Random::seed_from_u64(0);
    for plies in LENGTHS {
        let (mut met, mut largest) = (FxHashSet::default(), 0);
        while let seen = late_positions(start, plies, &mut options, random)?
            && !seen.is_empty()
            && seen.is_disjoint(&met)
        {
            largest = largest.max(seen.len());
            met.extend(seen);
            let pairs = met.len() as f64 * (met.len() - largest) as f64 / 2.0;
            if met.len() > most || pairs > OVERDUE * most as f64 * largest as f64 {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Plays at random, not ending the game while there is a choice, and gives the positions that were
/// one move away in the second half.
fn late_positions(
    start: &Keyed,
    plies: usize,
    options_of: &mut impl FnMut(&State, &Positions) -> Result<Vec<Keyed>>,
    random: &mut Random,
) -> Result<Positions> {
    let (mut path, mut offered) = (Positions::default(), Vec::<Vec<Fingerprint>>::new());
    let mut options = vec![start.clone()];
    while offered.len() < plies
        && let Some((position, state)) = options.pop()
    {
        path.insert(position);
        let next = options_of(&state, &path)?;
        if next.is_empty() {
            path.remove(&position);
            continue;
        }
        options = next;
        offered.push(options.iter().map(|&(position, _)| position).collect());
        options.shuffle(random);
    }
    Ok(offered.drain(offered.len() / 2..).flatten().collect())
}
