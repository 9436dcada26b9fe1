//! Numbers as `~d`, `~f`, `~e` and `~g` write them. Floats are rounded as C's `printf` rounds
//! them; integers and rationals are exact however large, and round halves away from zero.

use knave_number::{IBig, Number, RBig, UBig};

/// Rust formats no more places than fit in 16 bits, and no float has a digit this far out.
const EXACT_PLACES: usize = 1100;

/// An integer's text with a point before its last `places` digits, and the rest in groups.
pub fn pointed(integer: &str, places: usize, groups: Option<(usize, char)>) -> String {
    let (sign, digits) = integer.split_at(usize::from(integer.starts_with('-')));
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let mut text = sign.to_owned();
    for (index, digit) in whole.char_indices() {
        let starts_group =
            |&(size, _): &(usize, char)| index > 0 && (whole.len() - index).is_multiple_of(size);
        text.extend(groups.filter(starts_group).map(|(_, separator)| separator));
        text.push(digit);
    }
    if places > 0 {
        text.extend([".", fraction]);
    }
    text
}

/// `~Nf`.
pub fn fixed(number: &Number, places: usize) -> String {
    match exact(number) {
        Ok((sign, value)) => {
            sign.to_owned() + &pointed(&scaled(&value, places as isize), places, None)
        }
        Err(float) if !float.is_finite() => special(float),
        Err(float) => format!("{float:.*}", places.min(EXACT_PLACES)) + &zeros_beyond_exact(places),
    }
}

/// `~Ne`.
pub fn scientific(number: &Number, places: usize) -> String {
    match number {
        &Number::Float(float) if !float.is_finite() => special(float),
        _ => {
            let (mantissa, exponent) = mantissa_and_exponent(number, places);
            format!("{mantissa}e{exponent:+03}")
        }
    }
}

/// `~Ng`: whichever of the two is shorter for this many digits, without trailing zeros.
pub fn general(number: &Number, digits: usize) -> String {
    if let &Number::Float(float) = number
        && !float.is_finite()
    {
        return special(float);
    }
    let places = digits.saturating_sub(1);
    let trimmed = |text: String| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text,
    };
    match mantissa_and_exponent(number, places) {
        (_, exponent) if (-4..=places as isize).contains(&exponent) => {
            trimmed(fixed(number, (places as isize - exponent) as usize))
        }
        (mantissa, exponent) => format!("{}e{exponent:+03}", trimmed(mantissa)),
    }
}

fn mantissa_and_exponent(number: &Number, places: usize) -> (String, isize) {
    match exact(number) {
        Ok((_, value)) if value.is_zero() => (pointed("0", places, None), 0),
        Ok((sign, value)) => {
            // Counting digits gives the exponent, or one too many; rounding up may add one again.
            let length = |text: String| text.len() as isize;
            let lowest =
                length(value.numerator().to_string()) - length(value.denominator().to_string()) - 1;
            let mut exponent = lowest;
            loop {
                let digits = scaled(&value, places as isize - exponent);
                if digits.len() <= places + 1 {
                    return (sign.to_owned() + &pointed(&digits, places, None), exponent);
                }
                exponent += 1;
            }
        }
        Err(float) => {
            let text = format!("{float:.*e}", places.min(EXACT_PLACES));
            let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
            (mantissa.to_owned() + &zeros_beyond_exact(places), exponent.parse().unwrap_or(0))
        }
    }
}

/// The sign and magnitude of an integer or rational, or else the float.
fn exact(number: &Number) -> Result<(&'static str, RBig), f64> {
    let value = match number {
        Number::Int(value) => RBig::from(*value),
        Number::Big(value) => RBig::from(value.clone()),
        Number::Rational(value) => value.clone(),
        Number::Float(float) => return Err(*float),
    };
    Ok(if *value.numerator() < IBig::ZERO { ("-", -value) } else { ("", value) })
}

/// The digits of `value` times ten to the `power`, rounded.
fn scaled(value: &RBig, power: isize) -> String {
    if value.is_int() && power > 0 {
        let zeros = if value.is_zero() { 0 } else { power as usize };
        return value.numerator().to_string() + &"0".repeat(zeros);
    }
    let factor = RBig::from(UBig::from(10_u8).pow(power.unsigned_abs()));
    (if power < 0 { value / factor } else { value * factor }).round().to_string()
}

fn zeros_beyond_exact(places: usize) -> String {
    "0".repeat(places.saturating_sub(EXACT_PLACES))
}

fn special(float: f64) -> String {
    float.to_string().to_lowercase()
}
