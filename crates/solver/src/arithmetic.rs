//! Integer arithmetic that is written once and runs on two types: `i64` where the caller has
//! shown that nothing can overflow, and [`Bound`] otherwise.

use crate::bound::Bound;
use knave_number::IBig;

pub(crate) trait Arithmetic: Clone + Ord + From<i64> {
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
}

impl Arithmetic for i64 {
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
}

impl Arithmetic for Bound {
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
}
