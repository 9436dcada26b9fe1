//! Powers and roots. `**` and `^` are one function, which is exact wherever its operands allow.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, EstimatedLog2};

use crate::context::Context;
use crate::convert::width;
use crate::number::{Error, Number, UNDEFINED, Value, ZERO_DIVISOR};
use crate::{basic, float};
use Number::{Big, Float, Int, Rational};
use dashu_int::{IBig, Sign, UBig};
use dashu_ratio::RBig;

pub(crate) fn power(context: &mut Context, base: Number, exponent: Number) -> Value {
    if let (Int(base), Int(exponent @ 0..64)) = (&base, &exponent)
        && let Some(result) = i128::from(*base).checked_pow(*exponent as u32)
    {
        return Ok(Number::from_wide(result));
    }
    if exponent.is_zero() || base == Int(1) {
        return Ok(Int(1));
    }
    if base.is_zero() && exponent.is_negative() {
        return Err(ZERO_DIVISOR);
    }
    match (base, exponent) {
        (Int(0), exponent) if !exponent.is_nan() => Ok(Int(0)),
        (base, Rational(exponent)) => fractional_power(context, base, exponent),
        (base @ Float(_), exponent) | (base, exponent @ Float(_)) => {
            float::binary(base, exponent, f64::powf)
        }
        (base @ (Int(..=-2 | 2..) | Big(_)), exponent)
            if exponent.is_negative() && !context.prefer_rationals =>
        {
            float::binary(base, exponent, f64::powf)
        }
        (base, exponent) => exact_power(context, base, exponent.into_integer()?),
    }
}

/// An exact base other than zero, to an integer power.
fn exact_power(context: &Context, base: Number, exponent: IBig) -> Value {
    let (direction, count) = exponent.into_parts();
    let inverse = direction == Sign::Negative;
    match base {
        Int(unit @ (1 | -1)) => Ok(Int(if count.bit(0) { unit } else { 1 })),
        Int(_) | Big(_) if !inverse => Ok(raise(context, &base.into_integer()?, &count)?.into()),
        _ => {
            let (numerator, denominator) = base.into_rational()?.into_parts();
            let above = raise(context, &numerator, &count)?;
            let below = raise(context, &denominator.into(), &count)?;
            let (above, below) = if inverse { (below, above) } else { (above, below) };
            Ok(RBig::from_parts_signed(above, below).into())
        }
    }
}

fn raise(context: &Context, base: &IBig, count: &UBig) -> Result<IBig, Error> {
    let count = usize::try_from(count).map_err(|_| Error::Resource)?;
    context.reserve((f64::from(base.log2_bounds().1) * count as f64) as usize)?;
    Ok(base.pow(count))
}

/// A negative base has a real root of odd degree; an exact base may have an exact one.
fn fractional_power(context: &mut Context, base: Number, exponent: RBig) -> Value {
    if base.is_negative() {
        if !exponent.denominator().bit(0) {
            return Err(UNDEFINED);
        }
        let is_odd = exponent.numerator().trailing_zeros() == Some(0);
        let magnitude = basic::negate(context, base)?;
        let result = fractional_power(context, magnitude, exponent)?;
        return if is_odd { basic::negate(context, result) } else { Ok(result) };
    }
    match exact_root(&base, exponent.denominator()) {
        Some(root) => exact_power(context, root, exponent.into_parts().0),
        None => float::binary(base, Rational(exponent), f64::powf),
    }
}

fn exact_root(value: &Number, degree: &UBig) -> Option<Number> {
    let degree = usize::try_from(degree).ok()?;
    let root = |value: IBig| {
        let (root, remainder) = root_and_remainder(&value, degree);
        remainder.is_zero().then_some(root)
    };
    let (numerator, denominator) = value.clone().into_rational().ok()?.into_parts();
    Some(RBig::from_parts_signed(root(numerator)?, root(denominator.into())?).into())
}

/// The degree is positive, and odd if the value is negative.
fn root_and_remainder(value: &IBig, degree: usize) -> (IBig, IBig) {
    if degree >= width(value) {
        return (value.signum(), value - value.signum());
    }
    let root = value.nth_root(degree);
    let remainder = value - root.pow(degree);
    (root, remainder)
}

impl Number {
    /// The integer's root of this degree, rounded toward zero, and what its power leaves over.
    pub fn root_and_remainder(self, degree: Number) -> Result<(Number, Number), Error> {
        let (degree, value) = (degree.into_positive()?, self.into_integer()?);
        if value.sign() == Sign::Negative && !degree.bit(0) {
            return Err(UNDEFINED);
        }
        let (root, remainder) = root_and_remainder(&value, degree.try_into().unwrap_or(usize::MAX));
        Ok((root.into(), remainder.into()))
    }
}

pub(crate) fn modular(_: &mut Context, base: Number, exponent: Number, modulus: Number) -> Value {
    let (base, exponent) = (base.into_natural()?, exponent.into_natural()?);
    let modulus = modulus.into_positive()?;
    if modulus.is_one() {
        return Ok(Int(0));
    }
    Ok(Number::from_natural(ConstDivisor::new(modulus).reduce(base).pow(&exponent).residue()))
}
