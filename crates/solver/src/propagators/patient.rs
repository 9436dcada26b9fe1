//! A wrapper that delays a scheduling propagator until the domains are small enough for its `i64`
//! sums and products not to overflow. If the variables are all fixed before then, it checks the
//! constraint's definition instead.

use super::{Propagator, Status, Watcher};
use crate::agenda::Cost;
use crate::store::{BOUNDS, Outcome, Slot, Store, Var, require};
use knave_number::IBig;
use std::sync::Arc;

/// Values within ± this are *moderate*: a few million of them can be added without overflow.
const REACH: i64 = 1 << 40;

/// The value as a machine integer, if it is moderate.
pub(crate) fn moderate(value: &IBig) -> Option<i64> {
    i64::try_from(value).ok().filter(|value| (-REACH..=REACH).contains(value))
}

/// The filtering of a scheduling constraint. It runs only on moderate values, and whenever a bound
/// changes.
pub(crate) trait Schedule: Clone + Send + Sync + 'static {
    fn narrow(&mut self, store: &mut Store) -> Outcome;
}

/// Gives each variable's value.
type Assignment<'a> = &'a dyn Fn(Var) -> IBig;

#[derive(Clone)]
pub(crate) struct Patient<S> {
    vars: Vec<Var>,
    /// The constraint's definition: a plain check of a full assignment.
    holds: Arc<dyn Fn(Assignment) -> bool + Send + Sync>,
    /// None if one of the constraint's constants is not moderate.
    schedule: Option<S>,
    is_ready: Slot,
}

impl<S> Patient<S> {
    pub fn new(
        store: &mut Store,
        vars: Vec<Var>,
        holds: impl Fn(Assignment) -> bool + Send + Sync + 'static,
        schedule: Option<S>,
    ) -> Self {
        Patient { vars, holds: Arc::new(holds), schedule, is_ready: store.slot(0) }
    }
}

impl<S: Schedule> Propagator for Patient<S> {
    fn cost(&self) -> Cost {
        Cost::Global
    }

    fn watch(&self, on: Watcher) {
        self.vars.iter().for_each(|&var| on(var, BOUNDS));
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        if store.get(self.is_ready) == 0 {
            let (mut is_moderate, mut is_fixed) = (self.schedule.is_some(), true);
            for &var in &self.vars {
                is_moderate &= -REACH <= store.min(var) && store.max(var) <= REACH;
                is_fixed &= store.is_fixed(var);
            }
            if !is_moderate {
                let value = |var| store.exact_value(var).unwrap_or_default();
                return require(!is_fixed || (self.holds)(&value)).map(|()| Status::Stable);
            }
            store.set(self.is_ready, 1);
        }
        self.schedule.as_mut().map_or(Ok(()), |schedule| schedule.narrow(store))?;
        Ok(Status::Unsettled)
    }
}
