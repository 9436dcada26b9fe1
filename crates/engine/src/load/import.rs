//! Declaring modules, and importing from them. A module's own definition hides an import.

use super::Library;
use crate::database::ProcedureId;
use crate::error::{Error, Result};
use crate::machine::{Argument, Indicator, Items, Machine, Qualified};
use crate::messages::Severity;
use crate::term::{Atom, Cell, Functor, atoms};
use knave_syntax::{Operator, Specifier};

/// Which exports to import. Each predicate comes with the name that it is to have.
pub enum Imports {
    /// All, with these renamed or, given no name, left out. Operators come too.
    AllBut(Vec<(Functor, Option<Atom>)>),
    Only(Vec<(Functor, Option<Atom>)>),
    /// Those, and operators as well.
    WithOperators(Vec<(Functor, Option<Atom>)>),
}

impl Imports {
    pub const ALL: Imports = Imports::AllBut(Vec::new());
}

impl Argument for Imports {
    fn decode(m: &mut Machine, term: Cell) -> Result<Imports> {
        if term == m.term("all", &[]) {
            return Ok(Imports::ALL);
        }
        let except = term.unpack(m.atom("except"));
        let Items::<Cell>(items) = Items::decode(m, except.map_or(term, |[list]| list))?;
        let (mut names, mut operators) = (Vec::new(), false);
        for item in items {
            if item.unpack::<3>(m.atom("op")).is_some() {
                operators = true;
            } else if let Some([predicate, name]) = item.unpack(m.atom("as")) {
                names
                    .push((Indicator::decode(m, predicate)?.functor, Some(Atom::decode(m, name)?)));
            } else {
                let functor = Indicator::decode(m, item)?.functor;
                names.push((functor, except.is_none().then_some(functor.name())));
            }
        }
        Ok(match (except, operators) {
            (Some(_), _) => Imports::AllBut(names),
            (None, true) => Imports::WithOperators(names),
            (None, false) => Imports::Only(names),
        })
    }
}

impl Machine {
    /// `:- module(Name, Exports)`.
    pub(super) fn declare_module(&mut self, name: Cell, exports: Cell) -> Result<()> {
        let (name, Items::<Cell>(exports)) =
            (Atom::decode(self, name)?, Items::decode(self, exports)?);
        let source = self.loader.current().source;
        let name = self.loader.sources[source].manner.module.unwrap_or(name);
        if !self.loader.sources[source].procedures.is_empty() {
            let words = "`:- module` must come before the first clause of its file";
            return Err(Error::permission("declare", "module", name).because(words));
        }
        let loading = self.loader.current();
        loading.module = self.atoms.pin(name);
        let declarer = &mut self.loader.sources[source];
        declarer.module = Some(name);
        let module = self.database.module_mut(name);
        module.source = Some(source);
        module.exports.clear();
        module.exported_offers.clear();
        module.exported_operators.clear();
        let library = declarer.library;
        if library.is_some() && name != atoms::SYSTEM {
            module.parents = smallvec::smallvec![atoms::SYSTEM];
        }
        exports.into_iter().try_for_each(|term| self.export(Qualified { module: name, term }))?;
        if library.is_some_and(|library| library.is_system()) {
            self.import_module(atoms::SYSTEM, name, &Imports::ALL)?;
        }
        Ok(())
    }

    /// Warns of what the module that has just been loaded exports but does not have.
    pub(super) fn check_exports(&mut self) -> Result<()> {
        let source = self.loader.current().source;
        let source = &self.loader.sources[source];
        let Some(module) = source.module.filter(|_| source.library.is_none()) else {
            return Ok(());
        };
        for functor in self.database.module(module).exports.clone() {
            if !self.can_be_called(module, functor) {
                self.warn_about("undefined_export", module, functor)?;
            }
        }
        Ok(())
    }

    fn can_be_called(&self, module: Atom, functor: Functor) -> bool {
        let library = Library::exporting(self.text(functor.name()), functor.arity());
        self.database.definition(module, functor).is_some()
            || library.is_some_and(|it| it.autoloaded)
    }

    /// Reports `Kind(Module, Name/Arity)` at the term that is being loaded.
    pub(super) fn warn_about(&mut self, kind: &str, module: Atom, functor: Functor) -> Result<()> {
        let indicator = self.heap.indicator(functor);
        let message = self.term(kind, &[module.into(), indicator]);
        let spot = self.loader.loading.last().map(|loading| loading.spot);
        // An export's place is not that of the last term.
        self.report(Severity::Warning, message, spot.filter(|_| kind != "undefined_export"))
    }

