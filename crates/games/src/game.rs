//! All that the players know of a game.

use crate::error::{Error, Result};
use std::hash::Hash;

/// A game for any number of sides, who need not take turns in order.
///
/// The methods with defaults are advice, or rules that most games lack.
pub trait Game: Sized {
    type State: Clone + Eq + Hash;
    type Move: Clone + Eq + Hash;
    type Side: Clone + PartialEq;

    fn status(&mut self, state: &Self::State) -> Result<Status<Self::Side>>;

    /// The legal moves of a state that is not over. There is at least one.
    fn steps(&mut self, state: &Self::State) -> Result<Vec<Step<Self>>>;

    /// The step whose index `choose` gives, from their number. The others need not be made.
    fn one_step(
        &mut self,
        state: &Self::State,
        choose: impl FnOnce(usize) -> usize,
    ) -> Result<Step<Self>> {
        let mut steps = self.steps(state)?;
        Ok(steps.swap_remove(choose(steps.len())))
    }

    /// How likely chance is to make each of its steps. None is negative, and some are positive.
    fn weights(&mut self, _state: &Self::State, steps: &[Step<Self>]) -> Result<Vec<f64>> {
        Ok(vec![1.0; steps.len()])
    }

    /// Whether [`Game::estimate`] says anything.
    fn has_estimate(&self) -> bool {
        false
    }

    /// The score that a side can expect from a state that is not over.
    fn estimate(&mut self, _state: &Self::State, _side: &Self::Side) -> Result<f64> {
        Ok(0.0)
    }

    /// The moves that make an estimate unsafe, such as captures. Search follows them further.
    fn forcing_steps(&mut self, _state: &Self::State) -> Result<Vec<Step<Self>>> {
        Ok(Vec::new())
    }

    /// The state without its counters. States with equal positions have the same moves and status.
    fn position(&mut self, state: &Self::State) -> Result<Self::State> {
        Ok(state.clone())
    }

    /// Whether [`Game::view`] may ever differ from the state.
    fn has_views(&self) -> bool {
        false
    }

    /// What a side sees of a state. States that look alike to the mover have the same moves.
    fn view(&mut self, state: &Self::State, _side: &Self::Side) -> Result<Self::State> {
        Ok(state.clone())
    }

    /// The error for states that look like this to the mover, but have other turns or moves.
    fn misleading_view(&self, _view: &Self::State) -> Error {
        Error::Refused("states that look alike have different turns or moves".to_owned())
    }

    /// The game is drawn when a position arises this many times.
    fn repetition_limit(&self) -> Option<u32> {
        None
    }

    /// The name of a rule that draws the game although play could go on.
    fn draw_rule(&mut self, _state: &Self::State) -> Result<Option<String>> {
        Ok(None)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status<Side> {
    Turn(Side),
    Chance,
    Over(Scores<Side>),
}

/// A move, and the state that it leads to.
pub struct Step<G: Game> {
    pub action: G::Move,
    pub next: G::State,
}

// A derive would ask the game itself to be `Clone`.
impl<G: Game> Clone for Step<G> {
    fn clone(&self) -> Self {
        Step { action: self.action.clone(), next: self.next.clone() }
    }
}

/// The legal moves of a side, each once.
pub(crate) fn distinct_steps<G: Game>(game: &mut G, state: &G::State) -> Result<Vec<Step<G>>> {
    let (mut steps, mut met) = (game.steps(state)?, rustc_hash::FxHashSet::default());
    steps.retain(|step| met.insert(step.action.clone()));
    Ok(steps)
}

/// What each side has at the end. More is better, and a side that is not listed has nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores<Side>(pub Vec<(Side, f64)>);

impl<Side: PartialEq> Scores<Side> {
    pub fn of(&self, side: &Side) -> f64 {
        self.0.iter().find(|(owner, _)| owner == side).map_or(0.0, |&(_, score)| score)
    }

    /// How far a side is ahead of its best rival, if it has any.
    pub fn lead(&self, side: &Side) -> Option<f64> {
        let rivals = self.0.iter().filter(|(owner, _)| owner != side);
        rivals.map(|&(_, score)| score).reduce(f64::max).map(|best| self.of(side) - best)
    }
}
