//! Weighted sums, plain or reified, on machine integers.
//!
//! Bounds consistent in O(unfixed terms) a pass. An equation that is down to two terms with unit
//! coefficients is domain consistent. Until the domains are narrow enough that no sum can
//! overflow, the work is left to `linear_exact`.

use super::{Propagator, Status, Watcher, linear_exact, pair};
use crate::agenda::Cost;
use crate::linear::{Linear, Relation};
use crate::store::{ANY, BOUNDS, Events, FIXED, LIMIT, Outcome, Slot, Store, Var, require, small};

/// Passes made in one run. A slow convergence goes back to the solver, which can be interrupted.
const PASSES: usize = 16;

/// The number of open terms before the sum is known to fit.
const UNCHECKED: i64 = -1;

#[derive(Clone)]
pub(crate) struct Sum {
    /// The open terms come first; the fixed ones after them are already taken from `rest`.
    terms: Box<[(i64, Var)]>,
    open: Slot,
    rest: Slot,
    relation: Relation,
    truth: Option<Var>,
    scratch: Vec<(i64, i64)>,
}

/// The open terms lie in `min..=max` and are compared with `rest`.
struct Extent {
    open: usize,
    rest: i64,
    min: i64,
    max: i64,
    /// The greatest range of one term.
    widest: i64,
}

/// `distance / coefficient`, sparing the division in the commonest case.
#[inline]
fn steps(distance: i64, coefficient: i64) -> i64 {
    if coefficient == 1 { distance } else { distance / coefficient }
}

impl Sum {
    /// None if a coefficient or the constant is big.
    pub fn new(store: &mut Store, linear: &Linear, truth: Option<Var>) -> Option<Self> {
        let terms = linear.terms.iter().map(|(coefficient, var)| Some((small(coefficient)?, *var)));
        let (terms, constant) = (terms.collect::<Option<_>>()?, small(&linear.constant)?);
        let (open, rest) = (store.slot(UNCHECKED), store.slot(constant));
        Some(Sum { terms, open, rest, relation: linear.relation, truth, scratch: Vec::new() })
    }

    fn fits(&self, store: &Store) -> bool {
        let reach =
            self.terms.iter().fold(store.get(self.rest).abs(), |reach, &(coefficient, var)| {
                let (min, max) = store.bounds(var);
                reach.saturating_add(coefficient.abs().saturating_mul(max.max(-min)))
            });
        reach <= LIMIT
    }

    /// Sets the newly fixed terms aside and measures the others.
    #[inline]
    fn measure(&mut self, store: &mut Store) -> Extent {
        let before = store.get(self.open) as usize;
        let mut extent =
            Extent { open: before, rest: store.get(self.rest), min: 0, max: 0, widest: 0 };
        for place in (0..before).rev() {
            let (coefficient, var) = self.terms[place];
            let (min, max) = store.bounds(var);
            let (a, b) = (coefficient * min, coefficient * max);
            if min == max {
                extent.rest -= a;
                extent.open -= 1;
                self.terms.swap(place, extent.open);
            } else {
                extent.min += a.min(b);
                extent.max += a.max(b);
                extent.widest = extent.widest.max((a - b).abs());
            }
        }
        if extent.open != before {
            store.set(self.open, extent.open as i64);
            store.set(self.rest, extent.rest);
        }
        extent
    }

