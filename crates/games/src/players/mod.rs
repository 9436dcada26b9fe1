//! Ways to choose a move. None of them knows any game.

mod budget;
mod monte_carlo;
mod search;
mod table;
mod turn;
mod value;

pub use budget::Budget;
pub(crate) use turn::roll;
pub use turn::{Advice, Forecast, History, Random, Turn};

use crate::error::{Error, Result};
use crate::game::Game;
use crate::rules::Rules;
use budget::Effort;
use rand::RngExt;
use std::fmt;
use value::Aim;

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
