//! Loading for an embedder, who gets the messages in place of standard error.

use super::{Session, Stop};
use crate::error::{Error, Result};
use crate::load::{Found, Imports};
use crate::machine::Machine;
use crate::messages::{Messages, Report};
use crate::term::atoms;
use std::path::{Path, PathBuf};

/// What to load.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    File(&'a Path),
    /// Text, as if it were a file with this name.
    Text {
        name: &'a str,
        text: &'a str,
    },
    /// Clauses for a part of this file, laid out on its lines. They join those for its other parts.
    Translation {
        file: &'a str,
        text: &'a str,
    },
}

impl Session {
    /// Loads into `user`, and gives the errors and warnings with whatever cut the load short.
    pub fn load_quietly(&mut self, input: Input) -> (Vec<Report>, Option<Stop>) {
        self.machine().states.get_mut::<Messages>().kept = Some(Vec::new());
        self.unspent = self.allowance;
        let loaded = self.guarded(|machine| machine.scratch(|machine| machine.load_input(input)));
        let reports = self.machine.states.get_mut::<Messages>().kept.take().unwrap_or_default();
        (reports, loaded.err().map(|error| self.stop(error)))
    }

    /// From now on files are loaded without being run, and these texts stand in for the files at
    /// their canonical paths.
    pub fn skim_files(&mut self, drafts: impl IntoIterator<Item = (PathBuf, String)>) {
        self.machine.loader.drafts = Some(drafts.into_iter().collect());
    }

    /// Makes `library(name)` mean this text, which is read when a program first asks for it.
    pub fn add_library(&mut self, name: &str, text: std::borrow::Cow<'static, str>) {
        self.machine.loader.added.insert(name.to_owned(), text);
    }
}

impl Machine {
    pub(crate) fn load_input(&mut self, input: Input) -> Result<bool> {
        let found = match input {
            Input::Text { name, text } => {
                let text = knave_syntax::tidy_source(text.into());
                Found::Text { name: name.to_owned(), text }
            }
            Input::Translation { file, text } => {
                Found::Translation { name: file.to_owned(), text: text.to_owned() }
            }
            // A draft may never have been saved.
            Input::File(path)
                if self.loader.drafts.as_ref().is_some_and(|it| it.contains_key(path)) =>
            {
                Found::File(path.to_owned(), Default::default())
            }
            Input::File(path) => Found::file(path).ok_or_else(|| {
                let name = path.to_string_lossy().into_owned();
                match path.is_dir() {
                    true => Error::permission("load", "directory", name),
                    false => Error::existence("source_sink", name),
                }
            })?,
        };
        self.load(found, atoms::USER, true, &Imports::ALL).map(|_| true)
    }
}
