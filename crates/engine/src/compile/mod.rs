//! The compiler's front end, which turns clauses into operations. A procedure is compiled as a
//! whole, when it is first called.
//!
//! | Step | From | To |
//! |---|---|---|
//! | `analyse` | a clause's terms | its `form`: patterns, and goals whose names are resolved |
//! | `lower` | a form | `operation`s on as many variables as they like |
//! | `allocate` | operations | a register or frame slot for each variable, and live sets |
//! | `select` | all the clauses' forms | a tree of switches that picks among them |
//!
//! Nothing here knows an instruction. `machine::emit` makes those, `machine::native` starts from the
//! same [`CompiledProcedure`], and `listing` prints it.

pub mod allocate;
mod analyse;
mod check;
mod constraints;
mod context;
mod form;
mod listing;
mod long;
mod lower;
pub mod operation;
pub mod select;

pub use check::{check_body, check_constructs, check_unfolds};
pub use context::Compiler;
pub use listing::{Spelling, listing};
pub use long::{called_in_halves, conjuncts, may_cut};

use crate::database::{Location, ProcedureId};
use crate::error::Result;
use crate::term::{Atom, Cell, atoms};
use analyse::analyse;

pub struct CompiledProcedure {
    pub selection: Vec<select::Branching>,
    /// One at least.
    pub clauses: Vec<CompiledClause>,
    /// Whether a call to itself may go straight to the selection. It may not if something comes
    /// first, such as tabling or adding modules to arguments.
    pub may_loop: bool,
}

pub struct CompiledClause {
    pub body: operation::Body,
    pub allocation: allocate::Allocation,
    pub location: Option<Location>,
}

impl Compiler<'_> {
    /// Compiles a procedure that has clauses. `context` is its own module, or the caller's if the
    /// procedure is transparent.
    pub fn procedure(&mut self, id: ProcedureId, context: Atom) -> Result<CompiledProcedure> {
        let procedure = &self.database[id];
        let (module, functor) = (procedure.module, procedure.functor);
        let stored = procedure.clauses.iter().map(|(_, clause)| {
            (self.heap.load(clause.record.cells())[..=functor.arity()].to_vec(), clause.location)
        });
        let mut stored: Vec<_> = stored.collect();
        let (is_transparent, is_tabled) = (procedure.transparent, procedure.tabling.is_some());
        let may_loop = self.optimise
            && procedure.meta_arguments.is_none()
            && !is_tabled
            && !procedure.is_deterministic
            && !procedure.is_spied
            && context == module;
        if procedure.single_sided {
            let mut roots: Vec<_> = (0..functor.arity()).map(|_| self.heap.variable()).collect();
            let head = self.heap.callable(functor.name(), &roots);
            roots.push(self.heap.compound(self.atoms.permanent("$no_rule_matches"), &[head]));
            stored.push((roots, None));
        }
        let mut forms = Vec::with_capacity(stored.len());
        for (roots, location) in stored {
            let (arguments, body) = roots.split_at(functor.arity());
            let module =
                if is_transparent { self.body_module(module, body[0], location) } else { module };
            let body = self.unless_inert(body[0], location);
            forms.push(analyse(self, [module, context], arguments, body, location, is_tabled)?);
        }
        let selection = select::select(&forms, self.optimise);
        let clauses = forms.iter().map(|form| self.lower_and_allocate(form)).collect();
        Ok(CompiledProcedure { selection, clauses, may_loop })
    }

    /// Compiles one clause by itself.
    pub fn clause(
        &mut self,
        module: Atom,
        arguments: &[Cell],
        body: Cell,
        location: Option<Location>,
    ) -> Result<CompiledClause> {
        let body = self.unless_inert(body, location);
        let form = analyse(self, [module; 2], arguments, body, location, false)?;
        Ok(self.lower_and_allocate(&form))
    }

    /// A clause of a file that is only skimmed fails, whatever calls it.
    fn unless_inert(&self, body: Cell, location: Option<Location>) -> Cell {
        if self.loader.is_inert(location) { atoms::FALSE.into() } else { body }
    }

    /// The module in which a clause's goals are looked up: for `m:Head :- Body`, that of its file.
    fn body_module(&self, module: Atom, body: Cell, location: Option<Location>) -> Atom {
        let source = location.map(|it| &self.loader.sources[it.source as usize]);
        let files = source.map(|source| source.module.unwrap_or(atoms::USER));
        Some(self.heap.strip_module(module, body).0)
            .filter(|&it| Some(it) == files)
            .unwrap_or(module)
    }

    fn lower_and_allocate(&mut self, form: &form::Form) -> CompiledClause {
        let mut body = lower::lower(form, self.optimise);
        let allocation = allocate::allocate(&mut body, self.optimise);
        self.database.registers_used = self.database.registers_used.max(allocation.registers);
        CompiledClause { body, allocation, location: form.location }
    }
}
