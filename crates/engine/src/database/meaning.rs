//! Name resolution: finds a name's definition through a module's imports and parents, and discards
//! compiled code when a definition that it relied on changes.

use super::{Database, ProcedureId, Scrutiny};
use crate::term::{Atom, Functor, atoms};

impl Database {
    /// The definition that a name has in a module, among those that are loaded.
    #[inline]
    pub fn definition(&self, module: Atom, functor: Functor) -> Option<ProcedureId> {
        let local = self.find(module, functor).filter(|&id| self[id].defined);
        local.or_else(|| self.inherited_definition(module, functor))
    }

    fn inherited_definition(&self, module: Atom, functor: Functor) -> Option<ProcedureId> {
        self.lineage(module).find_map(|module| {
            let imports = std::iter::successors(self.find(module, functor), |&id| self[id].import);
            imports.take(self.modules.len() + 1).find(|&id| self[id].defined)
        })
    }

    /// What a library has offered for a name that has no definition in a module. Unlike an import,
    /// an offer clashes with nothing, and is not there for assert/1 or current_predicate/1.
    pub fn offer(&self, module: Atom, functor: Functor) -> Option<ProcedureId> {
        let mut offers = self.lineage(module).flat_map(|module| &self.module(module).offers);
        let offer = offers.find(|&&id| self[id].functor == functor && self[id].defined)?;
        self.definition(module, functor).is_none().then_some(*offer)
    }

    /// Like [`Database::definition`], for a caller whose code will depend on the answer.
    pub fn rely_on_definition(&mut self, module: Atom, functor: Functor) -> Option<ProcedureId> {
        let found = self.definition(module, functor)?;
        if self[found].module != module {
            self.borrowed.insert(functor);
        }
        Some(found)
    }

    /// Makes a procedure, and those that lead to it, link again when next called.
    pub fn unlink(&mut self, id: ProcedureId) {
        self.entries[id.index()] = self.unlinked;
        let code = self[id].code.take();
        self.retired.extend(code);
        std::mem::take(&mut self[id].aliases).into_iter().for_each(|alias| self.unlink(alias));
    }

    /// To be called when a name gains or loses a definition or import in some module.
    pub fn meaning_changed(&mut self, id: ProcedureId) {
        self.unlink(id);
        // Any code may have the old meaning built in. This is rare, and compiling is quick.
        if self.borrowed.contains(&self[id].functor) {
            self.unlink_all();
        }
        let hidden = self.find(atoms::SYSTEM, self[id].functor).and_then(|it| self[it].builtin);
        if let Some(builtin) =
            hidden.filter(|&it| self.version > 0 && !self.is_overridden(it.name, it.arity))
        {
            self.overridden.push(builtin);
        }
    }

    #[inline]
    pub fn is_overridden(&self, name: &str, arity: usize) -> bool {
        self.overridden.iter().any(|it| it.arity == arity && it.name == name)
    }

    pub fn unlink_all(&mut self) {
        self.borrowed.clear();
        self.version += 1;
        for index in 0..self.procedures.len() {
            self.unlink(ProcedureId::from_index(index));
            self.procedures[index].clauses.retire_codes(&mut self.retired);
        }
    }

    /// Has all code heed the flag `occurs_check` from now on.
    pub fn heed_occurs_check(&mut self) {
        if !std::mem::replace(&mut self.heeds_occurs_check, true) {
            self.unlink_all();
        }
    }

    pub fn set_traced(&mut self, is_traced: bool) {
        if std::mem::replace(&mut self.is_traced, is_traced) != is_traced {
            self.unlink_all();
        }
    }

    /// Only library(clpfd) leaves constraints that settling can refute.
    pub fn checks_commits(&self) -> bool {
        self.scrutiny > Scrutiny::None && self.module(atoms::CLPFD).source.is_some()
    }

    /// Has all code check at least this much from now on.
    pub fn scrutinise(&mut self, least: Scrutiny) {
        if self.scrutiny < least {
            self.scrutiny = least;
            if self.checks_commits() {
                self.unlink_all();
            }
        }
    }
}
