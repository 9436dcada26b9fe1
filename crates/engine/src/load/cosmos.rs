//! Cosmos sources. One whose name ends in `.co` is translated, and the Prolog is then loaded as
//! its text, into a module named after it. Messages find their way back through the source map.

use super::{Found, Imports};
use crate::error::{Error, Outcome, Result};
use crate::machine::Machine;
use crate::messages::{Severity, nearest};
use crate::sources::{Cosmos, Library, Source, Spot};
use crate::term::{Atom, Functor, atoms};
use knave_cosmos::{Host, Owner, Scope, Translation, Unit};
use std::path::Path;
use std::sync::Arc;

pub fn is_cosmos(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("co"))
}

/// An error in words that are meant for a Cosmos programmer.
fn complaint(words: String) -> Error {
    Error::of("cosmos", [words.into()])
}

impl Machine {
    /// Says whether a source has Prolog to load.
    pub(super) fn translate_if_cosmos(&mut self, source: usize, unit: Unit) -> Outcome {
        Ok(!is_cosmos(&self.loader.sources[source].name) || self.translate_source(source, unit)?)
    }

    /// Replaces a source's text by its translation, or reports why it has none.
    fn translate_source(&mut self, source: usize, unit: Unit) -> Outcome {
        let module = self.loader.sources[source].name.clone();
        let Some(translation) = self.translation(source, &module, unit)? else { return Ok(false) };
        let Translation { prolog, map, scope, is_declaration, .. } = translation;
        let source = &mut self.loader.sources[source];
        let text = std::mem::replace(&mut source.text, prolog.into());
        source.cosmos = Some(Arc::new(Cosmos { text, map, scope, is_declaration }));
        Ok(true)
    }

    /// A file as a Prolog program, which is not loaded.
    pub(crate) fn cosmos_as_prolog(&mut self, found: Found) -> Result<Option<String>> {
        let name = found.name();
        let file = Path::new(&name).file_name().unwrap_or_default().to_string_lossy();
        let source = self.register(found, None, atoms::USER)?;
        Ok(self.translation(source, &file, Unit::Program)?.map(|it| it.prolog))
    }

    /// Loads a goal that can see the names of the files that have been run.
    pub(crate) fn load_cosmos_query(&mut self, text: &str) -> Result<Option<usize>> {
        let loader = &mut self.loader;
        loader.cosmos_queries += 1;
        let name = format!("<query {}>", loader.cosmos_queries);
        let source =
            self.register(Found::Text { name, text: text.to_owned() }, None, atoms::USER)?;
        if !self.translate_source(source, Unit::Query)? {
            return Ok(None);
        }
        self.load_source(source, atoms::USER).map(|()| Some(source))
    }

    fn translation(
        &mut self,
        source: usize,
        module: &str,
        unit: Unit,
    ) -> Result<Option<Translation>> {
        let library = self.cosmos_library()?;
        let host = Host { library, owner: &|name, arity| self.owner_of(name, arity) };
        let (loader, empty) = (&self.loader, Scope::default());
        let scope = if unit == Unit::Query { &loader.cosmos_scope } else { &empty };
        match knave_cosmos::translate(&loader.sources[source].text, module, unit, scope, &host) {
            Ok(translation) => {
                for warning in &translation.warnings {
                    self.report_cosmos(Severity::Warning, warning, source)?;
                }
                Ok(Some(translation))
            }
            Err(error) => self.report_cosmos(Severity::Error, &error, source).map(|()| None),
        }
    }

    fn report_cosmos(
        &mut self,
        severity: Severity,
        fault: &knave_cosmos::Error,
        source: usize,
    ) -> Result<()> {
        let words = [&fault.message].into_iter().chain(&fault.help);
        let words: Vec<_> = words.map(|words| self.heap.string(words)).collect();
        let (formal, context) = (self.term("cosmos", &words), self.heap.variable());
        let message = self.heap.compound(atoms::ERROR, &[formal, context]);
        self.report(severity, message, Some(Spot { source, span: fault.span }))
    }

    /// Loads the run-time, and lists its standard library.
    pub(crate) fn cosmos_library(&mut self) -> Result<Vec<(String, usize)>> {
        let runtime = Library::named("cosmos/runtime").expect("the run-time is embedded");
        self.load(Found::Library(runtime), atoms::SYSTEM, false, &Imports::Only(Vec::new()))?;
        let module = self.atom("cosmos");
        let own = self.database.procedures().filter(|(_, it)| it.module == module && it.defined);
        let named = own.map(|(_, it)| (self.text(it.functor.name()), it.functor.arity()));
        Ok(named
            .filter(|it| it.0.contains('.'))
            .map(|(name, arity)| (name.to_owned(), arity))
            .collect())
    }

