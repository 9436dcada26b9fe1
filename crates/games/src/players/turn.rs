//! What every strategy is given, and what it answers.

use crate::caveat::Caveat;
use crate::error::{Error, Result};
use crate::game::{Game, Step};
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rustc_hash::FxHashMap;
use std::fmt;

/// Gives the same numbers on every platform.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// How often each position has arisen so far, the present one included.
pub type History<State> = FxHashMap<State, u32>;

/// A side's turn to move, in a state that it wholly sees.
pub struct Turn<'a, G: Game> {
    pub state: &'a G::State,
    pub side: &'a G::Side,
    pub history: &'a History<G::State>,
    pub random: &'a mut Random,
}

/// A side's turn to move, with only what it can tell of the state.
pub(crate) struct Belief<'a, G: Game> {
    pub side: &'a G::Side,
    pub view: &'a G::State,
    pub moves: Vec<G::Move>,
    /// The states that it may be, with odds that add up to 1. There is at least one.
    pub worlds: Vec<(G::State, f64)>,
    /// Known only if `worlds` are all that there are.
    pub origin: Option<Origin<G::State>>,
}

/// The last state that a side knew for sure.
pub(crate) struct Origin<State> {
    pub state: State,
    pub plies_ago: u32,
    /// The odds that random play from there looks to the side as this game has.
    pub odds: f64,
}

/// A move, and what its chooser knows about it.
pub struct Advice<G: Game> {
    pub step: Step<G>,
    pub forecast: Option<Forecast>,
    /// The play that is expected to follow `step`.
    pub sequel: Vec<Step<G>>,
    /// How many plies ahead it looked.
    pub depth: u32,
    /// How many states it made.
    pub nodes: u64,
    pub caveat: Option<Caveat>,
}

impl<G: Game> Advice<G> {
    pub(crate) fn bare(step: Step<G>) -> Advice<G> {
        Advice { step, forecast: None, sequel: Vec::new(), depth: 0, nodes: 0, caveat: None }
    }
}

/// How the game will go for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forecast {
    Win {
        plies: u32,
    },
    Loss {
        plies: u32,
    },
    Draw,
    /// The score that best play gives, on average if there is chance.
    Exact(f64),
    Guess(f64),
    /// The mean score of the random games that began with this move.
    Sample {
        mean: f64,
        games: u32,
    },
}

impl fmt::Display for Forecast {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = |value: f64| (value * 1000.0).round() / 1000.0 + 0.0;
        let unit = |plies| if plies == 1 { "ply" } else { "plies" };
        match *self {
            Forecast::Win { plies } => write!(formatter, "win in {plies} {}", unit(plies)),
            Forecast::Loss { plies } => write!(formatter, "loss in {plies} {}", unit(plies)),
            Forecast::Draw => formatter.write_str("draw"),
            Forecast::Exact(value) => write!(formatter, "{}", rounded(value)),
            Forecast::Guess(value) => write!(formatter, "about {}", rounded(value)),
            Forecast::Sample { mean, games } => {
                let plural = if games == 1 { "" } else { "s" };
                write!(formatter, "about {}, from {games} random game{plural}", rounded(mean))
            }
        }
    }
}

/// The index of the step that chance takes.
pub(crate) fn roll(weights: &[f64], random: &mut Random) -> Result<usize> {
    let odds = WeightedIndex::new(weights);
    let odds = odds.map_err(|error| Error::Refused(format!("chance cannot move: {error}")))?;
    Ok(odds.sample(random))
}

/// Whether nothing of a state is hidden from a side.
pub(crate) fn sees_all<G: Game>(game: &mut G, state: &G::State, side: &G::Side) -> Result<bool> {
    Ok(!game.has_views() || game.view(state, side)? == *state)
}
