//! The two orders of numbers: by value for arithmetic, and the total standard order of terms.

use std::cmp::Ordering;

use crate::number::Number;
use Number::{Big, Float, Int, Rational};
use dashu_ratio::RBig;

impl Number {
    /// Arithmetic comparison, `None` when either is NaN. An exact number that meets a float is
    /// first rounded to a float, so `9007199254740993 =:= 9007199254740992.0`.
    #[inline]
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        match (self, other) {
            (Int(left), Int(right)) => Some(left.cmp(right)),
            (Float(left), Float(right)) => left.partial_cmp(right),
            _ => self.compare_mixed(other),
        }
    }

    fn compare_mixed(&self, other: &Number) -> Option<Ordering> {
        Some(match (self, other) {
            // An exact number may round to infinity, but is less than it.
            (Float(left), _) if left.is_infinite() => left.total_cmp(&0.0),
            (_, Float(right)) if right.is_infinite() => 0.0_f64.total_cmp(right),
            (Float(_), _) | (_, Float(_)) => self.to_f64().partial_cmp(&other.to_f64())?,
            (Int(left), Int(right)) => left.cmp(right),
            (Big(left), Big(right)) => left.cmp(right),
            // A big integer lies beyond every small one, so its sign decides.
            (Big(_), Int(_)) if self.is_negative() => Ordering::Less,
            (Big(_), Int(_)) => Ordering::Greater,
            (Rational(left), Rational(right)) => left.cmp(right),
            (Rational(left), Int(right)) => left.cmp(&RBig::from(*right)),
            (Rational(left), Big(right)) => left.cmp(&RBig::from(right.clone())),
            (Int(_), Big(_)) | (_, Rational(_)) => other.compare_mixed(self)?.reverse(),
        })
    }

    /// The order of `compare/3`: by value, with NaN first, `-0.0` before `0.0`, and a float before
    /// an exact number that compares equal to it.
    #[inline]
    pub fn standard_order(&self, other: &Number) -> Ordering {
        match (self.compare(other), self, other) {
            (Some(Ordering::Equal), Float(left), Float(right)) => left.total_cmp(right),
            (Some(Ordering::Equal), Float(_), _) => Ordering::Less,
            (Some(Ordering::Equal), _, Float(_)) => Ordering::Greater,
            (Some(order), _, _) => order,
            (None, _, _) => other.is_nan().cmp(&self.is_nan()),
        }
    }

    pub(crate) fn is_nan(&self) -> bool {
        matches!(self, Float(value) if value.is_nan())
    }
}
