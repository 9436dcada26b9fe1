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
mod library;
mod text;

pub use cosmos::{Cosmos, is_cosmos};
pub use find::{Found, Manner};
pub use import::Imports;
pub use library::Library;
pub use text::SourceText;

use crate::Machine;
use crate::database::{Location, ProcedureId};
use crate::error::{Error, Fault, Result};
use crate::machine::Subject;
use crate::messages::Spot;
use crate::term::{Atom, Cell, Record, atoms};
use knave_syntax::{Encoding, Reader, Span, directive_name};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

/// How deep files may include or consult one another.
const DEEPEST: usize = 200;

#[derive(Clone)]
pub struct Source {
    /// The absolute path, `library(Name)`, or the name that an embedder gave a text.
    pub name: String,
    pub text: SourceText,
    pub path: Option<PathBuf>,
    pub modified: Option<SystemTime>,
    pub manner: Manner,
    /// While it is read, its bytes, if a directive could make them read otherwise.
    bytes: Option<Arc<Vec<u8>>>,
    pub library: Option<&'static Library>,
    /// The module that it declares.
    pub module: Option<Atom>,
    /// The module that it was last loaded from.
    pub loaded_from: Atom,
    /// The source that is or includes it.
    pub owner: usize,
    /// The procedures that it, or what it includes, has clauses for.
    pub procedures: FxHashSet<ProcedureId>,
    /// Whether an interrupt ended its load, which the next request for it must then repeat.
    is_cut_short: bool,
    /// Its original, if its text is translated from Cosmos, and whether its top level has been run.
    pub cosmos: Option<Arc<Cosmos>>,
    pub is_started: bool,
}

/// A source that is being loaded.
pub struct Loading {
    pub source: usize,
    /// The module that clauses go to.
    pub module: Atom,
    /// The term that is being handled, in the source or one that it includes.
    pub spot: Spot,
    /// That term's variables and the spans of their names. They are older than any goal that runs
    /// meanwhile, so the collector leaves them alone.
    pub variables: Vec<(Span, Cell)>,
    pub after_load: Vec<(Record, Spot)>,
    previous: Option<ProcedureId>,
    /// The procedures whose clauses have been said not to be together, which is said only once.
    warned_apart: FxHashSet<ProcedureId>,
    /// The open `:- if`s of the file that is being read. One that it includes has its own.
    conditions: Vec<condition::Condition>,
    /// What the term that is being handled has declared, for the text that follows it.
    new_encoding: Option<Encoding>,
}

impl Source {
    pub fn has_changed(&self) -> bool {
        let time = self.path.as_ref().and_then(|path| path.metadata().ok()?.modified().ok());
        time.is_some() && time != self.modified
    }
}

impl Loading {
    pub fn location(&self) -> Location {
        Location { source: self.spot.source as u32, offset: self.spot.span.start as u32 }
    }
}

/// Which warnings are off. A file's own settings end with it.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub allow_singletons: bool,
    pub allow_discontiguous: bool,
}

#[derive(Default)]
pub struct Loader {
    pub sources: Vec<Source>,
    /// Innermost last.
    pub loading: Vec<Loading>,
    pub style: Style,
    /// The libraries that an embedder has added, by name.
    pub added: FxHashMap<String, Cow<'static, str>>,
    /// The names that a Cosmos goal can use, and how many such goals there have been.
    pub cosmos_scope: knave_cosmos::Scope,
    cosmos_queries: usize,
    /// How many errors have been reported.
    pub errors: usize,
    /// The goal of `initialization(Goal, main)`.
    pub main: Option<Record>,
    /// Whether a directive that starts main/0 is the run itself, and ends it if it goes wrong.
    pub is_running_main: bool,
    depth: usize,
}

impl Loader {
    /// A copy, for when nothing is being loaded.
    pub fn idle_copy(&self) -> Loader {
        Loader {
            sources: self.sources.clone(),
            added: self.added.clone(),
            cosmos_scope: self.cosmos_scope.clone(),
            cosmos_queries: self.cosmos_queries,
            ..Loader::default()
        }
    }

    pub fn is_system(&self, location: Location) -> bool {
        self.sources[location.source as usize].library.is_some_and(Library::is_system)
    }

    pub fn is_loading_system(&self) -> bool {
        self.loading.last().is_some_and(|loading| self.is_system(loading.location()))
    }

    pub fn line(&self, location: Location) -> usize {
        let start = location.offset as usize;
        let (text, span) =
            self.sources[location.source as usize].as_written(Span::new(start, start));
        text.position(span.start).line
    }

