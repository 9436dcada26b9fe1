//! Loading source: finding it, reading it a clause at a time, and running its directives.
//!
//! An error in one clause is reported, and loading goes on with the next. Loading a file again
//! first removes what it defined.

mod clause;
mod condition;
mod cosmos;
mod directive;
mod file;
mod find;
mod import;
mod skim;
mod stream;

pub use cosmos::is_cosmos;
pub use find::Found;
pub use import::Imports;

use crate::database::ProcedureId;
use crate::error::{Error, Fault, Result};
use crate::machine::{Awaited, Machine, Subject};
use crate::sources::{Library, Loading, Manner, Source, SourceText, Spot};
use crate::term::{Atom, Functor, atoms};
use knave_cosmos::Unit;
use knave_syntax::{Reader, Span, directive_name};
use rustc_hash::FxHashSet;

/// How deep files may include or consult one another.
const DEEPEST: usize = 200;

impl Machine {
    /// Loads a source from a module, unless it is loaded and need not be `again`, and imports from
    /// the module that it declares.
    pub(crate) fn load(
        &mut self,
        found: Found,
        into: Atom,
        again: bool,
        imports: &Imports,
    ) -> Result<usize> {
        let source = self.load_unit(found, into, again, imports, Unit::WatchedFile)?;
        self.start_cosmos_or_complain(source).map(|()| source)
    }

    /// As [`Machine::load`], but a Cosmos file's top level is left for the caller to run.
    pub(crate) fn load_clauses(
        &mut self,
        found: Found,
        into: Atom,
        again: bool,
        imports: &Imports,
    ) -> Result<usize> {
        self.load_unit(found, into, again, imports, Unit::File)
    }

    /// `unit` says how to translate the source, if it is Cosmos.
    fn load_unit(
        &mut self,
        found: Found,
        into: Atom,
        again: bool,
        imports: &Imports,
        unit: Unit,
    ) -> Result<usize> {
        let known = self.loader.sources.iter().position(|source| found.is_named(&source.name));
        let own = self.threads.current.0;
        while self
            .loader
            .busy
            .iter()
            .any(|&(source, thread)| Some(source) == known && thread != own)
        {
            self.wait(Some(Awaited::Sources), None)?;
        }
        let loader = &self.loader;
        let is_busy = |source: usize| loader.busy.contains(&(source, own));
        let is_enough = |source: usize| {
            !loader.sources[source].is_cut_short && (!again || matches!(found, Found::Library(_)))
        };
        if let Some(source) = known.map(|source| &loader.sources[source])
            && source.module.is_none()
            && source.path.is_some()
            && source.loaded_from != into
            && !source.procedures.is_empty()
        {
            let words = format!(
                "it declares no module, and its clauses are already in `{}`",
                self.text(source.loaded_from)
            );
            return Err(Error::permission("load", "source", found.name()).because(words));
        }
        let source = match known {
            Some(source) if is_busy(source) || is_enough(source) => source,
            _ => {
                if let Some(source) = known {
                    self.unload(source);
                }
                let source = self.register(found, None, into)?;
                if self.translate_if_cosmos(source, unit)? {
                    self.timed(Subject::Chore("loading"), |m| m.load_source(source, into))?;
                }
                source
            }
        };
        if let Some(module) = self.loader.sources[source].module {
            self.import_module(into, module, imports)?;
        }
        Ok(source)
    }

    /// Reads a source's text, and gives it its number.
    fn register(&mut self, found: Found, owner: Option<usize>, loaded_from: Atom) -> Result<usize> {
        let name = found.name();
        let is_same = |source: &Source| {
            found.is_named(&source.name) && owner.is_none_or(|owner| source.owner == owner)
        };
        let known = self.loader.sources.iter().position(is_same);
        let (mut manner, mut bytes) = (Manner::default(), None);
        let (text, path, library) = match found {
            Found::Library(library) => (SourceText::Embedded(library.text), None, Some(library)),
            Found::Text { text, .. } | Found::Translation { text, .. } => (text.into(), None, None),
            Found::File(path, given) => {
                let encoding = given.encoding.map_or_else(|| self.default_encoding(), Ok)?;
                let contents = self.read_file(&path, encoding)?;
                (manner, bytes) = (Manner { declared: None, ..given }, contents.bytes);
                (contents.text.into(), Some(path), None)
            }
        };
        let opening = || directive_name(&text, 0, Default::default());
        if manner.must_be_module && !matches!(opening(), Some("module" | "encoding" | "if")) {
            let words = "it does not start with `:- module`";
            return Err(Error::domain("module_header", name).because(words));
        }
        self.check_source_size(&name, text.len() as u64)?;
        let sources = &mut self.loader.sources;
        let number = known.unwrap_or(sources.len());
        let modified = path.as_ref().and_then(|path| path.metadata().ok()?.modified().ok());
        let (owner, procedures) = (owner.unwrap_or(number), FxHashSet::default());
        let source = Source {
            name,
            text,
            path,
            modified,
            manner,
            bytes,
            library,
            module: None,
            loaded_from,
            owner,
            procedures,
            is_cut_short: false,
            cosmos: None,
            is_started: false,
            furthest: Span::default(),
        };
        if number == sources.len() {
            sources.push(source)
        } else {
            sources[number] = source
        }
        Ok(number)
    }

