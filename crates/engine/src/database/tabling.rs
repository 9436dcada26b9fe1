//! A procedure's table/1 declaration. The tables themselves are in `tabling`.

use crate::term::Atom;
use std::sync::Arc;

/// What a table keeps of one argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Every value: the argument tells answers apart.
    Index,
    First,
    Last,
    Min,
    Max,
    Sum,
    /// What the predicate with this module and name makes of the old and new values.
    Lattice(Atom, Atom),
    /// The old value if that predicate holds of it and the new one, and otherwise the new.
    PartialOrder(Atom, Atom),
}

/// A mode for each argument, not all of them [`Mode::Index`].
pub type Modes = Arc<[Mode]>;

/// A table/1 declaration.
#[derive(Clone)]
pub struct Tabling {
    pub modes: Option<Modes>,
    /// Whether its tables follow changes to dynamic predicates.
    pub incremental: bool,
    /// The source that made it, with which it is unloaded.
    pub source: Option<usize>,
}
