//! The functions that take any number and keep its kind: the four operations, signs and extremes.
//! Mixed operands meet in the wider kind: integer, then rational, then float.

use std::cmp::Ordering;

use dashu_int::ops::DivRem;

use crate::context::Context;
use crate::convert::{finite, rational_width, width};
use crate::fraction;
use crate::number::{Error, Number, UNDEFINED, Value, ZERO_DIVISOR};
use Number::{Big, Float, Int, Rational};
use dashu_int::IBig;
use dashu_ratio::RBig;

enum Operands {
    Integers(IBig, IBig),
    Rationals(RBig, RBig),
    Floats(f64, f64),
}

#[inline]
fn widen(left: Number, right: Number) -> Result<Operands, Error> {
    Ok(match (&left, &right) {
        // An infinity or a NaN shows in the result, which is checked.
        (Float(left), Float(right)) => Operands::Floats(*left, *right),
        (Float(left), _) => Operands::Floats(*left, right.operand()?),
        (_, Float(right)) => Operands::Floats(left.operand()?, *right),
        (Rational(_), _) | (_, Rational(_)) => {
            Operands::Rationals(left.into_rational()?, right.into_rational()?)
        }
        _ => Operands::Integers(left.into_integer()?, right.into_integer()?),
    })
}

/// Every operation on two rationals multiplies parts of one by parts of the other.
fn combine(context: &Context, left: RBig, right: RBig, operate: fn(RBig, RBig) -> RBig) -> Value {
    context.reserve(rational_width(&left) + rational_width(&right))?;
    Ok(operate(left, right).into())
}

pub(crate) fn add(context: &mut Context, left: Number, right: Number) -> Value {
    if let (Int(left), Int(right)) = (&left, &right) {
        return Ok(Number::from_wide(i128::from(*left) + i128::from(*right)));
    }
    match widen(left, right)? {
        Operands::Floats(left, right) => finite(left + right).map(Float),
        Operands::Integers(left, right) => Ok((left + right).into()),
        Operands::Rationals(left, right) => combine(context, left, right, fraction::sum),
    }
}

pub(crate) fn subtract(context: &mut Context, left: Number, right: Number) -> Value {
    if let (Int(left), Int(right)) = (&left, &right) {
        return Ok(Number::from_wide(i128::from(*left) - i128::from(*right)));
    }
    match widen(left, right)? {
        Operands::Floats(left, right) => finite(left - right).map(Float),
        Operands::Integers(left, right) => Ok((left - right).into()),
        Operands::Rationals(left, right) => combine(context, left, right, fraction::difference),
    }
}

pub(crate) fn multiply(context: &mut Context, left: Number, right: Number) -> Value {
    if let (Int(left), Int(right)) = (&left, &right) {
        return Ok(Number::from_wide(i128::from(*left) * i128::from(*right)));
    }
    match widen(left, right)? {
        Operands::Floats(left, right) => finite(left * right).map(Float),
        Operands::Integers(left, right) => {
            context.reserve(width(&left) + width(&right))?;
            Ok((left * right).into())
        }
        Operands::Rationals(left, right) => combine(context, left, right, fraction::product),
    }
}

/// `/` is exact where the quotient of integers is whole, or an operand is a rational.
pub(crate) fn divide(context: &mut Context, left: Number, right: Number) -> Value {
    match (&left, &right) {
        (Int(left), Int(right)) if left.checked_rem(*right) == Some(0) => Ok(Int(left / right)),
        (Float(_), _) | (_, Float(_)) => divide_floats(&left, &right),
        (_, Int(0)) => Err(ZERO_DIVISOR),
        (Rational(_), _) | (_, Rational(_)) => rational_divide(context, left, right),
        _ if context.prefer_rationals => rational_divide(context, left, right),
        (Int(left), Int(right)) if *right != -1 => Ok(Float(*left as f64 / *right as f64)),
        _ => match left.clone().into_integer()?.div_rem(right.clone().into_integer()?) {
            (quotient, remainder) if remainder.is_zero() => Ok(quotient.into()),
            _ => divide_floats(&left, &right),
        },
    }
}

/// `/` as ISO has it, which gives a float even where the quotient is whole.
pub(crate) fn divide_to_float(context: &mut Context, left: Number, right: Number) -> Value {
    divide(context, left, right)?.operand().map(Float)
}

fn divide_floats(left: &Number, right: &Number) -> Value {
    match (left, right) {
        (Float(left), Float(right)) if right.is_infinite() => finite(left / right).map(Float),
        (_, Float(right)) if right.is_infinite() => Ok(Int(0)),
        _ => match (left.operand()?, right.operand()?) {
            (0.0, 0.0) => Err(UNDEFINED),
            (_, 0.0) => Err(ZERO_DIVISOR),
            (left, right) => finite(left / right).map(Float),
        },
    }
}

pub(crate) fn rational_divide(context: &mut Context, left: Number, right: Number) -> Value {
    let (left, right) = (left.into_rational()?, right.into_rational()?);
    if right.is_zero() {
        Err(ZERO_DIVISOR)
    } else {
        combine(context, left, right, fraction::quotient)
    }
}

pub(crate) fn negate(_: &mut Context, value: Number) -> Value {
    Ok(match value {
        Int(value) => Number::from_wide(-i128::from(value)),
        Float(value) if value.is_nan() => Float(value),
        Float(value) => Float(-value),
        Big(value) => (-value).into(),
        Rational(value) => Rational(-value),
    })
}

pub(crate) fn absolute(context: &mut Context, value: Number) -> Value {
    copy_sign(context, value, Int(1))
}

pub(crate) fn sign(_: &mut Context, value: Number) -> Value {
    Ok(match value {
        Int(value) => Int(value.signum()),
        Float(0.0) => Float(0.0),
        Float(value) => Float(value.signum()),
        exact => Int(if exact.is_negative() { -1 } else { 1 }),
    })
}

pub(crate) fn copy_sign(context: &mut Context, magnitude: Number, sign: Number) -> Value {
    let has_minus = |number: &Number| match number {
        Float(value) => value.is_sign_negative(),
        exact => exact.is_negative(),
    };
    if has_minus(&magnitude) == has_minus(&sign) {
        Ok(magnitude)
    } else {
        negate(context, magnitude)
    }
}

pub(crate) fn maximum(_: &mut Context, left: Number, right: Number) -> Value {
    Ok(extreme(left, right, Ordering::Greater))
}

pub(crate) fn minimum(_: &mut Context, left: Number, right: Number) -> Value {
    Ok(extreme(left, right, Ordering::Less))
}

/// A NaN is passed over. Of equal numbers `-0.0` counts as the lesser, and else a float is chosen.
#[inline]
fn extreme(left: Number, right: Number, wanted: Ordering) -> Number {
    let is_minus_zero = |number: &Number| number.is_zero() && number.to_f64().is_sign_negative();
    let keep_left = match left.compare(&right) {
        None => right.is_nan(),
        Some(Ordering::Equal) => match is_minus_zero(&right).cmp(&is_minus_zero(&left)) {
            Ordering::Equal => matches!(left, Float(_)),
            order => order == wanted,
        },
        Some(order) => order == wanted,
    };
    if keep_left { left } else { right }
}
