//! Modules, and the syntax that each is read with.

use super::{Database, ProcedureId};
use crate::term::{Atom, Functor, atoms};
use knave_syntax::{Fixity, Operator, OperatorTable, Operators, ReadOptions};
use smallvec::{SmallVec, smallvec};

#[derive(Clone)]
pub struct Module {
    /// Where it looks for what it neither defines nor imports, in order. `system` has none.
    pub parents: SmallVec<[Atom; 2]>,
    /// The most bytes that assert/1 lets its clauses take.
    pub program_space: Option<usize>,
    pub exports: Vec<Functor>,
    /// What it may call if the name has no other meaning: see [`Database::offer`].
    pub offers: Vec<ProcedureId>,
    /// What a module that imports all of it is offered. It imports these only by naming them.
    pub exported_offers: Vec<ProcedureId>,
    pub exported_operators: Vec<(Operator, String)>,
    /// Only those declared here: see [`Database::operators`].
    pub operators: OperatorTable,
    pub read_options: ReadOptions,
    pub unknown: Unknown,
    /// The source that declares it.
    pub source: Option<usize>,
}

/// What a call to an unknown procedure does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    Error,
    /// It is reported, and fails.
    Warning,
    Fail,
}

impl Module {
    pub(super) fn new(name: Atom) -> Module {
        let is_system = name == atoms::SYSTEM;
        Module {
            parents: match name {
                atoms::SYSTEM => SmallVec::new(),
                atoms::USER => smallvec![atoms::SYSTEM],
                _ => smallvec![atoms::USER],
            },
            program_space: None,
            exports: Vec::new(),
            offers: Vec::new(),
            exported_offers: Vec::new(),
            exported_operators: Vec::new(),
            operators: if is_system { OperatorTable::standard() } else { OperatorTable::new() },
            read_options: ReadOptions::default(),
            unknown: Unknown::Error,
            source: None,
        }
    }
}

/// The operator tables of a module and its parents, innermost first.
pub struct VisibleOperators<'a>(pub SmallVec<[&'a OperatorTable; 3]>);

impl Operators for VisibleOperators<'_> {
    fn lookup(&self, name: &str, fixity: Fixity) -> Option<Operator> {
        self.0.iter().find_map(|table| table.lookup(name, fixity))
    }
}

impl Database {
    /// A module and then its ancestors, depth first. One that does not exist yet is a child of `user`.
    pub fn lineage(&self, module: Atom) -> impl Iterator<Item = Atom> {
        let mut pending: SmallVec<[Atom; 4]> = smallvec![module];
        let mut seen: SmallVec<[Atom; 4]> = SmallVec::new();
        std::iter::from_fn(move || {
            let name = std::iter::from_fn(|| pending.pop()).find(|name| !seen.contains(name))?;
            seen.push(name);
            pending.extend(self.parents(name).iter().rev().copied());
            Some(name)
        })
    }

    pub fn parents(&self, module: Atom) -> &[Atom] {
        self.modules.get(&module).map_or(&[atoms::USER], |it| &it.parents)
    }

    /// Roughly what the clauses of a module take, in bytes.
    pub fn module_bytes(&self, module: Atom) -> usize {
        self.procedures().filter(|(_, it)| it.module == module).map(|(_, it)| it.bytes).sum()
    }

    pub fn operators(&self, module: Atom) -> VisibleOperators<'_> {
        let modules = self.lineage(module).filter_map(|name| self.modules.get(&name));
        VisibleOperators(modules.map(|module| &module.operators).collect())
    }

    /// The module, or `user` if it does not exist.
    pub fn module(&self, name: Atom) -> &Module {
        self.modules.get(&name).unwrap_or_else(|| &self.modules[&atoms::USER])
    }
}