    /// Lets no open term exceed its least value by more than `rise`, nor fall more than `fall`
    /// short of its greatest.
    #[inline]
    fn tighten(&self, store: &mut Store, open: usize, rise: i64, fall: i64) -> Outcome {
        for &(coefficient, var) in &self.terms[..open] {
            let (min, max) = store.bounds(var);
            let (up, down) = if coefficient > 0 { (rise, fall) } else { (fall, rise) };
            let range = coefficient.abs() * (max - min);
            if range > up {
                store.lower_max(var, min + steps(up, coefficient.abs()))?;
            }
            if range > down {
                store.raise_min(var, max - steps(down, coefficient.abs()))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn equal(&mut self, store: &mut Store, mut extent: Extent) -> Outcome<Status> {
        for pass in 1.. {
            let (rise, fall) = (extent.rest - extent.min, extent.max - extent.rest);
            require(rise >= 0 && fall >= 0)?;
            match self.terms[..extent.open] {
                [] => return Ok(Status::Entailed),
                [(a @ (1 | -1), x), (b @ (1 | -1), y)] => {
                    pair::link(store, x, y, a == b, a * extent.rest, &mut self.scratch)?;
                    return Ok(Status::WantsHoles);
                }
                _ if extent.widest <= rise.min(fall) => return Ok(Status::Stable),
                _ => self.tighten(store, extent.open, rise, fall)?,
            }
            if pass == PASSES {
                break;
            }
            extent = self.measure(store);
        }
        Ok(Status::Unsettled)
    }

    fn different(&self, store: &mut Store, extent: &Extent) -> Outcome<Status> {
        match self.terms[..extent.open] {
            [] => require(extent.rest != 0)?,
            [(coefficient, var)] if extent.rest % coefficient == 0 => {
                store.remove(var, extent.rest / coefficient)?;
            }
            [_] => {}
            _ => return Ok(Status::Stable),
        }
        Ok(Status::Entailed)
    }

    /// Keeps the sum within `min..=max`, one of which it cannot pass anyway.
    fn within(&self, store: &mut Store, extent: &Extent, min: i64, max: i64) -> Outcome<Status> {
        if min <= extent.min && extent.max <= max {
            return Ok(Status::Entailed);
        }
        let (rise, fall) = (max - extent.min, extent.max - min);
        require(rise >= 0 && fall >= 0)?;
        if extent.widest > rise.min(fall) {
            self.tighten(store, extent.open, rise, fall)?;
        }
        Ok(if extent.open == 1 { Status::Entailed } else { Status::Stable })
    }

    /// Fixes `truth` if the domains decide the relation.
    fn decide(&self, store: &mut Store, extent: &Extent, truth: Var) -> Outcome<Status> {
        let Extent { rest, min, max, .. } = *extent;
        let holds = match (self.relation, &self.terms[..extent.open]) {
            (Relation::AtMost, _) if min <= rest && rest < max => return Ok(Status::Stable),
            (Relation::AtMost, _) => max <= rest,
            (relation, []) => relation.holds(0, rest),
            (relation, _) if rest < min || max < rest => relation == Relation::Different,
            (_, &[(coefficient, var)])
                if rest % coefficient == 0 && store.contains(var, rest / coefficient) =>
            {
                return Ok(Status::WantsHoles);
            }
            (relation, [_]) => relation == Relation::Different,
            _ => return Ok(Status::Stable),
        };
        store.fix(truth, holds.into())?;
        Ok(Status::Entailed)
    }
}

impl Propagator for Sum {
    fn cost(&self) -> Cost {
        if self.terms.len() <= 3 { Cost::Constant } else { Cost::Linear }
    }

    fn watch(&self, on: Watcher) {
        let events = match (self.relation, self.truth) {
            (Relation::Different, None) => FIXED,
            (Relation::AtMost, _) => BOUNDS,
            _ => ANY,
        };
        self.terms.iter().for_each(|&(_, var)| on(var, events));
        self.truth.into_iter().for_each(|truth| on(truth, FIXED));
    }

    fn interest(&self) -> Events {
        BOUNDS
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        if store.get(self.open) == UNCHECKED {
            if !self.fits(store) {
                let linear =
                    Linear::new(self.terms.iter().copied(), self.relation, store.get(self.rest));
                return linear_exact::propagate(store, linear, self.truth);
            }
            store.set(self.open, self.terms.len() as i64);
        }
        let extent = self.measure(store);
        let holds = match self.truth.map(|truth| (truth, store.value(truth))) {
            None => true,
            Some((_, Some(value))) => value == 1,
            Some((truth, None)) => return self.decide(store, &extent, truth),
        };
        match (self.relation, holds) {
            (Relation::Equal, true) | (Relation::Different, false) => self.equal(store, extent),
            (Relation::Equal, false) | (Relation::Different, true) => {
                self.different(store, &extent)
            }
            (Relation::AtMost, true) => self.within(store, &extent, extent.min, extent.rest),
            (Relation::AtMost, false) => self.within(store, &extent, extent.rest + 1, extent.max),
        }
    }
}
