//! A procedure: a name and arity in a module, with its declarations, clauses and code.

use super::{ClauseStore, Code, Primitive, Tabling, Upkeep};
use crate::term::{Atom, Cell, Functor, atoms};
use std::sync::Arc;

/// The most arguments that a predicate can have.
pub const MAX_ARITY: usize = 1024;

/// What the database and the compiler know of a built-in. The machine has its function.
pub struct Signature {
    /// Its position in the machine's list of built-ins.
    pub number: usize,
    pub name: &'static str,
    pub arity: usize,
    /// Whether programs may not redefine it.
    pub iso: bool,
    /// Whether it may leave a choice point or go on as another goal, and so must be called.
    pub control: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct ProcedureId(u32);

impl ProcedureId {
    /// `user:call/1`.
    pub const CALL: ProcedureId = ProcedureId(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn from_index(index: usize) -> ProcedureId {
        ProcedureId(index as u32)
    }
}

#[derive(Clone)]
pub struct Procedure {
    pub module: Atom,
    pub functor: Functor,
    /// Whether the module defines it, by clauses, a declaration or a built-in.
    pub defined: bool,
    pub dynamic: bool,
    pub discontiguous: bool,
    pub multifile: bool,
    /// Whether it runs in its caller's module, by being compiled anew for each.
    pub transparent: bool,
    /// Whether it has ever been linked, which a call does first.
    pub was_called: bool,
    /// Whether a loaded clause may assert it, and so override a built-in. Calls to it must then not
    /// be inlined.
    pub awaited: bool,
    /// Whether programs may not redefine it.
    pub iso: bool,
    /// Whether it is made of `=>` rules, so that it is an error for none to match.
    pub single_sided: bool,
    /// Whether det/1 has declared it.
    pub is_deterministic: bool,
    /// Whether a call starts the tracer.
    pub is_spied: bool,
    /// How tables follow its clauses, if it is dynamic.
    pub upkeep: Upkeep,
    pub builtin: Option<&'static Signature>,
    /// How the compiler treats it, if not as a call.
    pub primitive: Option<Primitive>,
    /// The arguments of its meta_predicate/1 declaration, all atoms or small integers.
    pub meta_arguments: Option<Box<[Cell]>>,
    pub clauses: ClauseStore,
    /// Roughly what those take.
    pub bytes: usize,
    pub import: Option<ProcedureId>,
    pub tabling: Option<Tabling>,
    /// The nameless procedure that runs this one's clauses, if it has ever been called as tabled.
    pub(super) worker: Option<ProcedureId>,
    /// For such a worker, the procedure that has the clauses.
    pub works_for: Option<ProcedureId>,
    /// A nameless copy of this procedure without det/1's check or the tracer. In that copy, this
    /// field names the copy itself.
    pub unchecked: Option<ProcedureId>,
    pub code: Option<Arc<Code>>,
    /// The other modules' procedures whose entries lead to this one's code.
    pub aliases: Vec<ProcedureId>,
}

impl Procedure {
    /// Its own code, and that of its clauses.
    pub fn codes(&self) -> impl Iterator<Item = &Arc<Code>> {
        self.code.iter().chain(self.clauses.codes())
    }

    pub(super) fn new(module: Atom, functor: Functor) -> Procedure {
        Procedure {
            module,
            functor,
            defined: false,
            dynamic: false,
            discontiguous: false,
            multifile: false,
            transparent: false,
            was_called: false,
            awaited: false,
            iso: false,
            single_sided: false,
            is_deterministic: false,
            is_spied: false,
            upkeep: Upkeep::None,
            unchecked: None,
            builtin: None,
            primitive: None,
            meta_arguments: None,
            clauses: ClauseStore::default(),
            bytes: 0,
            import: None,
            tabling: None,
            worker: None,
            works_for: None,
            code: None,
            aliases: Vec::new(),
        }
    }

    /// The positions of the arguments that are passed with their module.
    pub fn module_sensitive(&self) -> impl Iterator<Item = usize> {
        let sensitive = |mode: &Cell| match mode.as_atom() {
            Some(mode) => matches!(mode, atoms::COLON | atoms::CARET | atoms::DOUBLE_SLASH),
            None => true,
        };
        let modes = self.meta_arguments.iter().flatten().enumerate();
        modes.filter(move |(_, mode)| sensitive(mode)).map(|(position, _)| position)
    }
}
