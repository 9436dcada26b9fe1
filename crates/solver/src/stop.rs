//! How propagation and search can end early.

use crate::store::Conflict;

/// Polled now and then during long work, which stops when it returns true.
pub type Interrupt<'a> = &'a mut dyn FnMut() -> bool;

/// Why propagation or search ended without a result. The current level must then be popped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// There is no solution, or no further one.
    Conflict,
    Interrupted,
    /// A power or a shift has too many digits to compute.
    TooLarge,
    /// An objective has no value although all the labelled variables have one.
    UnfixedObjective,
}

impl From<Conflict> for Stop {
    fn from(_: Conflict) -> Self {
        Stop::Conflict
    }
}
