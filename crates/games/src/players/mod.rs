//! Ways to choose a move. None of them knows any game.

mod budget;
mod monte_carlo;
mod search;
mod table;
mod value;

pub use budget::Budget;

use crate::{Error, Game, Result, Rules, Step};
use budget::Effort;
use rand::RngExt;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rustc_hash::FxHashMap;
use std::fmt;
use value::Aim;

/// Gives the same numbers on every platform.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// How often each position has arisen so far, the present one included.
pub type History<State> = FxHashMap<State, u32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// The first legal move.
    First,
    Random,
    /// Searches for the quickest win, and trusts a result that it has proved over any estimate.
    AlphaBeta,
    /// Searches for the best score on average.
    Expectimax,
    /// Monte Carlo tree search, which plays random games and so needs no estimate.
    MonteCarlo,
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

impl Strategy {
    /// Each strategy, after the name that [`Player::named`] takes.
    pub const NAMES: [(&str, Strategy); 5] = [
        ("first", Strategy::First),
        ("random", Strategy::Random),
        ("alphabeta", Strategy::AlphaBeta),
        ("expectimax", Strategy::Expectimax),
        ("mcts", Strategy::MonteCarlo),
    ];

    /// Chooses a move. An empty budget means the strategy's own.
    pub fn advice<G: Game>(
        self,
        game: &mut G,
        turn: Turn<'_, G>,
        budget: Budget,
    ) -> Result<Advice<G>> {
        // Each is enough to solve tic-tac-toe. Games of chance have many moves, and want them fast.
        match self {
            Strategy::First => Ok(Advice::bare(game.steps(turn.state)?.swap_remove(0))),
            Strategy::Random => {
                let mut steps = game.steps(turn.state)?;
                Ok(Advice::bare(steps.swap_remove(turn.random.random_range(..steps.len()))))
            }
            Strategy::AlphaBeta => {
                search::advice(game, turn, Aim::Win, Effort::new(budget, 60_000))
            }
            Strategy::Expectimax => {
                search::advice(game, turn, Aim::Score, Effort::new(budget, 14_000))
            }
            Strategy::MonteCarlo => {
                // A depth only shortens its games, and would never make it stop.
                let endless = Budget { depth: None, ..budget };
                let effort = Effort::new(endless, 100_000);
                monte_carlo::advice(game, turn, budget.depth, effort)
            }
        }
    }
}

/// A side's turn to move.
pub struct Turn<'a, G: Game> {
    pub state: &'a G::State,
    pub side: &'a G::Side,
    pub history: &'a History<G::State>,
    pub random: &'a mut Random,
}

impl<G: Game> Advice<G> {
    pub(crate) fn bare(step: Step<G>) -> Advice<G> {
        Advice { step, forecast: None, sequel: Vec::new(), depth: 0, nodes: 0 }
    }
}

/// Who makes the moves of a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Human,
    Strategy(Strategy),
    /// The name of a predicate from a state to a move.
    Predicate(String),
}

impl Player {
    pub fn named(name: &str, rules: &mut Rules) -> Result<Player> {
        let name = name.trim();
        let predicate = name.strip_suffix("/2").unwrap_or(name);
        match Strategy::NAMES.iter().find(|&&(known, _)| known == name) {
            Some(&(_, strategy)) => Ok(Player::Strategy(strategy)),
            None if name == "human" => Ok(Player::Human),
            None if rules.defines(predicate, 2)? => Ok(Player::Predicate(predicate.to_owned())),
            None => Err(Error::Refused(format!(
                "there is no player `{name}`: name human, {}, or define {predicate}/2 from a state \
                 to a move",
                Strategy::NAMES.map(|(name, _)| name).join(", "),
            ))),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Human => formatter.write_str("human"),
            Player::Predicate(name) => formatter.write_str(name),
            Player::Strategy(strategy) => {
                let mut names = Strategy::NAMES.iter().filter(|(_, known)| known == strategy);
                names.try_for_each(|(name, _)| formatter.write_str(name))
            }
        }
    }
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
