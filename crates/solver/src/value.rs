//! Lets arithmetic reasoning be written once and run at two widths: on `i64` when the caller has
//! shown that nothing can overflow, and on [`Bound`] otherwise.

use crate::domain::merge;
use crate::store::{Outcome, Store, Var};
use crate::{Bound, Domain};
use knave_number::IBig;

pub(crate) trait Value: Clone + Ord + From<i64> {
    const ZERO: Self;
    const ONE: Self;

    /// The two are never opposite infinities.
    fn plus(&self, other: &Self) -> Self;
    fn negated(&self) -> Self;
    /// Zero times an infinity is zero, as the corners of a product's range need.
    fn times(&self, other: &Self) -> Self;
    /// The divisor is not zero. An infinite one acts as a very large integer.
    fn floor_divide(&self, divisor: &Self) -> Self;
    fn is_infinite(&self) -> bool;

    fn bounds(store: &Store, var: Var) -> (Self, Self);
    fn restrict(store: &mut Store, var: Var, min: Self, max: Self) -> Outcome;
    fn append_ranges(store: &Store, var: Var, ranges: &mut Vec<(Self, Self)>);
    /// Keeps the values in `ranges`, which may overlap, be empty and come in any order.
    fn keep(store: &mut Store, var: Var, ranges: &mut Vec<(Self, Self)>) -> Outcome;

    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }
    fn successor(&self) -> Self {
        self.plus(&Self::ONE)
    }
    fn predecessor(&self) -> Self {
        self.minus(&Self::ONE)
    }
    fn magnitude(&self) -> Self {
        if *self < Self::ZERO { self.negated() } else { self.clone() }
    }
    fn ceiling_divide(&self, divisor: &Self) -> Self {
        self.negated().floor_divide(divisor).negated()
    }
    fn truncating_divide(&self, divisor: &Self) -> Self {
        if (*self < Self::ZERO) == (*divisor < Self::ZERO) {
            self.floor_divide(divisor)
        } else {
            self.ceiling_divide(divisor)
        }
    }
    /// The remainder with the sign of the divisor. Both are finite.
    fn modulo(&self, divisor: &Self) -> Self {
        self.minus(&self.floor_divide(divisor).times(divisor))
    }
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
    const ZERO: Self = 0;
    const ONE: Self = 1;

    fn plus(&self, other: &Self) -> Self {
        self + other
    }
    fn negated(&self) -> Self {
        -self
    }
    fn times(&self, other: &Self) -> Self {
        self * other
    }
    fn floor_divide(&self, divisor: &Self) -> Self {
        self / divisor - i64::from(self % divisor != 0 && (*self < 0) != (*divisor < 0))
    }
    fn is_infinite(&self) -> bool {
        false
    }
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
    const ZERO: Self = Bound::Int(IBig::ZERO);
    const ONE: Self = Bound::Int(IBig::ONE);

    fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Bound::Int(left), Bound::Int(right)) => Bound::Int(left + right),
            (Bound::Int(_), infinity) | (infinity, _) => infinity.clone(),
        }
    }
    fn negated(&self) -> Self {
        match self {
            Bound::Inf => Bound::Sup,
            Bound::Int(value) => Bound::Int(-value),
            Bound::Sup => Bound::Inf,
        }
    }
    fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (Bound::Int(left), Bound::Int(right)) => Bound::Int(left * right),
            _ if *self == Self::ZERO || *other == Self::ZERO => Self::ZERO,
            _ if (*self < Self::ZERO) == (*other < Self::ZERO) => Bound::Sup,
            _ => Bound::Inf,
        }
    }
    fn floor_divide(&self, divisor: &Self) -> Self {
        let negative = *self != Self::ZERO && (*self < Self::ZERO) != (*divisor < Self::ZERO);
        match (self, divisor) {
            (Bound::Int(left), Bound::Int(right)) if negative && left % right != IBig::ZERO => {
                Bound::Int(left / right - IBig::ONE)
            }
            (Bound::Int(left), Bound::Int(right)) => Bound::Int(left / right),
            (Bound::Int(_), _) => Bound::from(-i64::from(negative)),
            _ if negative => Bound::Inf,
            _ => Bound::Sup,
        }
    }
    fn is_infinite(&self) -> bool {
        !self.is_finite()
    }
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