    fn current(&mut self) -> &mut Loading {
        self.loading.last_mut().expect("a source is being loaded")
    }
}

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
        let source = self.load_clauses(found, into, again, imports)?;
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
        let loader = &self.state.loader;
        let known = loader.sources.iter().position(|source| found.is_named(&source.name));
        let is_busy = |source: usize| loader.loading.iter().any(|loading| loading.source == source);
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
                if self.translate_if_cosmos(source)? {
                    self.timed(Subject::Chore("loading"), |m| m.load_source(source, into))?;
                }
                source
            }
        };
        if let Some(module) = self.state.loader.sources[source].module {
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
        let known = self.state.loader.sources.iter().position(is_same);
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
        let sources = &mut self.state.loader.sources;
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
        let owners: Vec<_> = self.state.loader.sources.iter().map(|source| source.owner).collect();
        for id in std::mem::take(&mut self.state.loader.sources[source].procedures) {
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
        let loader = &mut self.state.loader;
        // A library is read the same whatever the program has declared.
        let module = if loader.sources[source].library.is_some() { atoms::SYSTEM } else { into };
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
        });
        let style = loader.style;
        let result = self.read_source(source).and_then(|()| self.finish_source());
        let loading = self.state.loader.loading.pop().expect("it was pushed above");
        self.state.loader.style = style;
        if result.as_ref().is_err_and(|error| matches!(*error.0, Fault::Interrupted)) {
            self.state.loader.sources[source].is_cut_short = true;
            // Nothing asks for a library but a call of what it has not defined.
            if self.state.loader.sources[source].library.is_some() {
                self.unload(source);
            }
        }
        result?;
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
        if self.state.loader.depth == DEEPEST {
            return Err(Error::resource("nesting").because("files include one another too deeply"));
        }
        self.state.loader.depth += 1;
        let outer_conditions = std::mem::take(&mut self.state.loader.current().conditions);
        let mut text = self.state.loader.sources[source].text.clone();
        let (mut reader, mut offset) = (self.reader(), 0);
        let result = loop {
            let step = self.scratch(|machine| {
                let more = machine.read_term_of(source, &text, &mut reader, &mut offset);
                let more = more.or_else(|error| machine.report_in_source(error).map(|()| true))?;
                if let Some(encoding) = machine.state.loader.current().new_encoding.take() {
                    // A file that includes itself has been given a new text meanwhile.
                    machine.state.loader.sources[source].text = text.clone();
                    machine.declare_encoding(source, offset, encoding)?;
                    text = machine.state.loader.sources[source].text.clone();
                }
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
        self.state.loader.current().conditions = outer_conditions;
        self.state.loader.sources[source].bytes = None;
        self.state.loader.depth -= 1;
        result
    }

    /// Reports an error at the term that is being loaded, unless it must end the load.
    fn report_in_source(&mut self, error: Error) -> Result<()> {
        // Every later clause would be refused too.
        self.check_program_space()?;
        let spot = self.state.loader.current().spot;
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
        if self.limits.is_interrupted() && self.loading_library().is_none() {
            self.poll()?;
        }
        let loading = self.state.loader.current();
        let (module, is_skipping) = (loading.module, loading.is_skipping());
        loading.variables.clear();
        let options = self.database.module(module).read_options;
        let start = *offset;
        let tree = match reader.read(text, offset, &self.database.operators(module), options) {
            Ok(Some(tree)) => tree,
            Ok(None) => return Ok(false),
            Err(error) => {
                let loading = self.state.loader.current();
                let was_to_be_tried = loading.pass_unreadable(directive_name(text, start, options));
                if is_skipping && !was_to_be_tried {
                    return Ok(true);
                }
                loading.spot = Spot { source, span: error.span };
                return Err(error.into());
            }
        };
        let read = self.build_tree(tree);
        let loading = self.state.loader.current();
        loading.spot = Spot { source, span: tree.span() };
        loading
            .variables
            .extend(tree.variables().map(|variable| variable.span).zip(read.variables));
        if read.term == atoms::END_OF_FILE.into() {
            return Ok(false);
        }
        if !self.follow_condition(read.term)? && !is_skipping {
            self.warn_of_singletons(tree, read.term)?;
            self.handle_term(read.term)?;
        }
        Ok(true)
    }

    fn finish_source(&mut self) -> Result<()> {
        self.state.loader.current().variables.clear();
        self.scratch(|machine| {
            let ended = machine
                .handle_term(atoms::END_OF_FILE.into())
                .and_then(|()| machine.check_exports());
            ended.or_else(|error| {
                let spot = machine.state.loader.current().spot;
                machine.report_error(error, Some(spot))
            })
        })
    }
}

/// Whether an error must stop the load, rather than be reported.
fn is_fatal(error: &Error) -> bool {
    matches!(*error.0, Fault::Halt(_) | Fault::Interrupted)
}
