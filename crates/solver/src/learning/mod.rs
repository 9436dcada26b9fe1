//! Clause learning: the problem as clauses, for the SAT solver `batsat`.
//!
//! The clauses may say less than the constraints, and never more: a constraint with no compact
//! encoding is left out. So "no solution" is final, while a solution is a proposal that the
//! propagators have still to accept.
//!
//! `scope` picks the constraints, `encode` and `sums` translate them, and `formula` holds the
//! clauses and the literals of each variable. A branch of the search is passed as assumptions.

mod encode;
mod formula;
mod scope;
mod sums;

use crate::store::Store;
use crate::{Interrupt, Solver, Stop, Var};
use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, Theory, TheoryArg, lbool};
use formula::Formula;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// Conflicts for each failure of native search, when the clauses say all that the constraints do.
/// Otherwise a solution is worth little, and the two get one for one.
const TRUSTED_SHARE: u64 = 32;

/// Decisions between polls.
const POLL_INTERVAL: u32 = 64;

pub(crate) struct Learner {
    formula: Formula,
    is_complete: bool,
}

impl Learner {
    /// Encodes the constraints that bear on `vars`. Propagation must be complete.
    pub fn new(solver: &Solver, vars: &[Var], interrupt: Interrupt) -> Result<Self, Stop> {
        let (constraints, mut is_complete) = scope::decided_by(solver, vars, interrupt)?;
        let mut formula = Formula::new();
        for constraint in constraints {
            if interrupt() {
                return Err(Stop::Interrupted);
            }
            is_complete &= formula.encode(&solver.store, constraint).is_some();
        }
        Ok(Learner { formula, is_complete })
    }

    /// Looks for a solution within the domains of `store`, for a time in proportion to `failures`
    /// of native search. False if the time ran out, and [`Stop::Conflict`] if there is none.
    pub fn solve(
        &mut self,
        store: &Store,
        failures: u64,
        interrupt: Interrupt,
    ) -> Result<bool, Stop> {
        let assumptions = self.formula.narrowing(store);
        let sat = &mut self.formula.sat;
        let share = if self.is_complete { TRUSTED_SHARE } else { 1 };
        sat.cb_mut().conflicts = failures.saturating_mul(share);
        let interrupted = Arc::clone(&sat.cb().interrupted);
        let mut poller = Poller { interrupt, interrupted: &interrupted, levels: 0, decisions: 0 };
        let verdict = sat.solve_limited_th(&mut poller, &assumptions);
        if interrupted.swap(false, Relaxed) {
            Err(Stop::Interrupted)
        } else if verdict == lbool::FALSE {
            Err(Stop::Conflict)
        } else {
            Ok(verdict == lbool::TRUE)
        }
    }

    /// The value of `var` in the solution just found, if the clauses mention it.
    pub fn value(&self, var: Var) -> Option<i64> {
        self.formula.value(var)
    }
}

/// Tells batsat when its turn is over.
#[derive(Default)]
struct Allowance {
    conflicts: u64,
    interrupted: Arc<AtomicBool>,
}

impl Callbacks for Allowance {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts = self.conflicts.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.conflicts == 0 || self.interrupted.load(Relaxed)
    }
}

/// batsat keeps its callbacks, so they cannot borrow the interrupt. It only borrows a theory, and
/// asks that before each decision.
struct Poller<'a> {
    interrupt: Interrupt<'a>,
    interrupted: &'a AtomicBool,
    levels: usize,
    decisions: u32,
}

impl Theory for Poller<'_> {
    fn partial_check(&mut self, _: &mut TheoryArg) {
        self.decisions = self.decisions.wrapping_add(1);
        if self.decisions.is_multiple_of(POLL_INTERVAL) && (self.interrupt)() {
            self.interrupted.store(true, Relaxed);
        }
    }

    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn create_level(&mut self) {
        self.levels += 1;
    }

    fn pop_levels(&mut self, count: usize) {
        self.levels -= count;
    }

    fn n_levels(&self) -> usize {
        self.levels
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("this theory propagates nothing")
    }
}
