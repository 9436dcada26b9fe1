//! From floats and rationals to exact numbers, and to their parts.

use crate::context::Context;
use crate::convert::finite;
use crate::number::{Error, Number, UNDEFINED, Value};
use Number::{Float, Int, Rational};
use dashu_int::IBig;
use dashu_ratio::RBig;

/// An infinity or a NaN has no nearest integer, and stays as it is.
#[inline]
fn to_integer(value: Number, float: impl Fn(f64) -> f64, exact: fn(&RBig) -> IBig) -> Value {
    match value {
        Float(value) if value.abs() < i64::MAX as f64 => Ok(Int(float(value) as i64)),
        // A float this large is whole already.
        Float(value) if value.is_finite() => exactly(value).map(Number::from),
        Rational(value) => Ok(exact(&value).into()),
        other => Ok(other),
    }
}

pub(crate) fn round(_: &mut Context, value: Number) -> Value {
    to_integer(value, f64::round, RBig::round)
}

pub(crate) fn floor(_: &mut Context, value: Number) -> Value {
    to_integer(value, f64::floor, RBig::floor)
}

pub(crate) fn ceiling(_: &mut Context, value: Number) -> Value {
    to_integer(value, f64::ceil, RBig::ceil)
}

pub(crate) fn truncate(_: &mut Context, value: Number) -> Value {
    to_integer(value, f64::trunc, RBig::trunc)
}

pub(crate) fn integer_part(context: &mut Context, value: Number) -> Value {
    match value {
        Float(value) => finite(value.trunc()).map(Float),
        exact => truncate(context, exact),
    }
}

pub(crate) fn fractional_part(_: &mut Context, value: Number) -> Value {
    match value {
        Float(value) => finite(libm::modf(value).0).map(Float),
        Rational(value) => Ok(value.fract().into()),
        _ => Ok(Int(0)),
    }
}

fn exactly(value: f64) -> Result<RBig, Error> {
    let error = if value.is_nan() { UNDEFINED } else { Error::Evaluation("rational_overflow") };
    RBig::try_from(value).map_err(|_| error)
}

pub(crate) fn rational(_: &mut Context, value: Number) -> Value {
    match value {
        Float(value) => exactly(value).map(Number::from),
        exact => Ok(exact),
    }
}

/// The first convergent of the float's continued fraction that rounds back to the float.
pub(crate) fn rationalize(_: &mut Context, value: Number) -> Value {
    let Float(target) = value else { return Ok(value) };
    let mut rest = exactly(target)?;
    let (mut numerators, mut denominators) = ([IBig::ZERO, IBig::ONE], [IBig::ONE, IBig::ZERO]);
    loop {
        let term = rest.floor();
        for [older, newer] in [&mut numerators, &mut denominators] {
            *older += &term * &*newer;
            std::mem::swap(older, newer);
        }
        let convergent = RBig::from_parts_signed(numerators[1].clone(), denominators[1].clone());
        rest -= RBig::from(term);
        if rest.is_zero() || convergent.to_f64().value() == target {
            return Ok(convergent.into());
        }
        rest = RBig::ONE / rest;
    }
}

pub(crate) fn numerator(_: &mut Context, value: Number) -> Value {
    Ok(value.into_rational()?.into_parts().0.into())
}

pub(crate) fn denominator(_: &mut Context, value: Number) -> Value {
    Ok(Number::from_natural(value.into_rational()?.into_parts().1))
}
