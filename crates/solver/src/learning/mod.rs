//! Clause learning: encodes the problem for the SAT solver `batsat`, which learns nogoods from its
//! conflicts.
//!
//! The encoding is a relaxation, since a constraint with no compact encoding is left out. So
//! "unsatisfiable" is final, while a model is only a proposal that the propagators have still to
//! accept.
//!
//! `scope` picks the constraints, `encode` and `sums` translate them, and `formula` holds the
//! clauses and the literals of each variable. The domains of the current branch are passed as
//! assumptions.

mod encode;
mod formula;
mod scope;
mod sums;

use crate::solver::Solver;
use crate::stop::{Interrupt, Stop};
use crate::store::{Store, Var};
use batsat::{Lit, SolverInterface, Theory, TheoryArg, lbool};
use formula::{Formula, TOTAL_LIMIT};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// How many literals batsat may assign for each step of ordinary search, when every constraint is
/// encoded and the clauses are not mostly long sums. Learning is at its best there.
const TRUSTED_SHARE: u64 = 128;

/// The same in other cases, which gives the two searches about equal time.
const EVEN_SHARE: u64 = 2;

/// Decisions between polls.
const POLL_INTERVAL: u32 = 64;

pub(crate) struct Learner {
    formula: Formula,
    share: u64,
    /// The literals that it has been allowed to assign, in all its turns.
    earned: u64,
}

impl Learner {
    /// Encodes the constraints that bear on `vars`, unless that takes more than `room` clauses and
    /// a larger room could hold more. Propagation must be complete.
    pub fn new(
        solver: &Solver,
        vars: &[Var],
        room: usize,
        interrupt: Interrupt,
    ) -> Result<Option<Self>, Stop> {
        let (constraints, mut is_complete) = scope::decided_by(solver, vars, interrupt)?;
        let mut formula = Formula::new(room.min(TOTAL_LIMIT));
        for constraint in constraints {
            if interrupt() {
                return Err(Stop::Interrupted);
            }
            is_complete &= formula.encode(&solver.store, constraint).is_some();
            if formula.is_cramped && room < TOTAL_LIMIT {
                return Ok(None);
            }
        }
        let is_trusted = is_complete && !formula.is_mostly_sums();
        Ok(Some(Learner {
            formula,
            share: if is_trusted { TRUSTED_SHARE } else { EVEN_SHARE },
            earned: 0,
        }))
    }

    /// Looks for a solution within the domains of `store`, for a time in proportion to `steps` of
    /// native search. False if the time ran out, and [`Stop::Conflict`] if there is none.
    pub fn solve(&mut self, store: &Store, steps: u64, interrupt: Interrupt) -> Result<bool, Stop> {
        // A turn can overrun by far, as the poller sees only some of the work. The next ones pay.
        self.earned = self.earned.saturating_add(steps.saturating_mul(self.share));
        let allowance = self.earned.saturating_sub(self.formula.sat.num_propagations());
        if allowance == 0 {
            return Ok(false);
        }
        let assumptions = self.formula.narrowing(store);
        let sat = &mut self.formula.sat;
        let is_over = Arc::clone(&sat.cb().0);
        is_over.store(false, Relaxed);
        let mut poller = Poller {
            interrupt,
            is_over: &is_over,
            is_interrupted: false,
            allowance,
            assigned: 0,
            levels: 0,
            decisions: 0,
        };
        let verdict = sat.solve_limited_th(&mut poller, &assumptions);
        // What a quick answer leaves over is not saved up.
        self.earned = self.earned.min(sat.num_propagations());
        if poller.is_interrupted {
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

/// Polls for interrupts and ends the turn. It poses as a theory, which batsat borrows and calls
/// before each decision. A callback would not do: batsat owns those, so they cannot borrow the
/// interrupt.
struct Poller<'a> {
    interrupt: Interrupt<'a>,
    is_over: &'a AtomicBool,
    is_interrupted: bool,
    /// How many more literals may change. Counting work, and not time, keeps runs alike.
    allowance: u64,
    assigned: usize,
    levels: usize,
    decisions: u32,
}

impl Theory for Poller<'_> {
    fn partial_check(&mut self, state: &mut TheoryArg) {
        let before = std::mem::replace(&mut self.assigned, state.model().len());
        self.allowance = self.allowance.saturating_sub(1 + before.abs_diff(self.assigned) as u64);
        self.decisions = self.decisions.wrapping_add(1);
        self.is_interrupted |= self.decisions.is_multiple_of(POLL_INTERVAL) && (self.interrupt)();
        if self.is_interrupted || self.allowance == 0 {
            self.is_over.store(true, Relaxed);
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
