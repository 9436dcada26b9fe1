//! Ways to choose a move. None of them knows any game.

mod budget;
mod decision;
mod information_sets;
mod monte_carlo;
mod player;
mod playout;
mod search;
mod table;
mod turn;
mod value;

pub use budget::Budget;
pub(crate) use budget::Effort;
pub use player::Player;
pub use turn::{Advice, Forecast, History, Random, Turn};
pub(crate) use turn::{Belief, Origin, roll, sees_all};

use crate::error::{Error, Result};
use crate::game::{Game, Step};
use information_sets::{Leaves, Verdict};
use playout::LONGEST_GAME;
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
    /// The same player, by the name of what it does where something is hidden.
    InformationSets,
}

impl Strategy {
    /// Each strategy, after the name that [`Player::named`] takes.
    pub const NAMES: [(&str, Strategy); 6] = [
        ("first", Strategy::First),
        ("random", Strategy::Random),
        ("alphabeta", Strategy::AlphaBeta),
        ("expectimax", Strategy::Expectimax),
        ("mcts", Strategy::MonteCarlo),
        ("ismcts", Strategy::InformationSets),
    ];

    pub(crate) fn takes_budget(self) -> bool {
        !matches!(self, Strategy::First | Strategy::Random)
    }

    /// Chooses a move. An empty budget means the strategy's own.
    pub fn advice<G: Game>(
        self,
        game: &mut G,
        turn: Turn<'_, G>,
        budget: Budget,
    ) -> Result<Advice<G>> {
        let Turn { state, side, history, random } = turn;
        if !sees_all(game, state, side)? {
            let reason = "part of the state is hidden from the side to move: use `Record::advice`";
            return Err(Error::Refused(reason.to_owned()));
        }
        let turn = Turn { state, side, history, random };
        let effort = &mut self.effort(budget);
        let advice = match self {
            Strategy::First | Strategy::Random => {
                return game
                    .one_step(state, |count| self.index(count, turn.random))
                    .map(Advice::bare);
            }
            Strategy::AlphaBeta => search::advice(game, turn, Aim::Win, effort)?,
            Strategy::Expectimax => search::advice(game, turn, Aim::Score, effort)?,
            Strategy::MonteCarlo | Strategy::InformationSets => {
                monte_carlo::advice(game, turn, effort)?
            }
        };
        if let Some(advice) = advice {
            return Ok(advice);
        }
        // Nothing is hidden yet, but soon will be.
        let steps = game.steps(state)?;
        let belief = Belief {
            side,
            view: state,
            moves: steps.iter().map(|step| step.action.clone()).collect(),
            worlds: vec![(state.clone(), 1.0)],
            origin: Some(Origin { state: state.clone(), plies_ago: 0, odds: 1.0 }),
        };
        Ok(self.choice(game, belief, random, effort)?.among(steps))
    }

    /// A move that is chosen without thought.
    pub(crate) fn pick<G: Game>(self, mut steps: Vec<Step<G>>, random: &mut Random) -> Advice<G> {
        Advice::bare(steps.swap_remove(self.index(steps.len(), random)))
    }

    fn index(self, moves: usize, random: &mut Random) -> usize {
        if self == Strategy::First { 0 } else { random.random_range(..moves) }
    }

    /// Chooses where there are secrets. Every strategy that thinks then searches information sets,
    /// since minimax would have each side play as if it knew what the others hold.
    pub(crate) fn choice<G: Game>(
        self,
        game: &mut G,
        belief: Belief<'_, G>,
        random: &mut Random,
        effort: &mut Effort,
    ) -> Result<Verdict> {
        let leaves = match self {
            Strategy::Expectimax if game.has_estimate() => Leaves::Estimated,
            // The estimates of alphabeta may have any scale, so they cannot be averaged with scores.
            Strategy::AlphaBeta | Strategy::Expectimax => Leaves::PlayedOut(LONGEST_GAME),
            _ => Leaves::PlayedOut(effort.depth.unwrap_or(LONGEST_GAME)),
        };
        // A depth alone would never make it stop.
        effort.bound(self.usual_nodes());
        effort.keep_half();
        information_sets::verdict(game, belief, random, leaves, effort)
    }

    pub(crate) fn effort(self, budget: Budget) -> Effort {
        let mut effort = Effort::new(budget, self.usual_nodes());
        // A depth only shortens random games.
        if matches!(self, Strategy::MonteCarlo | Strategy::InformationSets) {
            effort.bound(self.usual_nodes());
        }
        effort
    }

    /// Each is enough to solve tic-tac-toe. Games of chance have many moves, and want them fast.
    pub(crate) fn usual_nodes(self) -> u64 {
        match self {
            Strategy::AlphaBeta => 60_000,
            Strategy::Expectimax => 14_000,
            _ => 100_000,
        }
    }
}
