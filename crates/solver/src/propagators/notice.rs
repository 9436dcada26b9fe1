//! Reports each change to a variable's domain, for a propagator that is written outside the solver.

use super::{Propagator, Status, Watcher};
use crate::agenda::Cost;
use crate::store::{ANY, Outcome, Store, Var};

#[derive(Clone)]
pub(crate) struct Notice(pub Var);

impl Propagator for Notice {
    /// It runs last, and so once for many changes.
    fn cost(&self) -> Cost {
        Cost::Global
    }

    fn watch(&self, on: Watcher) {
        on(self.0, ANY);
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        store.noticed.push(self.0);
        Ok(Status::Stable)
    }
}
