//! The integers with an infinity at each end: the numbers of the slow, exact paths.

use knave_number::IBig;

/// One end of a range. The derived order is the numeric one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bound {
    /// Below every integer.
    Inf,
    Int(IBig),
    /// Above every integer.
    Sup,
}

impl Bound {
    pub fn integer(&self) -> Option<&IBig> {
        match self {
            Bound::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_finite(&self) -> bool {
        matches!(self, Bound::Int(_))
    }
}

impl From<IBig> for Bound {
    fn from(value: IBig) -> Self {
        Bound::Int(value)
    }
}

impl From<i64> for Bound {
    fn from(value: i64) -> Self {
        Bound::Int(value.into())
    }
}
