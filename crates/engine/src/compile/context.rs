//! What the compiler works with.

use crate::arithmetic::Functions;
use crate::database::Database;
use crate::sources::Loader;
use crate::term::{Atoms, Copier, Heap};

/// What compiling needs of a machine. Clauses are copied to the heap, and left there.
pub struct Compiler<'a> {
    pub heap: &'a mut Heap,
    pub atoms: &'a mut Atoms,
    pub copier: &'a mut Copier,
    pub database: &'a mut Database,
    pub functions: &'a mut Functions,
    pub loader: &'a Loader,
    pub optimise: bool,
    /// The flag `clpfd_monotonic`, under which no constraint is plain arithmetic.
    pub is_monotonic: bool,
}
