//! Division of integers, and divisors. `//` and `rem` round toward zero; `div` and `mod` round down.

use dashu_int::ops::{DivRem, Gcd, UnsignedAbs};

use crate::context::Context;
use crate::convert::width;
use crate::number::{Error, Number, Value, ZERO_DIVISOR};
use Number::Int;
use dashu_int::IBig;

/// The operands, if machine division can take them: no zero divisor, and no overflow.
#[inline]
fn small(left: &Number, right: &Number) -> Option<(i64, i64)> {
    match (left, right) {
        (Int(_), Int(0)) | (Int(i64::MIN), Int(-1)) => None,
        (Int(left), Int(right)) => Some((*left, *right)),
        _ => None,
    }
}

fn big(left: Number, right: Number) -> Result<(IBig, IBig), Error> {
    let (left, right) = (left.into_integer()?, right.into_integer()?);
    if right.is_zero() { Err(ZERO_DIVISOR) } else { Ok((left, right)) }
}

pub(crate) fn truncated_quotient(_: &mut Context, left: Number, right: Number) -> Value {
    match small(&left, &right) {
        Some((left, right)) => Ok(Int(left / right)),
        None => big(left, right).map(|(left, right)| (left / right).into()),
    }
}

pub(crate) fn remainder(_: &mut Context, left: Number, right: Number) -> Value {
    match small(&left, &right) {
        Some((left, right)) => Ok(Int(left % right)),
        None => big(left, right).map(|(left, right)| (left % right).into()),
    }
}

pub(crate) fn floored_quotient(_: &mut Context, left: Number, right: Number) -> Value {
    left.floored_division(right).map(|(quotient, _)| quotient)
}

pub(crate) fn modulo(_: &mut Context, left: Number, right: Number) -> Value {
    left.floored_division(right).map(|(_, modulo)| modulo)
}

impl Number {
    /// The results of `div` and `mod`, from one division.
    #[inline]
    pub fn floored_division(self, divisor: Number) -> Result<(Number, Number), Error> {
        if let Some((dividend, divisor)) = small(&self, &divisor) {
            let (quotient, remainder) = (dividend / divisor, dividend % divisor);
            return Ok(if remainder != 0 && (remainder < 0) != (divisor < 0) {
                (Int(quotient - 1), Int(remainder + divisor))
            } else {
                (Int(quotient), Int(remainder))
            });
        }
        let (dividend, divisor) = big(self, divisor)?;
        let (quotient, remainder) = dividend.div_rem(&divisor);
        Ok(if !remainder.is_zero() && remainder.sign() != divisor.sign() {
            ((quotient - IBig::ONE).into(), (remainder + divisor).into())
        } else {
            (quotient.into(), remainder.into())
        })
    }
}

pub(crate) fn greatest_common_divisor(_: &mut Context, left: Number, right: Number) -> Value {
    match (left, right) {
        // dashu leaves this case undefined.
        (Int(0), Int(0)) => Ok(Int(0)),
        (Int(left), Int(right)) => {
            Ok(Number::from_wide(left.unsigned_abs().gcd(right.unsigned_abs()).into()))
        }
        (left, right) => Ok(Number::from_natural(left.into_integer()?.gcd(right.into_integer()?))),
    }
}

pub(crate) fn least_common_multiple(context: &mut Context, left: Number, right: Number) -> Value {
    let (left, right) = (left.into_integer()?, right.into_integer()?);
    if left.is_zero() || right.is_zero() {
        return Ok(Int(0));
    }
    context.reserve(width(&left) + width(&right))?;
    let common = (&left).gcd(&right);
    Ok(Number::from_natural(left.unsigned_abs() / common * right.unsigned_abs()))
}
