//! Conversions into the canonical form, and out of it with the checks that operands need.

use dashu_int::ops::BitTest;

use crate::number::{Error, FLOAT_OVERFLOW, Number, UNDEFINED};
use Number::{Big, Float, Int, Rational};
use dashu_int::{IBig, Sign, UBig};
use dashu_ratio::RBig;

impl From<IBig> for Number {
    #[inline]
    fn from(value: IBig) -> Self {
        i64::try_from(&value).map_or(Big(value), Int)
    }
}

impl From<RBig> for Number {
    fn from(value: RBig) -> Self {
        if value.is_int() { value.into_parts().0.into() } else { Rational(value) }
    }
}

impl Number {
    /// The nearest float, which is infinite for an exact number beyond the floats' range.
    #[inline]
    pub fn to_f64(&self) -> f64 {
        match self {
            Int(value) => *value as f64,
            Float(value) => *value,
            Big(value) => value.to_f64().value(),
            Rational(value) => value.to_f64().value(),
        }
    }

    /// The value of an integer; an error for any other number.
    #[inline]
    pub fn into_integer(self) -> Result<IBig, Error> {
        match self {
            Int(value) => Ok(value.into()),
            Big(value) => Ok(value),
            Float(value) => Err(Error::Type("integer", Float(finite(value)?))),
            Rational(_) => Err(Error::Type("integer", self)),
        }
    }

    /// The value of an integer or a rational; a type error for a float.
    pub fn into_rational(self) -> Result<RBig, Error> {
        match self {
            Int(value) => Ok(value.into()),
            Big(value) => Ok(value.into()),
            Rational(value) => Ok(value),
            Float(value) => Err(Error::Type("rational", Float(finite(value)?))),
        }
    }

    #[inline]
    pub(crate) fn from_wide(value: i128) -> Number {
        i64::try_from(value).map_or_else(|_| Big(value.into()), Int)
    }

    pub(crate) fn from_natural(value: UBig) -> Number {
        IBig::from(value).into()
    }

    #[inline]
    pub(crate) fn into_natural(self) -> Result<UBig, Error> {
        match self.into_integer()?.into_parts() {
            (Sign::Positive, magnitude) => Ok(magnitude),
            (sign, magnitude) => {
                Err(Error::Domain("not_less_than_zero", IBig::from_parts(sign, magnitude).into()))
            }
        }
    }

    #[inline]
    pub(crate) fn into_positive(self) -> Result<UBig, Error> {
        match self.into_integer()?.into_parts() {
            (Sign::Positive, magnitude) if !magnitude.is_zero() => Ok(magnitude),
            (sign, magnitude) => {
                Err(Error::Domain("not_less_than_one", IBig::from_parts(sign, magnitude).into()))
            }
        }
    }

    /// The number as the operand of a float operation.
    #[inline]
    pub(crate) fn operand(&self) -> Result<f64, Error> {
        finite(self.to_f64())
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        matches!(self, Int(0) | Float(0.0))
    }

    #[inline]
    pub(crate) fn is_negative(&self) -> bool {
        match self {
            Int(value) => *value < 0,
            Float(value) => *value < 0.0,
            Big(value) => value.sign() == Sign::Negative,
            Rational(value) => value.sign() == Sign::Negative,
        }
    }
}

/// How many bits the integer's magnitude takes.
#[inline]
pub(crate) fn width(value: &IBig) -> usize {
    let (_, words) = value.as_sign_words();
    words.last().map_or(0, |top| (words.len() - 1) * size_of_val(top) * 8 + top.bit_len())
}

/// How many bits the larger of numerator and denominator takes.
pub(crate) fn rational_width(value: &RBig) -> usize {
    width(value.numerator()).max(value.denominator().bit_len())
}

#[inline]
pub(crate) fn finite(value: f64) -> Result<f64, Error> {
    if value.is_finite() {
        Ok(value)
    } else if value.is_nan() {
        Err(UNDEFINED)
    } else {
        Err(FLOAT_OVERFLOW)
    }
}
