//! The sources that a machine has loaded or is loading, as data. `load` does the loading.

mod library;
mod loading;
mod source;
mod text;

pub use library::Library;
pub use loading::{Condition, Loading};
pub use source::{Cosmos, Manner, Source, Spot};
pub use text::SourceText;

use crate::database::{Database, Location};
use crate::term::{Atom, Record, atoms};
use knave_syntax::Span;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::path::PathBuf;

/// Which warnings are off. A file's own settings end with it.
#[derive(Clone, Copy, Default)]
pub struct StyleChecks {
    pub allow_singletons: bool,
    pub allow_discontiguous: bool,
}

#[derive(Default)]
pub struct Loader {
    pub sources: Vec<Source>,
    /// Innermost last.
    pub loading: Vec<Loading>,
    /// Each source that any strand is loading, with the number of its thread.
    pub busy: Vec<(usize, usize)>,
    pub style: StyleChecks,
    /// The libraries that an embedder has added, by name.
    pub added: FxHashMap<String, Cow<'static, str>>,
    /// The names that a Cosmos goal can use, and how many such goals there have been.
    pub cosmos_scope: knave_cosmos::Scope,
    pub cosmos_queries: usize,
    /// How many errors have been reported.
    pub errors: usize,
    /// The goal of `initialization(Goal, main)`.
    pub main: Option<Record>,
    /// Whether a directive that starts main/0 is the run itself, and ends it if it goes wrong.
    pub is_running_main: bool,
    pub depth: usize,
    /// Present if files are only skimmed: see `load/skim.rs`. It has the texts that stand in for
    /// some of them, by their canonical paths.
    pub drafts: Option<FxHashMap<PathBuf, String>>,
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

    /// Whether a source is a file that is only skimmed.
    #[inline]
    pub fn is_skimmed(&self, source: usize) -> bool {
        self.drafts.is_some() && self.sources[source].path.is_some()
    }

    /// Whether the clause at a location must never run.
    #[inline]
    pub fn is_inert(&self, location: Option<Location>) -> bool {
        location.is_some_and(|location| self.is_skimmed(location.source as usize))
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

    pub fn current(&mut self) -> &mut Loading {
        self.loading.last_mut().expect("a source is being loaded")
    }

    /// The library whose text is being read, if it is one.
    pub fn loading_library(&self) -> Option<&'static Library> {
        self.sources[self.loading.last()?.spot.source].library
    }

    /// Whether the flag `iso` holds for a module. Libraries are written for the usual behaviour.
    #[inline]
    pub fn is_iso_in(&self, database: &Database, module: Atom) -> bool {
        database.is_iso && self.module_class(database, module) == "user"
    }

    /// `system`, `library`, or `user` for a module of the program's own.
    pub fn module_class(&self, database: &Database, name: Atom) -> &'static str {
        let source = database.module(name).source.map(|it| &self.sources[it]);
        match source.and_then(|source| source.library) {
            _ if name == atoms::SYSTEM => "system",
            Some(library) if library.is_system() => "system",
            Some(_) => "library",
            None => "user",
        }
    }
}
