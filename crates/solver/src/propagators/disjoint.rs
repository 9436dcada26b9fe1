//! Two rectangles do not overlap: one is left of, right of, below or above the other. When only
//! one of the four is still possible, it is enforced on the bounds. O(1).

use super::{Propagator, Status, Watcher};
use crate::agenda::Cost;
use crate::store::{BOUNDS, Conflict, Outcome, Store, Var, require};
use crate::value::Value;
use crate::{Bound, Rectangle};

#[derive(Clone)]
pub(crate) struct Separated(pub [Rectangle; 2]);

impl Separated {
    fn variables(&self) -> impl Iterator<Item = Var> {
        self.0.into_iter().flat_map(|rectangle| rectangle.corner.into_iter().chain(rectangle.size))
    }

    fn narrow<T: Value>(&self, store: &mut Store) -> Outcome<Status> {
        let [a, b] = self.0;
        let have_area = a.size.iter().chain(&b.size).all(|&size| store.min(size) > 0);
        if !have_area && self.variables().all(|var| store.is_fixed(var)) {
            let value = |var| store.exact_value(var).unwrap_or_default();
            return require(a.is_clear_of(b, &value)).map(|()| Status::Entailed);
        }
        let (mut possible, mut count) = (None, 0);
        for (first, second, axis) in [(a, b, 0), (b, a, 0), (a, b, 1), (b, a, 1)] {
            let vars = [first.corner[axis], first.size[axis], second.corner[axis]];
            let [start, size, next] = vars.map(|var| T::bounds(store, var));
            if have_area && start.1.plus(&size.1) <= next.0 {
                return Ok(Status::Entailed);
            }
            if start.0.plus(&size.0) <= next.1 {
                (possible, count) = (Some((vars, start.0, size.0, next.1)), count + 1);
            }
        }
        let ([start, size, next], earliest, least, latest) = possible.ok_or(Conflict)?;
        if count == 1 {
            T::at_least(store, next, earliest.plus(&least))?;
            T::at_most(store, start, latest.minus(&least))?;
            T::at_most(store, size, latest.minus(&earliest))?;
        }
        Ok(Status::Unsettled)
    }
}

impl Propagator for Separated {
    fn cost(&self) -> Cost {
        Cost::Linear
    }

    fn watch(&self, on: Watcher) {
        self.variables().for_each(|var| on(var, BOUNDS));
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        if self.variables().all(|var| store.is_narrow(var)) {
            self.narrow::<i64>(store)
        } else {
            self.narrow::<Bound>(store)
        }
    }
}
