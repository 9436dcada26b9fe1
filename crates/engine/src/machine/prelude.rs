//! What every file of built-ins uses.

pub use super::{Argument, Indicator, Items, Machine, Qualified, State, Step, VarOr};
pub use crate::error::{Error, Outcome, Result};
pub(crate) use crate::term::{self, Atom, Cell, Compound, Functor, View, atoms};
pub use knave_macros::builtin;
