//! A procedure's table/1 declaration. The tables themselves are in `tabling`.

use super::{Database, ProcedureId};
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

/// Whether tables follow changes to dynamic predicates. All that do so do it in one way, and differ
/// only in what library(increval) says of them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Upkeep {
    #[default]
    None,
    Incremental,
    Monotonic,
    Lazy,
}

/// A table/1 declaration.
#[derive(Clone)]
pub struct Tabling {
    pub modes: Option<Modes>,
    pub upkeep: Upkeep,
    /// Whether abolishing its tables does so in every strand.
    pub is_shared: bool,
    /// The source that made it, with which it is unloaded.
    pub source: Option<usize>,
}

impl Database {
    /// Has tables follow the changes to a dynamic procedure.
    pub fn follow(&mut self, id: ProcedureId, upkeep: Upkeep) {
        if upkeep != Upkeep::None && std::mem::replace(&mut self[id].upkeep, upkeep) == Upkeep::None
        {
            self.incremental.push(id);
        }
    }
}
