//! Integers as strings of bits, in two's complement without end.
//! dashu keeps magnitudes of up to 128 bits inline, so bitboards allocate nothing.

use dashu_int::ops::BitTest;

use crate::context::Context;
use crate::convert::width;
use crate::number::{Number, Value};
use Number::Int;
use dashu_int::{IBig, Sign};

pub(crate) fn and(_: &mut Context, left: Number, right: Number) -> Value {
    match (left, right) {
        (Int(left), Int(right)) => Ok(Int(left & right)),
        (left, right) => Ok((left.into_integer()? & right.into_integer()?).into()),
    }
}

pub(crate) fn or(_: &mut Context, left: Number, right: Number) -> Value {
    match (left, right) {
        (Int(left), Int(right)) => Ok(Int(left | right)),
        (left, right) => Ok((left.into_integer()? | right.into_integer()?).into()),
    }
}

pub(crate) fn xor(_: &mut Context, left: Number, right: Number) -> Value {
    match (left, right) {
        (Int(left), Int(right)) => Ok(Int(left ^ right)),
        (left, right) => Ok((left.into_integer()? ^ right.into_integer()?).into()),
    }
}

pub(crate) fn complement(_: &mut Context, value: Number) -> Value {
    match value {
        Int(value) => Ok(Int(!value)),
        other => Ok((!other.into_integer()?).into()),
    }
}

pub(crate) fn shift_left(context: &mut Context, value: Number, places: Number) -> Value {
    match (value, places) {
        (Int(value), Int(places @ 0..=64)) => Ok(Number::from_wide(i128::from(value) << places)),
        (value, places) => shift(context, value.into_integer()?, places.into_integer()?),
    }
}

pub(crate) fn shift_right(context: &mut Context, value: Number, places: Number) -> Value {
    match (value, places) {
        (Int(value), Int(places @ 0..)) => Ok(Int(value >> places.min(63))),
        (value, places) => shift(context, value.into_integer()?, -places.into_integer()?),
    }
}

/// Multiplies by two to the power `places`, rounding down.
fn shift(context: &Context, value: IBig, places: IBig) -> Value {
    let (direction, distance) = places.into_parts();
    let distance = usize::try_from(distance).unwrap_or(usize::MAX);
    if direction == Sign::Positive && !value.is_zero() {
        context.reserve(width(&value).saturating_add(distance))?;
        Ok((value << distance).into())
    } else if distance >= width(&value) {
        Ok(Int(if value.sign() == Sign::Negative { -1 } else { 0 }))
    } else {
        Ok((value >> distance).into())
    }
}

pub(crate) fn most_significant(_: &mut Context, value: Number) -> Value {
    match value {
        Int(value @ 1..) => Ok(Int(value.ilog2().into())),
        other => Ok(Int(other.into_positive()?.bit_len() as i64 - 1)),
    }
}

pub(crate) fn least_significant(_: &mut Context, value: Number) -> Value {
    match value {
        Int(value @ 1..) => Ok(Int(value.trailing_zeros().into())),
        other => Ok(Int(other.into_positive()?.trailing_zeros().unwrap_or(0) as i64)),
    }
}

pub(crate) fn count_ones(_: &mut Context, value: Number) -> Value {
    match value {
        Int(value @ 0..) => Ok(Int(value.count_ones().into())),
        other => Ok(Int(other.into_natural()?.count_ones() as i64)),
    }
}

pub(crate) fn get_bit(_: &mut Context, value: Number, index: Number) -> Value {
    if let (Int(value @ 0..), Int(index @ 0..64)) = (&value, &index) {
        return Ok(Int((value >> index) & 1));
    }
    // Both type errors come before either domain error.
    let (value, index) = (Number::from(value.into_integer()?), Number::from(index.into_integer()?));
    let (index, value) = (index.into_natural()?, value.into_natural()?);
    Ok(Int(usize::try_from(index).is_ok_and(|index| value.bit(index)).into()))
}
