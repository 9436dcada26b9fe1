//! The rules as every method of solving reads them, with draws and the game so far taken in.

use crate::count::{Fingerprint, digest};
use crate::error::{Error, Result};
use crate::game::{Game, Scores, Status, Step, distinct_steps};
use crate::players::History;
use crate::rules::{Rules, Side, State};
use rustc_hash::FxHashSet;

pub struct Referee<'a> {
    pub start: &'a State,
    /// At the start, which is no repetition of itself.
    pub first_status: Status<Side>,
    /// The positions that have arisen so often that once more is a draw.
    exhausted: FxHashSet<State>,
    /// Whether a draw may depend on the counters that `position_key/2` leaves out.
    pub needs_counters: bool,
    /// Whether a rule stops play that could go on.
    pub has_draw_rules: bool,
}

impl<'a> Referee<'a> {
    pub fn new(rules: &mut Rules, start: &'a State, history: &History<State>) -> Result<Self> {
        let mut history = history.clone();
        let times = *history.entry(rules.position(start)?).or_insert(1);
        let limit = rules.repetition_limit();
        let first_status = rules.status(start)?;
        let repetition = limit.filter(|&limit| times >= limit).map(|_| "repetition".to_owned());
        if !matches!(first_status, Status::Over(_))
            && let Some(rule) = repetition.or(rules.draw_rule(start)?)
        {
            return Err(Error::Refused(format!("the game is over: draw by {rule}")));
        }
        history.retain(|_, times| limit.is_some_and(|limit| *times + 1 >= limit));
        let has_draw_rule = rules.defines("draw_rule", 2)?;
        Ok(Referee {
            start,
            first_status,
            exhausted: history.into_keys().collect(),
            needs_counters: has_draw_rule && rules.defines("position_key", 2)?,
            has_draw_rules: has_draw_rule || limit.is_some(),
        })
    }

    /// A draw by rule is an ending with no scores.
    pub fn status(&self, rules: &mut Rules, state: &State) -> Result<Status<Side>> {
        let status = rules.status(state)?;
        let is_drawn = !matches!(status, Status::Over(_))
            && (self.repeats(rules, state)? || rules.draw_rule(state)?.is_some());
        Ok(if is_drawn { Status::Over(Scores(Vec::new())) } else { status })
    }

    pub fn repeats(&self, rules: &mut Rules, state: &State) -> Result<bool> {
        Ok(!self.exhausted.is_empty() && self.exhausted.contains(&rules.position(state)?))
    }

    /// The same for states that have the same future.
    pub fn key(&self, rules: &mut Rules, state: &State) -> Result<Fingerprint> {
        Ok(if self.needs_counters { digest(state) } else { digest(&rules.position(state)?) })
    }
}

/// Whether something is hidden from the side that is to move.
pub fn hides(rules: &mut Rules, state: &State, status: &Status<Side>) -> Result<bool> {
    let Status::Turn(side) = status else { return Ok(false) };
    Ok(rules.has_views() && rules.view(state, side)? != *state)
}

/// The moves that can be made, each after its probability if it is one of chance, or else 1.
pub fn options(
    rules: &mut Rules,
    state: &State,
    status: &Status<Side>,
) -> Result<Vec<(f64, Step<Rules>)>> {
    Ok(match status {
        Status::Over(_) => Vec::new(),
        Status::Turn(_) => distinct_steps(rules, state)?.into_iter().map(|it| (1.0, it)).collect(),
        Status::Chance => {
            let steps = rules.steps(state)?;
            let weights = rules.weights(state, &steps)?;
            let total: f64 = weights.iter().sum();
            let odds = weights.into_iter().map(|weight| weight / total);
            odds.zip(steps).filter(|&(odds, _)| odds > 0.0).collect()
        }
    })
}

/// The number of a side, which is given one when it is first met.
pub fn seat(sides: &mut Vec<Side>, side: &Side) -> usize {
    sides.iter().position(|known| known == side).unwrap_or_else(|| {
        sides.push(side.clone());
        sides.len() - 1
    })
}
