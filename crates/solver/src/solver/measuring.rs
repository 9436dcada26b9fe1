//! Keeping the statistics and the profile, also across the threads of a parallel count.

use super::{Posted, Solver};
use crate::constraint::Constraint;
use crate::measure::{Lease, PROPAGATION_WORK, Profile, ProfileRow, Statistics};
use crate::stop::{Interrupt, Stop};
use crate::store::Var;
use knave_host::Instant;
use std::sync::Arc;

impl Solver {
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// From now on, times each propagation. Reading the clock slows the cheapest ones severalfold.
    pub fn start_profile(&mut self) {
        self.profile = Some(Profile::default());
    }

    /// The kinds that have run since [`Solver::start_profile`], the costliest first.
    pub fn profile(&self) -> Vec<ProfileRow> {
        self.profile.clone().unwrap_or_default().costliest_first()
    }

    /// Does `work`, and charges it to `kind` if there is a profile.
    pub(crate) fn timed<T>(&mut self, kind: &'static str, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = Instant::now();
        let result = work(self);
        if let Some(profile) = &mut self.profile {
            profile.add((kind, 1, start.elapsed()));
        }
        result
    }

    /// Lets a search count its memory in [`Solver::bytes`].
    pub(crate) fn lease(&self) -> Lease {
        Lease { total: Arc::clone(&self.leased), bytes: 0 }
    }

    /// The least that it could take to set learning up, in the learner's units of work.
    pub(crate) fn least_setup_work(&self) -> u64 {
        300_000 + 16 * (self.variable_count() + self.posted.len() + self.occurrences.len()) as u64
    }

    /// A better guess, which takes a look at each constraint.
    pub(crate) fn setup_work(&self) -> u64 {
        let size =
            |var: Var| if self.store.is_narrow(var) { self.store.size(var).min(1000) } else { 0 };
        let clauses = |posted: &Posted| match &posted.constraint {
            Constraint::AllDifferent(vars) | Constraint::AllDistinct(vars) => {
                vars.iter().map(|&it| size(it)).sum()
            }
            Constraint::Tuple { vars, table } => (vars.len() * table.rows().len()) as u64 / 2,
            Constraint::Accepts { vars, automaton } => {
                (vars.len() * automaton.transitions.len()) as u64
            }
            _ => 0,
        };
        self.least_setup_work() + 80 * self.posted.iter().map(clauses).sum::<u64>()
    }

    /// As [`Solver::propagate`], and adds to `work` roughly what that took, in the same units.
    pub(crate) fn propagate_metered(
        &mut self,
        work: &mut u64,
        interrupt: Interrupt,
    ) -> Result<(), Stop> {
        let before = self.statistics.propagations;
        let outcome = self.propagate_noting(interrupt, |_, installed| {
            *work += u64::from(installed.size) * installed.propagator.weight();
        });
        *work += PROPAGATION_WORK * (self.statistics.propagations - before);
        outcome
    }

    /// A copy for another thread, which has measured nothing yet.
    pub(crate) fn fork(&self) -> Solver {
        let mut copy = self.clone();
        copy.statistics = Statistics::default();
        copy.profile = copy.profile.map(|_| Profile::default());
        copy
    }

    /// Adds what a [fork](Solver::fork) has measured.
    pub(crate) fn add_measurements(&mut self, statistics: Statistics, rows: Vec<ProfileRow>) {
        self.statistics.add(statistics);
        if let Some(profile) = &mut self.profile {
            rows.into_iter().for_each(|row| profile.add(row));
        }
    }
}
