//! Ways to choose a move. None of them knows any game.

mod budget;
mod monte_carlo;
mod player;
mod search;
mod table;
mod turn;
mod value;

pub use budget::Budget;
pub use player::Player;
pub(crate) use turn::roll;
pub use turn::{Advice, Forecast, History, Random, Turn};

use crate::error::Result;
use crate::game::Game;
use budget::Effort;
use rand::RngExt;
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

    fn takes_budget(self) -> bool {
        !matches!(self, Strategy::First | Strategy::Random)
    }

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
