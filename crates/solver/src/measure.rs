//! What the solver has done: counts that are always kept, and on request a profile by kind of
//! constraint. Kinds have their names in `library(clpfd)`.

use crate::{Constraint, Operation, Relation, Solver};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub propagations: u64,
    pub choices: u64,
    pub failures: u64,
}

/// A kind of constraint, how often it ran, and for how long.
pub type ProfileRow = (&'static str, u64, Duration);

/// These have no propagators, and are enforced together.
pub(crate) const DISEQUALITIES: &str = "all_different/1, #\\=/2";
pub(crate) const LEARNING: &str = "clause learning";

#[derive(Clone, Default)]
pub(crate) struct Profile(Vec<ProfileRow>);

impl Profile {
    fn add(&mut self, (kind, runs, time): ProfileRow) {
        match self.0.iter_mut().find(|row| row.0 == kind) {
            Some(row) => *row = (kind, row.1 + runs, row.2 + time),
            None => self.0.push((kind, runs, time)),
        }
    }
}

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
        let mut rows = self.profile.clone().unwrap_or_default().0;
        rows.sort_by_key(|row| std::cmp::Reverse(row.2));
        rows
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

impl Constraint {
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Linear(linear) => match linear.relation {
                Relation::Equal => "#=/2 (linear)",
                Relation::Different => "#\\=/2 (linear)",
                Relation::AtMost => "#=</2 (linear)",
            },
            Self::Same(..) => "=/2 (two constrained variables)",
            Self::Function { operation, .. } | Self::PartialFunction { operation, .. } => {
                match operation {
                    Operation::Times => "#=/2 (product)",
                    Operation::Absolute => "#=/2 (abs)",
                    Operation::Minimum | Operation::Maximum => "#=/2 (min, max)",
                    Operation::Modulo | Operation::Remainder => "#=/2 (mod, rem)",
                    _ => "#=/2 (other functions)",
                }
            }
            Self::Apart { .. } => "#>=/2 (distance)",
            Self::ReifiedLinear { .. } | Self::ReifiedMember { .. } => "#<==>/2 (reification)",
            Self::Logic { .. } => "#\\//2 (connectives)",
            Self::Watch(_) => "propagators in Prolog",
            Self::Compare { .. } => "zcompare/3",
            Self::AllDifferent(_) => DISEQUALITIES,
            Self::AllDistinct(_) => "all_distinct/1",
            Self::Element { .. } => "element/3",
            Self::Cardinality { .. } => "global_cardinality/2",
            Self::Tuple { .. } => "tuples_in/2",
            Self::Cumulative { .. } => "cumulative/2",
            Self::Accepts { .. } => "automaton/3",
            Self::Lexicographic { .. } => "lex_chain/1",
            Self::Global(global) => global.definition.indicator,
        }
    }
}
