//! A number, and the errors that a function gives in place of one.

use dashu_int::IBig;
use dashu_ratio::RBig;

/// A number in its one canonical form: `Big` never fits an `i64`, and `Rational` is never whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    Big(IBig),
    Rational(RBig),
    Float(f64),
}

/// Why a function has no value. The names are those of the ISO error term.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// `type_error(Expected, Culprit)`
    Type(&'static str, Number),
    /// `domain_error(Domain, Culprit)`
    Domain(&'static str, Number),
    /// `evaluation_error(Reason)`
    Evaluation(&'static str),
    /// The result would be larger than [`max_bytes`](crate::Context::max_bytes).
    Resource,
}

pub(crate) const ZERO_DIVISOR: Error = Error::Evaluation("zero_divisor");
pub(crate) const UNDEFINED: Error = Error::Evaluation("undefined");
pub(crate) const FLOAT_OVERFLOW: Error = Error::Evaluation("float_overflow");

pub(crate) type Value = Result<Number, Error>;
