//! The commonest arithmetic functions and comparisons, on small integers and floats.
//!
//! These have instructions of their own. Each gives `None` where the result needs more care, and
//! the caller then works on general numbers.

use crate::term::{Cell, tag};
use std::cmp::Ordering;

/// A set of the ways in which two things can compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orders(pub u8);

impl Orders {
    pub const LESS: Orders = Orders(1);
    pub const EQUAL: Orders = Orders(2);
    pub const AT_MOST: Orders = Orders(3);
    pub const GREATER: Orders = Orders(4);
    pub const UNEQUAL: Orders = Orders(5);
    pub const AT_LEAST: Orders = Orders(6);

    #[inline(always)]
    pub fn contain(self, order: Ordering) -> bool {
        self.0 >> (order as i8 + 1) & 1 == 1
    }

    /// One comparison, where `self` is a constant.
    #[inline(always)]
    pub fn hold_between(self, left: i64, right: i64) -> bool {
        match self {
            Orders::LESS => left < right,
            Orders::EQUAL => left == right,
            Orders::AT_MOST => left <= right,
            Orders::GREATER => left > right,
            Orders::UNEQUAL => left != right,
            _ => left >= right,
        }
    }

    /// The same condition with its sides exchanged.
    pub fn mirrored(self) -> Orders {
        Orders(self.0 & 2 | self.0 >> 2 | (self.0 & 1) << 2)
    }
}

macro_rules! operators {
    ($($operator:ident $name:literal),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operator { $($operator),* }

        impl Operator {
            pub const ALL: &[Operator] = &[$(Operator::$operator),*];
            pub(super) const NAMES: &[&str] = &[$($name),*];
        }
    };
}

operators! {
    Add "+", Subtract "-", Multiply "*", Divide "/", Quotient "//", Modulo "mod", Minimum "min",
    Maximum "max", And "/\\", Or "\\/", Xor "xor", ShiftLeft "<<", ShiftRight ">>"
}

impl Operator {
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Multiply | Self::And | Self::Or | Self::Xor)
    }

    /// The result for two small integers, if it is small and needs no special care.
    #[inline(always)]
    pub fn small(self, left: Cell, right: Cell) -> Option<Cell> {
        // Both are eight times their value.
        let (left, right) = (left.0 as i64, right.0 as i64);
        let shift = || (right as u64 <= 8 * 60).then_some(right >> 3);
        let result = match self {
            Self::Add => left.checked_add(right)?,
            Self::Subtract => left.checked_sub(right)?,
            Self::Multiply => product(left, right >> 3)?,
            Self::Divide if right > 0 && left % right == 0 => (left / right) << 3,
            Self::Quotient if right > 0 => (left / right) << 3,
            Self::Modulo if right > 0 => left.rem_euclid(right),
            Self::Minimum => left.min(right),
            Self::Maximum => left.max(right),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => product(left, 1 << shift()?)?,
            Self::ShiftRight => left >> shift()? & !7,
            _ => return None,
        };
        Some(Cell(result as u64))
    }

    /// The result for integers of up to 128 bits, if it needs no special care.
    #[inline(always)]
    pub fn wide(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::ShiftLeft if (0..127).contains(&right) => {
                Some(left << right).filter(|it| it >> right == left)
            }
            Self::ShiftRight if (0..128).contains(&right) => Some(left >> right),
            Self::Quotient if left >= 0 && right > 0 => {
                Some((left as u128 / right as u128) as i128)
            }
            Self::Modulo if left >= 0 && right > 0 => Some((left as u128 % right as u128) as i128),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn takes_floats(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide)
    }

    /// The result where an operand is a float, if it needs no special care.
    #[inline(always)]
    pub fn float(self, left: Cell, right: Cell) -> Option<f64> {
        let (left, right) = floats(left, right)?;
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            _ => return None,
        };
        result.is_finite().then_some(result)
    }
}

/// Two floats, or a float and an integer that a float holds exactly. Both are dereferenced.
#[inline(always)]
pub fn floats(left: Cell, right: Cell) -> Option<(f64, f64)> {
    #[inline(always)]
    fn float(cell: Cell) -> Option<f64> {
        if cell.has_tag(tag::INT) {
            let value = cell.0 as i64 >> 3;
            return (value.unsigned_abs() < 1 << 53).then_some(value as f64);
        }
        cell.float_here()
    }
    if left.has_tag(tag::BOX) && right.has_tag(tag::BOX) {
        return Some((left.float_here()?, right.float_here()?));
    }
    if (left.0 | right.0) & 7 != tag::BOX {
        return None;
    }
    Some((float(left)?, float(right)?))
}

/// WebAssembly has no flag for overflow, and finds it by a slow call, which small factors can skip.
#[inline(always)]
fn product(left: i64, right: i64) -> Option<i64> {
    let bits = |factor: i64| i64::BITS - (factor ^ factor >> 63).leading_zeros();
    if cfg!(target_family = "wasm") && bits(left) + bits(right) < 63 {
        return Some(left * right);
    }
    left.checked_mul(right)
}
