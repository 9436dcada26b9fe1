//! Warnings about the moves that players have chosen.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// Why a move is little better than a random one. Whoever asked for it should be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// A search stopped short of the end, and had no estimate to go on.
    NoEstimate,
    /// No state was found that fits all that the side has seen.
    NoWorld,
}

impl fmt::Display for Caveat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Caveat::NoEstimate => {
                "a search did not reach the end of the game and has no estimate/3 to go on, so its \
                 move was a blind one: use the player mcts, or define estimate/3"
            }
            Caveat::NoWorld => {
                "a player found no course of the game that fits all it has seen, so it chose at \
                 random among its legal moves"
            }
        })
    }
}

/// The caveats that have arisen, each with whether it has been told. Clones share them.
#[derive(Clone, Default)]
pub struct Caveats(Arc<Mutex<Vec<(Caveat, bool)>>>);

impl Caveats {
    pub(crate) fn note(&self, caveat: Caveat) {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.iter().all(|&(old, _)| old != caveat) {
            known.push((caveat, false));
        }
    }

    /// Those that this has not given before.
    pub fn news(&self) -> Vec<Caveat> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let news = known.iter().filter(|(_, is_told)| !is_told).map(|&(it, _)| it).collect();
        known.iter_mut().for_each(|(_, is_told)| *is_told = true);
        news
    }
}
