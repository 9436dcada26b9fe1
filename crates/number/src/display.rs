//! Numbers as `write/1` shows them: text that reads back as the same number.

use std::fmt::{self, Display, Formatter};

use crate::number::Number;

impl Display for Number {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Number::Int(value) => write!(out, "{value}"),
            Number::Big(value) => write!(out, "{value}"),
            Number::Rational(value) => write!(out, "{}r{}", value.numerator(), value.denominator()),
            Number::Float(value) => write_float(out, *value),
        }
    }
}

/// Always with a point. An exponent is used below 0.0001, and for whole numbers of over 15 digits.
fn write_float(out: &mut Formatter<'_>, value: f64) -> fmt::Result {
    if value.is_nan() {
        return out.write_str("1.5NaN");
    }
    if value.is_sign_negative() {
        out.write_str("-")?;
    }
    if value.is_infinite() {
        return out.write_str("1.0Inf");
    }
    let scientific = shortest(value.abs());
    let (mantissa, exponent) = scientific.split_once('e').ok_or(fmt::Error)?;
    let exponent: isize = exponent.parse().map_err(|_| fmt::Error)?;
    let (first, rest) = (&mantissa[..1], mantissa.get(2..).unwrap_or(""));
    let places = exponent.unsigned_abs();
    match exponent {
        -4..0 => write!(out, "0.{first:0>places$}{rest}"),
        0.. if places < rest.len() => write!(out, "{first}{}.{}", &rest[..places], &rest[places..]),
        0..15 => write!(out, "{first}{rest:0<places$}.0"),
        _ => write!(out, "{first}.{rest:0<1}e{exponent:+}"),
    }
}

/// The fewest digits that identify the float, as `1.25e3`.
fn shortest(value: f64) -> String {
    let text = format!("{value:e}");
    // From 16 digits on, two candidates can be equally near. Rust takes the upper one, unless it
    // is given a precision: then it takes the even one, as SWI-Prolog does.
    if let Some(length @ 17..) = text.find('e') {
        let even = format!("{value:.*e}", length - 2);
        if even.parse() == Ok(value) {
            return even;
        }
    }
    text
}