    /// Removes the clauses that came from a source.
    pub(crate) fn unload(&mut self, source: usize) {
        self.forget_explanations(source);
        self.unload_tabling(source);
        let owners: Vec<_> = self.loader.sources.iter().map(|source| source.owner).collect();
        for id in std::mem::take(&mut self.loader.sources[source].procedures) {
            self.erase_clauses(id, |clause| {
                clause.location.is_some_and(|it| owners[it.source as usize] == source)
            });
            let procedure = &mut self.database[id];
            if procedure.clauses.is_empty() && !procedure.dynamic && !procedure.multifile {
                (procedure.defined, procedure.is_deterministic) = (false, false);
                self.database.meaning_changed(id);
            }
        }
    }

    fn load_source(&mut self, source: usize, into: Atom) -> Result<()> {
        let loader = &mut self.loader;
        // A library is read the same whatever the program has declared.
        let module = if loader.sources[source].library.is_some() { atoms::SYSTEM } else { into };
        loader.busy.push((source, self.threads.current.0));
        loader.loading.push(Loading {
            source,
            module,
            spot: Spot { source, span: Span::default() },
            variables: Vec::new(),
            after_load: Vec::new(),
            previous: None,
            warned_apart: FxHashSet::default(),
            conditions: Vec::new(),
            new_encoding: None,
            offset: 0,
            stream: None,
        });
        let style = loader.style;
        let result = self.read_source(source).and_then(|()| self.finish_source());
        let loading = self.loader.loading.pop().expect("it was pushed above");
        self.loader.busy.retain(|busy| busy.0 != source);
        self.threads.notify(Awaited::Sources);
        self.loader.style = style;
        if result.as_ref().is_err_and(|error| matches!(*error.0, Fault::Interrupted)) {
            self.loader.sources[source].is_cut_short = true;
            // Nothing asks for a library but a call of what it has not defined.
            if self.loader.sources[source].library.is_some() {
                self.unload(source);
            }
        }
        result?;
        if self.database.checks_commits()
            && self.database.module(atoms::CLPFD).source == Some(source)
        {
            // Code that was compiled before there could be constraints has no checks for them.
            self.database.unlink_all();
        }
        for (goal, spot) in loading.after_load {
            self.scratch(|machine| {
                let goal = goal.load(&mut machine.heap);
                machine.run_directive(goal, "initialization", spot)
            })?;
        }
        Ok(())
    }

    /// Handles each term of a source, as part of the one that is being loaded.
    fn read_source(&mut self, source: usize) -> Result<()> {
        if self.loader.depth == DEEPEST {
            return Err(Error::resource("nesting").because("files include one another too deeply"));
        }
        self.loader.depth += 1;
        let outer_conditions = std::mem::take(&mut self.loader.current().conditions);
        let outer_stream = self.loader.current().stream.take();
        let mut text = self.loader.sources[source].text.clone();
        let (mut reader, mut offset) = (self.reader(), 0);
        let result = loop {
            let step = self.scratch(|machine| {
                let more = machine.read_term_of(source, &text, &mut reader, &mut offset);
                let more = more.or_else(|error| machine.report_in_source(error).map(|()| true))?;
                let taken = machine.taken_from_source(&text, offset);
                if let Some(encoding) = machine.loader.current().new_encoding.take() {
                    // A file that includes itself has been given a new text meanwhile.
                    machine.loader.sources[source].text = text.clone();
                    machine.declare_encoding(source, offset, encoding)?;
                    text = machine.loader.sources[source].text.clone();
                    machine.refill_source_stream(&text);
                }
                let rest = text.get(offset..).unwrap_or_default();
                offset += rest.chars().take(taken).map(char::len_utf8).sum::<usize>();
                if !more && let Err(error) = machine.check_conditions_closed() {
                    machine.report_in_source(error)?;
                }
                Ok(more)
            });
            match step {
                Ok(true) => {}
                other => break other.map(|_| ()),
            }
        };
        self.close_source_stream();
        self.loader.current().stream = outer_stream;
        self.loader.current().conditions = outer_conditions;
        self.loader.sources[source].bytes = None;
        self.loader.depth -= 1;
        result
    }