    /// Adds a predicate, an `op/3` or `'$offer'(Predicates)` to a module's exports.
    pub(crate) fn export(&mut self, export: Qualified) -> Result<()> {
        if let Some([offers]) = export.term.unpack(self.atom("$offer")) {
            for offer in (Qualified { term: offers, ..export }).members(self)? {
                let Indicator { module, functor } = Indicator::of(self, offer)?;
                let id = self.procedure(module, functor);
                let module = self.database.module_mut(module);
                module.exports.push(functor);
                module.exported_offers.push(id);
            }
            return Ok(());
        }
        let Some([priority, specifier, names]) = export.term.unpack(self.atom("op")) else {
            let Indicator { module, functor } = Indicator::of(self, export)?;
            self.procedure(module, functor);
            self.database.module_mut(module).exports.push(functor);
            return Ok(());
        };
        let priority = match i64::decode(self, priority)? {
            value @ 0..=1200 => value as u16,
            _ => return Err(Error::domain("operator_priority", priority)),
        };
        let kind = Atom::decode(self, specifier)?;
        let specifier = Specifier::from_name(self.text(kind))
            .ok_or_else(|| Error::domain("operator_specifier", kind))?;
        for name in (Qualified { term: names, ..export }).members(self)? {
            let name = Atom::decode(self, name.term)?;
            let name = self.text(name).to_owned();
            let module = self.database.module_mut(self.atoms.pin(export.module));
            module.operators.set(priority, specifier, &name);
            module.exported_operators.push((Operator { priority, specifier }, name));
        }
        Ok(())
    }

    /// Makes `source` visible in a module under a name, unless another import has that name.
    pub(crate) fn import(
        &mut self,
        into: Atom,
        functor: Functor,
        source: ProcedureId,
    ) -> Result<()> {
        let local = self.procedure(into, functor);
        if local == source || self.database[local].defined {
            return Ok(());
        }
        let meaning = |id: ProcedureId| {
            self.database.definition(self.database[id].module, self.database[id].functor)
        };
        match self.database[local].import {
            Some(earlier) if earlier == source => return Ok(()),
            Some(earlier)
                if meaning(earlier).zip(meaning(source)).is_some_and(|it| it.0 != it.1) =>
            {
                let from = self.text(self.database[earlier].module);
                let words = format!(
                    "it is already imported from `{from}`; leave one out with `except([...])`"
                );
                let error = Error::permission("import", "procedure", self.culprit(source));
                return Err(error.because(words));
            }
            _ => {}
        }
        let before = self.database.definition(into, functor);
        self.database[local].import = Some(source);
        if before.is_some() {
            self.database.meaning_changed(local)
        } else {
            self.database.unlink(local)
        }
        Ok(())
    }

    /// The predicates that `imports` picks from a module, each with the name that it is to have.
    pub(crate) fn chosen_imports(&self, from: Atom, imports: &Imports) -> Vec<(Functor, Functor)> {
        let named = |(functor, name): (Functor, Option<Atom>)| {
            Some((functor, Functor::new(name?, functor.arity())))
        };
        match imports {
            Imports::Only(names) | Imports::WithOperators(names) => {
                names.iter().copied().filter_map(named).collect()
            }
            Imports::AllBut(changes) => {
                let module = self.database.module(from);
                let is_offer = |id| module.exported_offers.contains(&id);
                let change = |&functor: &Functor| {
                    let is_offered = self.database.find(from, functor).is_some_and(is_offer);
                    changes
                        .iter()
                        .copied()
                        .find(|it| it.0 == functor)
                        .unwrap_or((functor, (!is_offered).then_some(functor.name())))
                };
                module.exports.iter().map(change).filter_map(named).collect()
            }
        }
    }

    /// The offers of a module that come with `imports`.
    pub(crate) fn chosen_offers(&self, from: Atom, imports: &Imports) -> Vec<ProcedureId> {
        let Imports::AllBut(changes) = imports else { return Vec::new() };
        let offers = self.database.module(from).exported_offers.iter().copied();
        offers.filter(|&id| changes.iter().all(|it| it.0 != self.database[id].functor)).collect()
    }

    pub(super) fn import_module(
        &mut self,
        into: Atom,
        from: Atom,
        imports: &Imports,
    ) -> Result<()> {
        for (functor, local) in self.chosen_imports(from, imports) {
            let source = self.procedure(from, functor);
            if !self.database.module(from).exports.contains(&functor)
                && !self.can_be_called(from, functor)
            {
                self.warn_about("undefined_import", from, functor)?;
            }
            // One clash does not keep the other predicates out.
            if let Err(error) = self.import(into, local, source) {
                let spot = self.loader.loading.last().map(|loading| loading.spot);
                self.report_error(error, spot)?;
            }
        }
        for offer in self.chosen_offers(from, imports) {
            let offers = &mut self.database.module_mut(self.atoms.pin(into)).offers;
            if !offers.contains(&offer) {
                offers.push(offer);
            }
        }
        if !matches!(imports, Imports::Only(_)) {
            let operators = self.database.module(from).exported_operators.clone();
            let table = &mut self.database.module_mut(self.atoms.pin(into)).operators;
            operators.iter().for_each(|(operator, name)| {
                table.set(operator.priority, operator.specifier, name)
            });
        }
        Ok(())
    }
}
