//! Numbers as `write/1` shows them: text that reads back as the same number.

use std::fmt::{self, Display, Formatter};

use crate::Number;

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

/// The shortest digits that identify the float, always with a point. An exponent is used below
/// 0.0001, and for whole numbers of more than 15 digits.
fn write_float(out: &mut Formatter<'_>, value: f64) -> fmt::Result {
    let magnitude = value.abs();
    let whole = value.fract() == 0.0;
    if value.is_nan() {
        out.write_str("1.5NaN")
    } else if value.is_infinite() {
        out.write_str(if value < 0.0 { "-1.0Inf" } else { "1.0Inf" })
    } else if whole && magnitude < 1e15 {
        write!(out, "{value}.0")
    } else if !whole && magnitude >= 1e-4 {
        write!(out, "{value}")
    } else {
        let scientific = format!("{value:e}");
        let (digits, exponent) = scientific.split_once('e').ok_or(fmt::Error)?;
        let point = if digits.contains('.') { "" } else { ".0" };
        let sign = if whole { "+" } else { "" };
        write!(out, "{digits}{point}e{sign}{exponent}")
    }
}