    /// Reports an error at the term that is being loaded, unless it must end the load.
    fn report_in_source(&mut self, error: Error) -> Result<()> {
        // Every later clause would be refused too.
        self.check_program_space()?;
        let spot = self.loader.current().spot;
        self.report_error(error, Some(spot))
    }

    /// Reads and handles one term, and says whether there may be more.
    fn read_term_of(
        &mut self,
        source: usize,
        text: &str,
        reader: &mut Reader,
        offset: &mut usize,
    ) -> Result<bool> {
        // Clauses make no calls, so nothing else would stop a long file. A library is short, and a
        // cleanup goal may need one after the interrupt.
        if self.limits.is_interrupted() && self.loader.loading_library().is_none() {
            self.poll()?;
        }
        let loading = self.loader.current();
        let (module, is_skipping) = (loading.module, loading.is_skipping());
        loading.variables.clear();
        let options = self.read_options(module);
        let start = *offset;
        let tree = match reader.read(text, offset, &self.database.operators(module), options) {
            Ok(Some(tree)) => tree,
            Ok(None) => return Ok(false),
            Err(error) => {
                let loading = self.loader.current();
                let was_to_be_tried = loading.pass_unreadable(directive_name(text, start, options));
                if is_skipping && !was_to_be_tried {
                    return Ok(true);
                }
                loading.spot = Spot { source, span: error.span };
                return Err(error.into());
            }
        };
        self.loader.current().offset = *offset;
        self.advance_source_stream()?;
        let mut read = self.build_tree(tree);
        let loading = self.loader.current();
        loading.spot = Spot { source, span: tree.span() };
        loading.variables.extend(
            tree.variables().map(|variable| variable.span).zip(read.variables.iter().copied()),
        );
        if read.term == atoms::END_OF_FILE.into() {
            return Ok(false);
        }
        let is_skimmed = self.loader.is_skimmed(source);
        if is_skimmed || !self.follow_condition(read.term)? && !is_skipping {
            // A quasi-quotation may mention any variable.
            if read.quotations.is_empty() {
                self.warn_of_singletons(tree, read.term)?;
            }
            if is_skimmed {
                return self.skim_term(read.term, read.has_dots).map(|()| true);
            }
            self.expand_quotations(module, tree, &mut read)?;
            self.handle_term(read.term, read.has_dots)?;
        }
        Ok(true)
    }

    fn finish_source(&mut self) -> Result<()> {
        self.loader.current().variables.clear();
        self.scratch(|machine| {
            let ended = machine
                .handle_term(atoms::END_OF_FILE.into(), false)
                .and_then(|()| machine.check_exports());
            machine.close_source_stream();
            ended.or_else(|error| {
                let spot = machine.loader.current().spot;
                machine.report_error(error, Some(spot))
            })
        })
    }

    /// The library's definition of a name, loaded if it was not.
    pub(crate) fn autoload(&mut self, into: Atom, functor: Functor) -> Result<Option<ProcedureId>> {
        let library = Library::exporting(self.text(functor.name()), functor.arity());
        let library = library.filter(|library| self.autoloads(library, into));
        let Some(library) = library else { return Ok(None) };
        let source =
            self.load(Found::Library(library), atoms::SYSTEM, false, &Imports::Only(Vec::new()))?;
        let module = self.loader.sources[source].module;
        Ok(module.and_then(|module| self.database.definition(module, functor)))
    }
}

/// Whether an error must stop the load, rather than be reported.
fn is_fatal(error: &Error) -> bool {
    matches!(*error.0, Fault::Halt(_) | Fault::Interrupted)
}
