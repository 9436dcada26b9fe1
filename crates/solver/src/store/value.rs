//! Reading and narrowing domains through either type of [`Arithmetic`], so that one generic
//! propagator serves both the fast `i64` case and the exact [`Bound`] case.

use super::{Outcome, Store, Var};
use crate::arithmetic::Arithmetic;
use crate::bound::Bound;
use crate::domain::{Domain, merge};

pub(crate) trait Value: Arithmetic {
    fn bounds(store: &Store, var: Var) -> (Self, Self);
    fn restrict(store: &mut Store, var: Var, min: Self, max: Self) -> Outcome;
    fn append_ranges(store: &Store, var: Var, ranges: &mut Vec<(Self, Self)>);
    /// Keeps the values in `ranges`, which may overlap, be empty and come in any order.
    fn keep(store: &mut Store, var: Var, ranges: &mut Vec<(Self, Self)>) -> Outcome;

    fn fixed(store: &Store, var: Var) -> Option<Self> {
        let (min, max) = Self::bounds(store, var);
        (min == max).then_some(min)
    }
    fn at_least(store: &mut Store, var: Var, min: Self) -> Outcome {
        let (_, max) = Self::bounds(store, var);
        Self::restrict(store, var, min, max)
    }
    fn at_most(store: &mut Store, var: Var, max: Self) -> Outcome {
        let (min, _) = Self::bounds(store, var);
        Self::restrict(store, var, min, max)
    }
}

impl Value for i64 {
    fn bounds(store: &Store, var: Var) -> (Self, Self) {
        store.bounds(var)
    }
    fn restrict(store: &mut Store, var: Var, min: Self, max: Self) -> Outcome {
        store.restrict(var, min, max)
    }
    fn append_ranges(store: &Store, var: Var, ranges: &mut Vec<(Self, Self)>) {
        ranges.extend(store.ranges(var));
    }
    fn keep(store: &mut Store, var: Var, ranges: &mut Vec<(Self, Self)>) -> Outcome {
        merge(ranges);
        store.keep_ranges(var, ranges)
    }
}

impl Value for Bound {
    fn bounds(store: &Store, var: Var) -> (Self, Self) {
        store.exact_bounds(var)
    }
    fn restrict(store: &mut Store, var: Var, min: Self, max: Self) -> Outcome {
        store.restrict_exactly(var, min, max)
    }
    fn append_ranges(store: &Store, var: Var, ranges: &mut Vec<(Self, Self)>) {
        ranges.extend_from_slice(store.domain(var).ranges());
    }
    fn keep(store: &mut Store, var: Var, ranges: &mut Vec<(Self, Self)>) -> Outcome {
        store.keep_domain(var, &Domain::from_ranges(std::mem::take(ranges)))
    }
}
