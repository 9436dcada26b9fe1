//! Prolog's numbers and arithmetic functions, for knave.

pub use dashu_int::{IBig, Sign, UBig};
pub use dashu_ratio::RBig;

/// A number in its one canonical form: `Big` never fits an `i64`, and `Rational` is never whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    Big(IBig),
    Rational(RBig),
    Float(f64),
}

impl From<IBig> for Number {
    fn from(value: IBig) -> Self {
        i64::try_from(&value).map_or(Number::Big(value), Number::Int)
    }
}

impl From<RBig> for Number {
    fn from(value: RBig) -> Self {
        if value.is_int() { value.into_parts().0.into() } else { Number::Rational(value) }
    }
}
