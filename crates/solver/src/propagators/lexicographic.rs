//! One list of variables is lexicographically at most another (Frisch and others, 2002). O(n).
//!
//! At the first position where they are not known to be equal, it enforces `left <= right`. It
//! enforces `left < right` if the rest of the left list must be greater than the rest of the right.

use super::pair::Precedes;
use super::{Propagator, Status, Watcher};
use crate::agenda::Cost;
use crate::bound::Bound;
use crate::store::{BOUNDS, Outcome, Store, Value, Var};

#[derive(Clone)]
pub(crate) struct Lexicographic(pub Vec<(Var, Var)>);

impl Lexicographic {
    fn narrow<T: Value>(&self, store: &mut Store) -> Outcome<Status> {
        let is_tied = |&(left, right): &(Var, Var)| {
            T::fixed(store, left).is_some_and(|value| Some(value) == T::fixed(store, right))
        };
        let Some(first) = self.0.iter().position(|pair| !is_tied(pair)) else {
            return Ok(Status::Entailed);
        };
        let (earlier, later) = self.0[first];
        if T::bounds(store, earlier).1 < T::bounds(store, later).0 {
            return Ok(Status::Entailed);
        }
        let at_best =
            |&(left, right): &(Var, Var)| T::bounds(store, left).0.cmp(&T::bounds(store, right).1);
        let rest = self.0[first + 1..].iter().map(at_best).find(|order| order.is_ne());
        let gap = rest.is_some_and(|order| order.is_gt()).into();
        Precedes { earlier, later, gap }.enforce::<T>(store)?;
        Ok(Status::Unsettled)
    }
}

impl Propagator for Lexicographic {
    fn cost(&self) -> Cost {
        Cost::Linear
    }

    fn watch(&self, on: Watcher) {
        self.0.iter().flat_map(|&(left, right)| [left, right]).for_each(|var| on(var, BOUNDS));
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        if self.0.iter().all(|&(left, right)| store.is_narrow(left) && store.is_narrow(right)) {
            self.narrow::<i64>(store)
        } else {
            self.narrow::<Bound>(store)
        }
    }
}
