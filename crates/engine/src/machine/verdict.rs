//! Settling the residue: deciding whether the constraints that a goal has left can all hold.
//!
//! `library/system/settling.pl` does the deciding. This says when, and with how much effort: in
//! full for an answer, and in a quick *look* where the program acts on a goal's success on the way.

use super::{Machine, State};
use crate::error::{Outcome, Result};
use crate::term::Cell;

/// Looks that refute nothing may take this many inferences in all, and a share of the program's own.
/// So a program that acts on each of its constraints does not become quadratic.
const FREE_INFERENCES: u64 = 1_000_000;
const PROGRAM_INFERENCES_FOR_ONE: u64 = 4;
/// What each look is charged for its work in Rust, which makes no inferences.
const COST_OF_LOOK: u64 = 10_000;

/// What came of settling an answer's residue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Settled {
    Holds,
    Refuted,
    /// The error that says which constraints could not be settled, or that the answer is undefined.
    Unknown(Cell),
}

#[derive(Default)]
pub struct Verdicts {
    /// Whether a law is being tried, for which doubt about lost constraints is an error.
    pub is_strict: bool,
    /// What looks have been charged since one last refuted something.
    pub spent: u64,
    /// Whether settling is running, whose own goals need no checks.
    is_busy: bool,
    has_warned: bool,
    /// Whether a cut or a condition has committed to constraints that were left in doubt.
    has_kept_doubt: bool,
}

impl State for Verdicts {}

impl Machine {
    /// Settles all the residue since [`Machine::track_residue`]. Nothing is bound.
    #[inline]
    pub(crate) fn settle_residue(&mut self) -> Result<Settled> {
        match self.settle_since(0)? {
            Settled::Holds if !self.delays().is_nil() => {
                let parts = [self.term("undefined_answer", &[]), self.heap.variable()];
                Ok(Settled::Unknown(self.term("error", &parts)))
            }
            settled => Ok(settled),
        }
    }

    #[inline]
    pub(crate) fn settle_since(&mut self, mark: usize) -> Result<Settled> {
        let variables = self.residue_since(mark);
        if variables.is_empty() {
            return Ok(Settled::Holds);
        }
        let settled = self.settle_variables(&variables, "full")?;
        let verdicts = self.states.get::<Verdicts>();
        // Such a commit may have cut away the answers that would have held.
        if settled == Settled::Refuted && verdicts.has_kept_doubt && !verdicts.has_warned {
            self.warn_of_trust()?;
        }
        Ok(settled)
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

    /// Whether a look is within the budget.
    fn can_afford_look(&self) -> bool {
        let spent = self.states.get::<Verdicts>().spent;
        spent
            <= FREE_INFERENCES
                + self.inferences().saturating_sub(spent) / PROGRAM_INFERENCES_FOR_ONE
    }

    /// Settles with little effort, which does not count against the program's own limit.
    fn look_at(&mut self, variables: &[Cell], effort: &str) -> Result<Settled> {
        let (start, limit) = (self.inferences(), self.limit_inferences(None));
        let settled = self.settle_variables(variables, effort);
        let taken = self.inferences() - start;
        self.limit_inferences(limit.map(|last| last.saturating_add(taken)));
        let spent = &mut self.states.get_mut::<Verdicts>().spent;
        // A refutation shows that this program's meaning rests on the looks.
        *spent =
            if matches!(settled, Ok(Settled::Refuted)) { 0 } else { *spent + taken + COST_OF_LOOK };
        settled
    }

    /// Whether what has been noted since this was last called survives a look.
    pub(crate) fn is_still_possible(&mut self) -> Outcome {
        let fresh = self.fresh_residue();
        Ok(fresh.is_empty()
            || !self.can_afford_look()
            || self.look_at(&fresh, "passing")? != Settled::Refuted)
    }

    /// Whether the program may act on the success of the goal that began at a mark. If it `drops`
    /// the goal's constraints, no later verdict will see them, so any doubt is told now.
    pub(crate) fn may_commit(&mut self, mark: usize, drops: bool) -> Outcome {
        let &Verdicts { is_strict, is_busy, has_warned, .. } = self.states.get();
        let (can_look, would_warn) = (self.can_afford_look(), drops && !has_warned);
        if drops && is_strict && !is_busy {
            return self.settle_since(mark).and_then(|settled| self.for_certain(settled));
        } else if is_busy || !can_look && !would_warn {
            self.states.get_mut::<Verdicts>().has_kept_doubt |= !is_busy && !drops;
            return Ok(true);
        }
        self.states.get_mut::<Verdicts>().spent += self.residue.count_since(mark) as u64;
        let variables = self.residue_since(mark);
        // Without the solver's variables there is nothing that a search could exhaust.
        if variables.iter().all(|variable| variable.solver_variable().is_none()) {
            return Ok(true);
        }
        let effort = if drops { "brief" } else { "passing" };
        match can_look.then(|| self.look_at(&variables, effort)).transpose()? {
            Some(Settled::Refuted) => return Ok(false),
            Some(Settled::Unknown(_)) | None if would_warn => self.warn_of_trust()?,
            Some(Settled::Unknown(_)) if !drops => {
                self.states.get_mut::<Verdicts>().has_kept_doubt = true
            }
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
        self.states.get_mut::<Verdicts>().has_warned = true;
        let message = self.term("trusted_constraints", &[]);
        (self.hooks.warn)(self, message)
    }
}
