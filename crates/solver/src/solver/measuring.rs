//! Keeping the statistics and the profile, also across the threads of a parallel count.

use super::Solver;
use crate::measure::{Profile, ProfileRow, Statistics};
use std::time::Instant;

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

    /// A copy for another thread, which has measured nothing yet.
    pub(crate) fn fork(&self) -> Solver {
        let mut copy = self.clone();
        copy.statistics = Statistics::default();
        copy.profile = copy.profile.map(|_| Profile::default());
        copy
    }

    /// Adds what a [fork](Solver::fork) has measured.
    pub(crate) fn add_measurements(&mut self, statistics: Statistics, rows: Vec<ProfileRow>) {
        self.statistics.propagations += statistics.propagations;
        self.statistics.choices += statistics.choices;
        self.statistics.failures += statistics.failures;
        if let Some(profile) = &mut self.profile {
            rows.into_iter().for_each(|row| profile.add(row));
        }
    }
}
