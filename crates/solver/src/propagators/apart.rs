//! `|left - right| >= distance`. Once one side is fixed, the values near it leave the other.

use super::{Propagator, Status, Watcher};
use crate::agenda::Cost;
use crate::domain::Domain;
use crate::store::{FIXED, Outcome, Store, Var, require, small};
use knave_number::IBig;

#[derive(Clone)]
pub(crate) struct Apart {
    vars: [Var; 2],
    /// The greatest distance that is too near.
    reach: IBig,
}

impl Apart {
    pub fn new(left: Var, right: Var, distance: IBig) -> Self {
        Apart { vars: [left, right], reach: distance - IBig::ONE }
    }
}

impl Propagator for Apart {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watch(&self, on: Watcher) {
        self.vars.iter().for_each(|&var| on(var, FIXED));
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let [left, right] = self.vars;
        require(left != right || self.reach < IBig::ZERO)?;
        for (one, other) in [(left, right), (right, left)] {
            let Some(value) = store.exact_value(one) else { continue };
            let (min, max) = (&value - &self.reach, &value + &self.reach);
            match (small(&min), small(&max)) {
                (Some(min), Some(max)) => store.remove_range(other, min, max)?,
                _ => store.keep_domain(other, &Domain::interval(min, max).complement())?,
            }
            return Ok(Status::Entailed);
        }
        Ok(Status::Stable)
    }
}
