//! The four operations on rationals, whose time is nearly all spent finding common divisors.
//!
//! These look for as few as they can, as in Knuth's section 4.5.1, and find those of up to two words
//! without a branch that depends on the digits. dashu's own operations take several times as long.
#![allow(unsafe_code)]

use dashu_int::ops::{Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::{RBig, Relaxed};

/// The rational of parts that have no common divisor, which is not checked.
pub fn in_lowest_terms(numerator: IBig, denominator: UBig) -> RBig {
    // SAFETY: both are transparent wrappers of one type, and differ only in that promise.
    unsafe { std::mem::transmute::<Relaxed, RBig>(Relaxed::from_parts(numerator, denominator)) }
}

/// Stein's algorithm, for odd numbers.
fn odd_divisor(mut one: u128, mut other: u128) -> u128 {
    while one.min(other) >> 64 != 0 {
        let difference = one.abs_diff(other);
        if difference == 0 {
            return one;
        }
        (one, other) = (one.min(other), difference >> difference.trailing_zeros());
    }
    // One division brings a much larger number down to the size of the smaller.
    let (mut one, larger) = (one.min(other) as u64, one.max(other));
    let mut difference = (larger % u128::from(one)) as u64;
    while difference != 0 {
        let other = difference >> difference.trailing_zeros();
        (one, difference) = (one.min(other), one.abs_diff(other));
    }
    one.into()
}

fn common_divisor(one: &UBig, other: &UBig) -> UBig {
    match (u128::try_from(one), u128::try_from(other)) {
        (Ok(one @ 1..), Ok(other @ 1..)) => {
            let odd = odd_divisor(one >> one.trailing_zeros(), other >> other.trailing_zeros());
            (odd << (one | other).trailing_zeros()).into()
        }
        _ => one.gcd(other),
    }
}

/// Divides both by what they have in common.
fn cancel(above: IBig, below: UBig) -> (IBig, UBig) {
    let divisor =
        if below.is_one() { UBig::ONE } else { common_divisor(&(&above).unsigned_abs(), &below) };
    if divisor.is_one() { (above, below) } else { (above / &divisor, below / divisor) }
}

pub(crate) fn sum(left: RBig, right: RBig) -> RBig {
    let ((a, b), (c, d)) = (left.into_parts(), right.into_parts());
    let shared = common_divisor(&b, &d);
    if shared.is_one() {
        return in_lowest_terms(a * &d + c * &b, b * d);
    }
    let (b, d) = (b / &shared, d / &shared);
    let (numerator, shared) = cancel(a * &d + c * &b, shared);
    in_lowest_terms(numerator, b * d * shared)
}

pub(crate) fn difference(left: RBig, right: RBig) -> RBig {
    sum(left, -right)
}

pub(crate) fn product(left: RBig, right: RBig) -> RBig {
    let ((a, b), (c, d)) = (left.into_parts(), right.into_parts());
    let ((a, d), (c, b)) = (cancel(a, d), cancel(c, b));
    in_lowest_terms(a * c, b * d)
}

/// `right` must not be zero.
pub(crate) fn quotient(left: RBig, right: RBig) -> RBig {
    let (numerator, denominator) = right.into_parts();
    let (sign, size) = numerator.into_parts();
    product(left, in_lowest_terms(IBig::from_parts(sign, denominator), size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_operations_agree_with_dashus_at_every_width() {
        let factors =
            [1_u128, 2, 12, 35, u64::MAX.into(), (1 << 64) + 1, 3 << 70, 7 << 100, u128::MAX];
        let sizes: Vec<UBig> =
            factors.iter().flat_map(|&it| [1_u8, 21].map(|by| UBig::from(it) * by)).collect();
        let mut values = vec![RBig::ZERO];
        for (place, above) in sizes.iter().enumerate() {
            let above = IBig::from(above.clone()) * IBig::from([-1, 1, 1][place % 3]);
            values.extend(sizes.iter().map(|below| RBig::from_parts(above.clone(), below.clone())));
        }
        for (left, right) in
            values.iter().step_by(5).flat_map(|left| values.iter().map(move |it| (left, it)))
        {
            let parts =
                |operate: fn(RBig, RBig) -> RBig| operate(left.clone(), right.clone()).into_parts();
            assert_eq!(parts(sum), (left + right).into_parts());
            assert_eq!(parts(difference), (left - right).into_parts());
            assert_eq!(parts(product), (left * right).into_parts());
            assert!(right.is_zero() || parts(quotient) == (left / right).into_parts());
        }
    }
}
