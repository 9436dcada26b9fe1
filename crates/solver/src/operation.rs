//! The arithmetic functions that are not linear, and what each means on integers.

use crate::arithmetic::Arithmetic;
use crate::bound::Bound;
use crate::stop::Stop;
use knave_number::{IBig, UBig};

/// The most bits that a power may have.
const POWER_BITS: usize = 1 << 28;

/// A function of two integers. Those of one ignore the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Times,
    /// Division that rounds toward zero.
    Quotient,
    /// Division that rounds down.
    FloorQuotient,
    /// Division, defined where it leaves no remainder.
    ExactQuotient,
    /// What `Quotient` leaves.
    Remainder,
    /// What `FloorQuotient` leaves.
    Modulo,
    /// Defined for a negative exponent only if the base is 1 or -1.
    Power,
    Minimum,
    Maximum,
    Absolute,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    BitNot,
    MostSignificantBit,
    LeastSignificantBit,
    PopulationCount,
}

impl Operation {
    pub fn is_unary(self) -> bool {
        use Operation::*;
        matches!(
            self,
            Absolute | BitNot | MostSignificantBit | LeastSignificantBit | PopulationCount
        )
    }

    /// Whether it has a value for all arguments.
    pub fn is_total(self) -> bool {
        use Operation::*;
        matches!(self, Times | Minimum | Maximum | Absolute | ShiftRight)
            || matches!(self, BitAnd | BitOr | BitXor | BitNot)
    }

    pub(crate) fn divides(self) -> bool {
        use Operation::*;
        matches!(self, Quotient | FloorQuotient | ExactQuotient | Remainder | Modulo)
    }

    /// The result, or [`Stop::Conflict`] where there is none, or [`Stop::TooLarge`].
    pub fn apply(self, left: &IBig, right: &IBig) -> Result<IBig, Stop> {
        if self.divides() && right.is_zero() {
            return Err(Stop::Conflict);
        }
        let natural = || UBig::try_from(left.clone()).map_err(|_| Stop::Conflict);
        let rounds_up = || !(left % right).is_zero() && left.sign() != right.sign();
        Ok(match self {
            Operation::Times => left * right,
            Operation::Quotient => left / right,
            Operation::FloorQuotient => left / right - IBig::from(rounds_up()),
            Operation::ExactQuotient if (left % right).is_zero() => left / right,
            Operation::ExactQuotient => return Err(Stop::Conflict),
            Operation::Remainder => left % right,
            Operation::Modulo if rounds_up() => left % right + right,
            Operation::Modulo => left % right,
            Operation::Power => power(left, right, POWER_BITS)?,
            Operation::Minimum => left.min(right).clone(),
            Operation::Maximum => left.max(right).clone(),
            Operation::Absolute => left * left.signum(),
            Operation::ShiftRight if left.is_zero() => IBig::ZERO,
            Operation::ShiftRight if *right < IBig::ZERO => {
                left * power(&2.into(), &-right, POWER_BITS)?
            }
            Operation::ShiftRight => {
                let distance = usize::try_from(right).unwrap_or(usize::MAX).min(bit_length(left));
                if *left < IBig::ZERO { !(!left >> distance) } else { left >> distance }
            }
            Operation::BitAnd => left & right,
            Operation::BitOr => left | right,
            Operation::BitXor => left ^ right,
            Operation::BitNot => !left,
            Operation::MostSignificantBit if *left > IBig::ZERO => (bit_length(left) - 1).into(),
            Operation::MostSignificantBit => return Err(Stop::Conflict),
            Operation::LeastSignificantBit => {
                natural()?.trailing_zeros().ok_or(Stop::Conflict)?.into()
            }
            Operation::PopulationCount => natural()?.count_ones().into(),
        })
    }
}

/// The number of bits in the magnitude of `value`.
pub(crate) fn bit_length(value: &IBig) -> usize {
    let (_, words) = value.as_sign_words();
    let spare = words.last().map_or(0, |word| word.leading_zeros() as usize);
    size_of_val(words) * 8 - spare
}

/// `base` to the power `exponent`, if that has at most about `most_bits` bits.
pub(crate) fn power(base: &IBig, exponent: &IBig, most_bits: usize) -> Result<IBig, Stop> {
    let is_unit = Bound::Int(base.clone()).magnitude() == Bound::ONE;
    if exponent.is_zero() || is_unit && (exponent % IBig::from(2)).is_zero() {
        Ok(IBig::ONE)
    } else if is_unit || base.is_zero() && *exponent > IBig::ZERO {
        Ok(base.clone())
    } else if *exponent < IBig::ZERO {
        Err(Stop::Conflict)
    } else {
        let fits = |exponent: &usize| exponent.saturating_mul(bit_length(base) - 1) <= most_bits;
        usize::try_from(exponent)
            .ok()
            .filter(fits)
            .map(|exponent| base.pow(exponent))
            .ok_or(Stop::TooLarge)
    }
}
