//! Finds out in a moment that a game cannot be counted, from a sample of random games.
//!
//! If one of them can return to a position, the games are endless. Otherwise the birthday paradox
//! tells the size: among N positions, random games that each see L of them, and T in all, meet one
//! another at least T²/2NL times on average, however unevenly they choose. So if no two have met
//! long after that says they should, there are more than N.

use super::{Counter, Fingerprint, endless, fingerprint, keyed};
use crate::error::Result;
use crate::game::{Game, Status};
use crate::players::Random;
use crate::rules::{Rules, State};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

/// How many meetings must be overdue. A game that fits is refused with odds of about e^-20.
const OVERDUE: f64 = 20.0;
/// Short games are cheap, but may meet because even a vast game has few openings.
const LENGTHS: [usize; 5] = [16, 32, 64, 128, 256];

impl Counter {
    /// Refuses a game that is endless or too large. One that passes may still be either.
    pub(super) fn survey(self, rules: &mut Rules, start: &State) -> Result<()> {
        let random = &mut Random::seed_from_u64(0);
        for plies in LENGTHS {
            let (mut met, mut largest) = (FxHashSet::default(), 0);
            while let seen = late_positions(rules, start, plies, random)?
                && !seen.is_empty()
                && seen.is_disjoint(&met)
            {
                largest = largest.max(seen.len());
                met.extend(seen);
                self.check_room(met.len())?;
                let pairs = met.len() as f64 * (met.len() - largest) as f64 / 2.0;
                if pairs > OVERDUE * self.most_positions as f64 * largest as f64 {
                    return Err(self.too_many());
                }
            }
        }
        Ok(())
    }
}

/// Plays at random, not ending the game while there is a choice, and gives the positions that were
/// one move away in the second half.
fn late_positions(
    rules: &mut Rules,
    start: &State,
    plies: usize,
    random: &mut Random,
) -> Result<FxHashSet<Fingerprint>> {
    let (mut path, mut offered) = (FxHashSet::default(), Vec::<Vec<Fingerprint>>::new());
    let mut options = vec![(fingerprint(rules, start)?, start.clone())];
    while offered.len() < plies
        && let Some((position, state)) = options.pop()
    {
        if let Status::Over(_) = rules.status(&state)? {
            continue;
        }
        path.insert(position);
        let next = rules.steps(&state)?.into_iter().map(|step| step.next).collect();
        options = keyed(rules, next)?;
        if options.iter().any(|(position, _)| path.contains(position)) {
            return Err(endless());
        }
        offered.push(options.iter().map(|&(position, _)| position).collect());
        options.shuffle(random);
    }
    Ok(offered.drain(offered.len() / 2..).flatten().collect())
}
