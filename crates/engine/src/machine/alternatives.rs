//! Nondeterministic built-ins: those that leave a choice point, and give more answers on
//! backtracking.

use super::builtin::MAX_BUILTIN_ARITY;
use super::stacks::{Choice, saved_by};
use super::{Machine, Subject, stubs};
use crate::database::Address;
use crate::error::{Outcome, Result};
use crate::term::Cell;

/// The result of one attempt to give an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// An answer, and there may be more.
    More,
    /// The last answer.
    Last,
    /// No answer this time: undo its bindings and try again.
    Skip,
    /// No more answers.
    Done,
}

impl Step {
    pub fn after(succeeded: bool, more: bool) -> Step {
        match (succeeded, more) {
            (true, true) => Step::More,
            (true, false) => Step::Last,
            (false, true) => Step::Skip,
            (false, false) => Step::Done,
        }
    }
}

type Enumerator = Box<dyn FnMut(&mut Machine, &[Cell]) -> Result<Step> + Send>;

/// The closures that will give more answers, each with its choice point and its built-in. A cut
/// does not remove them. Stale ones are dropped when an enumeration next starts or resumes at or
/// below their choice point.
#[derive(Default)]
pub struct Enumerations(Vec<(*mut Choice, Option<Enumerator>, Subject)>);

impl Enumerations {
    fn drop_above(&mut self, choice: *mut Choice) {
        while self.0.pop_if(|entry| entry.0 > choice).is_some() {}
    }
}

impl Machine {
    /// Makes a `control` built-in give the answers of `step`, which is called once for each with
    /// `terms` as they are then. It must capture no cells, since the collector may move them.
    pub(crate) fn enumerate(
        &mut self,
        terms: &[Cell],
        step: impl FnMut(&mut Machine, &[Cell]) -> Result<Step> + Send + 'static,
    ) -> Outcome {
        assert!(terms.len() <= MAX_BUILTIN_ARITY);
        self.enumerations.drop_above(self.choice);
        self.push_choice(stubs().enumerate, 0, terms);
        let subject = self.profile.as_ref().map_or(Subject::Chore(""), |profile| profile.latest);
        self.enumerations.0.push((self.choice, Some(Box::new(step)), subject));
        self.take_step()
    }

    /// Drops now the enumerators that cuts have left behind.
    pub(crate) fn drop_idle_enumerators(&mut self) {
        self.enumerations.drop_above(self.choice);
    }

    pub(super) fn enumerate_further(&mut self) -> Address {
        if let Some(detour) = self.spend_fuel_on_retry() {
            return detour;
        }
        self.restore();
        self.enumerations.drop_above(self.choice);
        match self.take_step() {
            Ok(true) => self.diversion.take().unwrap_or(stubs().proceed),
            Ok(false) => self.fail(),
            Err(error) => self.throw(error),
        }
    }

    fn take_step(&mut self) -> Outcome {
        let position = self.enumerations.0.len() - 1;
        let mut enumerator = self.enumerations.0[position].1.take().expect("one step at a time");
        let mut terms = [Cell(0); MAX_BUILTIN_ARITY];
        let saved = saved_by(self.choice);
        terms.iter_mut().zip(&*saved).for_each(|(term, saved)| *term = saved.deref());
        let subject = self.enumerations.0[position].2;
        let step = self.timed(subject, |machine| enumerator(machine, &terms[..saved.len()]));
        if let Ok(Step::More | Step::Skip) = step {
            self.enumerations.0[position].1 = Some(enumerator);
        } else {
            self.enumerations.0.truncate(position);
            self.pop_choice();
        }
        Ok(matches!(step?, Step::More | Step::Last))
    }

    /// Makes a `control` built-in unify `term` with each of `candidates` in turn.
    pub(crate) fn unify_any(&mut self, term: Cell, candidates: &[Cell]) -> Outcome {
        let mut possible = candidates.to_vec();
        possible.retain(|&candidate| self.heap.tentatively(|heap, _| heap.unify(term, candidate)));
        match possible[..] {
            [] => Ok(false),
            [only] => self.unify(term, only),
            _ => {
                let list = self.heap.list(&possible);
                let goal = self.term("$member", &[list, term]);
                self.continue_as(goal)
            }
        }
    }

    /// Makes a `control` built-in bind a variable to each small integer from `low` to `high`.
    pub(crate) fn count_through(&mut self, variable: Cell, low: i64, high: i64) -> Outcome {
        if low < high {
            self.push_choice(stubs().count_on, 0, &[Cell::small(low), Cell::small(high), variable]);
        }
        Ok(low <= high && self.heap.unify(variable, Cell::small(low)))
    }
}
