//! Random games, by which a Monte Carlo search judges the states at the edge of its tree.

use super::budget::{Effort, Unwind};
use super::turn::{Random, roll};
use crate::error::Result;
use crate::game::{Game, Scores, Status};
use rand::RngExt;

/// A random game that lasts longer is judged by its estimate.
pub const LONGEST_GAME: u32 = 1000;

/// Where a random game stopped.
pub enum End<G: Game> {
    Over(Scores<G::Side>),
    Unfinished(G::State),
}

impl<G: Game> End<G> {
    pub fn score(&self, game: &mut G, side: &G::Side) -> Result<f64> {
        match self {
            End::Over(scores) => Ok(scores.of(side)),
            End::Unfinished(state) => game.estimate(state, side),
        }
    }
}

pub fn play_out<G: Game>(
    game: &mut G,
    random: &mut Random,
    effort: &mut Effort,
    mut state: G::State,
    mut plies: u32,
) -> Result<End<G>, Unwind> {
    loop {
        let is_chance = match status(game, &state)? {
            Status::Over(scores) => return Ok(End::Over(scores)),
            _ if plies == 0 => return Ok(End::Unfinished(state)),
            Status::Chance => true,
            Status::Turn(_) => false,
        };
        let step = if is_chance {
            let mut steps = game.steps(&state)?;
            effort.spend(steps.len())?;
            steps.swap_remove(roll(&game.weights(&state, &steps)?, random)?)
        } else {
            let mut moves = 0;
            let step = game.one_step(&state, |count| {
                moves = count;
                random.random_range(..count)
            })?;
            effort.spend(moves)?;
            step
        };
        (state, plies) = (step.next, plies - 1);
    }
}

/// The status of a state, where a draw by rule is an end with no scores.
pub fn status<G: Game>(game: &mut G, state: &G::State) -> Result<Status<G::Side>> {
    Ok(match game.status(state)? {
        over @ Status::Over(_) => over,
        _ if game.draw_rule(state)?.is_some() => Status::Over(Scores(Vec::new())),
        status => status,
    })
}
