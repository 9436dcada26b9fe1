//! The Prolog flags that a program has changed or added. `builtins::flags` has the others.

use crate::term::{Cell, Record, View, atoms};

#[derive(Clone)]
pub struct StoredFlag {
    pub value: Record,
    pub kind: FlagKind,
    pub read_only: bool,
}

/// The type that a flag keeps, once it has a value.
#[derive(Clone, Copy)]
pub enum FlagKind {
    Boolean,
    Atom,
    Integer,
    Float,
    Term,
}

impl FlagKind {
    pub fn of(value: Cell) -> FlagKind {
        match value.view() {
            View::Atom(atoms::TRUE | atoms::FALSE) => FlagKind::Boolean,
            View::Atom(_) if !value.is_nil() => FlagKind::Atom,
            View::Int(_) => FlagKind::Integer,
            View::Float(_) => FlagKind::Float,
            _ => FlagKind::Term,
        }
    }
}
