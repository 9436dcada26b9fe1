//! Linear constraints on two variables with unit coefficients.

use super::{Propagator, Status, Watcher};
use crate::agenda::Cost;
use crate::bound::Bound;
use crate::store::{ANY, BOUNDS, Outcome, Store, Value, Var};

/// `x = offset + y`, or `x = offset - y` if mirrored. Domain consistent.
#[derive(Clone)]
pub(crate) struct Offset {
    x: Var,
    y: Var,
    mirrored: bool,
    offset: i64,
    scratch: Vec<(i64, i64)>,
}

impl Offset {
    pub fn new(x: Var, y: Var, mirrored: bool, offset: i64) -> Self {
        Offset { x, y, mirrored, offset, scratch: Vec::new() }
    }
}

impl Propagator for Offset {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watch(&self, on: Watcher) {
        on(self.x, ANY);
        on(self.y, ANY);
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        link(store, self.x, self.y, self.mirrored, self.offset, &mut self.scratch)?;
        Ok(Status::Stable)
    }
}

/// Makes the domain of `x` that of `offset ± y`, and the reverse. The offset is small.
#[inline]
pub(super) fn link(
    store: &mut Store,
    x: Var,
    y: Var,
    mirrored: bool,
    offset: i64,
    scratch: &mut Vec<(i64, i64)>,
) -> Outcome {
    project(store, y, x, mirrored, offset, scratch)?;
    project(store, x, y, mirrored, if mirrored { offset } else { -offset }, scratch)
}

/// Keeps in `to` only the values `offset ± from`.
#[inline]
fn project(
    store: &mut Store,
    from: Var,
    to: Var,
    mirrored: bool,
    offset: i64,
    scratch: &mut Vec<(i64, i64)>,
) -> Outcome {
    let image = |store: &Store, base: i64| match mirrored {
        true => store.window(from, offset - base - 63).reverse_bits(),
        false => store.window(from, base - offset),
    };
    if !store.is_narrow(from) {
        if store.exact_bounds(from) == (Bound::Inf, Bound::Sup)
            && store.is_interval(from)
            && !store.is_big(from)
        {
            return Ok(());
        }
        return project_ranges(store, from, to, mirrored, &Bound::from(offset), &mut Vec::new());
    }
    if store.word(to).is_none() {
        let (min, max) = store.bounds(from);
        let (min, max) =
            if mirrored { (offset - max, offset - min) } else { (offset + min, offset + max) };
        store.restrict(to, min, max)?;
        if store.is_interval(from) {
            return Ok(());
        }
        if !store.is_narrow(to) {
            return project_ranges(
                store,
                from,
                to,
                mirrored,
                &Bound::from(offset),
                &mut Vec::new(),
            );
        }
        if max - min > 1024 {
            return project_ranges(store, from, to, mirrored, &offset, scratch);
        }
    }
    let (mut base, max) = store.bounds(to);
    while base <= max {
        store.remove_window(to, base, !image(store, base))?;
        base += 64;
    }
    Ok(())
}

pub(super) fn project_ranges<T: Value>(
    store: &mut Store,
    from: Var,
    to: Var,
    mirrored: bool,
    offset: &T,
    ranges: &mut Vec<(T, T)>,
) -> Outcome {
    ranges.clear();
    T::append_ranges(store, from, ranges);
    for (min, max) in ranges.iter_mut() {
        (*min, *max) = match mirrored {
            true => (offset.minus(max), offset.minus(min)),
            false => (offset.plus(min), offset.plus(max)),
        };
    }
    T::keep(store, to, ranges)
}

/// `earlier + gap <= later`. Domain consistent, O(1).
#[derive(Clone)]
pub(crate) struct Precedes {
    pub earlier: Var,
    pub later: Var,
    pub gap: i64,
}

impl Precedes {
    #[inline]
    pub(super) fn enforce<T: Value>(&self, store: &mut Store) -> Outcome<Status> {
        let gap = T::from(self.gap);
        let (first_min, first_max) = T::bounds(store, self.earlier);
        let (second_min, second_max) = T::bounds(store, self.later);
        if first_max.plus(&gap) <= second_min {
            return Ok(Status::Entailed);
        }
        let settled = first_min == first_max || second_min == second_max;
        T::at_least(store, self.later, first_min.plus(&gap))?;
        T::at_most(store, self.earlier, second_max.minus(&gap))?;
        Ok(if settled { Status::Entailed } else { Status::Stable })
    }
}

impl Propagator for Precedes {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watch(&self, on: Watcher) {
        on(self.earlier, BOUNDS);
        on(self.later, BOUNDS);
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        if store.is_narrow(self.earlier) && store.is_narrow(self.later) {
            self.enforce::<i64>(store)
        } else {
            self.enforce::<Bound>(store)
        }
    }
}
