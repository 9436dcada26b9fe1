//! Functions that work in floats whatever their operands are.

use crate::convert::finite;
use crate::number::{Number, Value};

/// Poles such as `log(0)` give an infinity, and so count as overflow, as in SWI-Prolog 9.0.
#[inline]
pub(crate) fn unary(value: Number, function: impl Fn(f64) -> f64) -> Value {
    finite(function(value.operand()?)).map(Number::Float)
}

#[inline]
pub(crate) fn binary(left: Number, right: Number, function: impl Fn(f64, f64) -> f64) -> Value {
    finite(function(left.operand()?, right.operand()?)).map(Number::Float)
}
