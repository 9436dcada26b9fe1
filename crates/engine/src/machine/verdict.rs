//! Settling the residue: deciding whether the constraints that a goal has left can all hold.
//!
//! `library/system/settling.pl` does the deciding. This says when, and with how much effort: in
//! full for an answer, and briefly where the program acts on a goal's success along the way.

use super::{Machine, State};
use crate::error::{Outcome, Result};
use crate::term::Cell;

/// Brief settling may take this many inferences in all, and a share of the program's own. So a
/// program that acts on each of its constraints does not become quadratic.
const FREE_INFERENCES: u64 = 1_000_000;
const PROGRAM_INFERENCES_FOR_ONE: u64 = 4;

/// What came of settling an answer's residue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Settled {
    Holds,
    Refuted,
    /// The error that says which constraints could not be settled.
    Unknown(Cell),
}

#[derive(Default)]
pub struct Verdicts {
    /// Whether a law is being tried, for which doubt is an error and effort has no budget.
    pub is_strict: bool,
    /// The inferences that brief settling has taken.
    spent: u64,
    /// Whether settling is running, whose own goals need no checks.
    is_busy: bool,
    has_warned: bool,
}

impl State for Verdicts {}

impl Machine {
    /// Settles all the residue since [`Machine::track_residue`]. Nothing is bound.
    #[inline]
    pub(crate) fn settle_residue(&mut self) -> Result<Settled> {
        self.settle_since(0)
    }

    #[inline]
    pub(crate) fn settle_since(&mut self, mark: usize) -> Result<Settled> {
        let variables = self.residue_since(mark);
        if variables.is_empty() {
            Ok(Settled::Holds)
        } else {
            self.settle_variables(&variables, "full")
        }
    }

    #[inline(never)]
    fn settle_variables(&mut self, variables: &[Cell], effort: &str) -> Result<Settled> {
        let (variables, error) = (self.heap.list(variables), self.heap.variable());
        let effort = self.term(effort, &[]);
        let goal = self.term("$settle_or_blame", &[variables, effort, error]);
        let was_busy = std::mem::replace(&mut self.states.get_mut::<Verdicts>().is_busy, true);
        let outcome = self.once(goal);
        self.states.get_mut::<Verdicts>().is_busy = was_busy;
        Ok(match outcome? {
            false => Settled::Refuted,
            true if error.is_var() => Settled::Holds,
            true => Settled::Unknown(error.deref()),
        })
    }

    /// Settles with little effort, or not at all if the budget for that is spent.
    pub(crate) fn settle_briefly(&mut self, variables: &[Cell]) -> Result<Option<Settled>> {
        let (start, verdicts) = (self.inferences(), self.states.get_mut::<Verdicts>());
        let earned = start.saturating_sub(verdicts.spent) / PROGRAM_INFERENCES_FOR_ONE;
        if verdicts.spent > FREE_INFERENCES + earned && !verdicts.is_strict {
            return Ok(None);
        }
        let settled = self.settle_variables(variables, "brief");
        self.states.get_mut::<Verdicts>().spent += self.inferences() - start;
        settled.map(Some)
    }

    /// Whether the program may act on the success of the goal that began at a mark. If it `drops`
    /// the goal's constraints, no later verdict will see them, so any doubt is told now.
    pub(crate) fn may_commit(&mut self, mark: usize, drops: bool) -> Outcome {
        let variables = self.residue_since(mark);
        if variables.is_empty() || self.states.get::<Verdicts>().is_busy {
            return Ok(true);
        } else if drops && self.states.get::<Verdicts>().is_strict {
            return self.settle_variables(&variables, "full").and_then(|it| self.for_certain(it));
        }
        match self.settle_briefly(&variables)? {
            Some(Settled::Refuted) => return Ok(false),
            Some(Settled::Unknown(_)) | None if drops => self.warn_of_trust()?,
            _ => {}
        }
        Ok(true)
    }

    /// Whether the constraints hold. It is an error if there is no telling.
    pub(crate) fn for_certain(&mut self, settled: Settled) -> Outcome {
        match settled {
            Settled::Unknown(error) => Err(self.ball(error)),
            settled => Ok(settled == Settled::Holds),
        }
    }

    fn warn_of_trust(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.states.get_mut::<Verdicts>().has_warned, true) {
            return Ok(());
        }
        let message = self.term("trusted_constraints", &[]);
        (self.hooks.warn)(self, message)
    }
}