    fn owner_of(&self, name: &str, arity: usize) -> Owner {
        let functor = self.atoms.find(name).map(|name| Functor::new(name, arity));
        let seen_from = |module| Some(&self.database[self.database.definition(module, functor?)?]);
        let is_solver = |(export, library): ((&str, usize), &Library)| {
            export == (name, arity) && library.name == "clpfd"
        };
        if seen_from(atoms::SYSTEM).is_some_and(|it| it.iso || it.primitive.is_some()) {
            Owner::System
        } else if seen_from(atoms::USER).is_some_and(|it| it.module == atoms::USER) {
            Owner::Program
        } else if Library::offers(name, arity) {
            Owner::Offered
        } else if Library::all_exports().any(is_solver) {
            Owner::Solver
        } else {
            Owner::Nobody
        }
    }

    /// Calls a predicate of the run-time on a source's module.
    pub(crate) fn call_cosmos(&mut self, predicate: &str, source: usize) -> Outcome {
        let Some(module) = self.loader.sources[source].module else { return Ok(false) };
        let (goal, runtime) = (self.term(predicate, &[module.into()]), self.atom("cosmos"));
        let goal = self.heap.qualified(runtime, goal);
        self.once(goal)
    }

    /// Runs a Cosmos source's top level, if that has not been done, and keeps its names.
    pub(crate) fn start_cosmos(&mut self, number: usize) -> Outcome {
        let source = &mut self.loader.sources[number];
        let Some(cosmos) = source.cosmos.clone().filter(|_| !source.is_started) else {
            return Ok(true);
        };
        source.is_started = true;
        let has_answer = self.call_cosmos("start", number)?;
        if has_answer {
            self.loader.cosmos_scope.extend(&cosmos.scope);
        }
        Ok(has_answer)
    }

    pub(super) fn start_cosmos_or_complain(&mut self, source: usize) -> Result<()> {
        if self.loader.is_skimmed(source) || self.start_cosmos(source)? {
            return Ok(());
        }
        let Source { name, furthest, cosmos, .. } = &self.loader.sources[source];
        let message = format!("the top level of `{name}` has no answer");
        let Some(span) = cosmos.as_ref().and_then(|it| it.map.translation(*furthest)) else {
            return Err(complaint(message));
        };
        let help = Some("this line fails, whatever the lines above it give".to_owned());
        let fault = knave_cosmos::Error { message, span, help, is_unfinished: false };
        self.report_cosmos(Severity::Error, &fault, source)
    }

    /// The module of the file that `require(Name)` means in another, loaded but not run.
    pub(crate) fn required_module(&mut self, name: &str, from: Atom) -> Result<Option<Atom>> {
        let file = if is_cosmos(name) { name.to_owned() } else { format!("{name}.co") };
        let requirer = self.database.module(from).source.map(|it| &self.loader.sources[it]);
        let folder = requirer.and_then(|source| source.path.as_ref()?.parent());
        let path = folder.unwrap_or(Path::new("")).join(&file);
        let found = if self.is_sandboxed { None } else { Found::file(&path) };
        let Some(found) = found.filter(|it| is_cosmos(&it.name())) else {
            let library = self.cosmos_library()?;
            let standard = library.iter().filter_map(|it| Some(it.0.split_once('.')?.0));
            // `mutable` is no slip for `table`.
            let standard = standard.filter(|other| other.len().abs_diff(name.len()) <= 1);
            if let Some(other) = nearest(name, standard).first() {
                return Err(complaint(format!(
                    "there is no module `{name}`: did you mean `{other}`?"
                )));
            }
            return self.check_not_sandboxed(file).map(|()| None);
        };
        let is_broken = |source: &Source| found.is_named(&source.name) && source.module.is_none();
        let again = self.loader.sources.iter().any(is_broken);
        let source = self.load_clauses(found, atoms::USER, again, &Imports::Only(Vec::new()))?;
        let module = self.loader.sources[source].module;
        module
            .map(Some)
            .ok_or_else(|| complaint(format!("`{file}` cannot be run, as it has an error")))
    }
}
