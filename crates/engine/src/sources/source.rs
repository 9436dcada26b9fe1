//! One source: a file, an embedded library, or text that an embedder gave.

use super::{Library, SourceText};
use crate::database::ProcedureId;
use crate::term::Atom;
use knave_cosmos::{Scope, SourceMap};
use knave_syntax::{Encoding, Span};
use rustc_hash::FxHashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

#[derive(Clone)]
pub struct Source {
    /// The absolute path, `library(Name)`, or the name that an embedder gave a text.
    pub name: String,
    pub text: SourceText,
    pub path: Option<PathBuf>,
    pub modified: Option<SystemTime>,
    pub manner: Manner,
    /// While it is read, its bytes, if a directive could make them read otherwise.
    pub bytes: Option<Arc<Vec<u8>>>,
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
    pub is_cut_short: bool,
    /// Its original, if its text is translated from Cosmos, and whether its top level has been run.
    pub cosmos: Option<Arc<Cosmos>>,
    pub is_started: bool,
    /// The furthest line that its top level has reached. It is empty past the last, or if not known.
    pub furthest: Span,
}

/// What load_files/2 can say of how a file is read.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    /// Its encoding, unless it has a byte order mark or declares another.
    pub encoding: Option<Encoding>,
    /// The last that it has declared, which the files that it includes take on.
    pub declared: Option<Encoding>,
    /// The name for its module, in place of the one that it declares.
    pub module: Option<Atom>,
    pub must_be_module: bool,
}

/// What a translated source remembers of its original.
pub struct Cosmos {
    pub text: SourceText,
    pub map: SourceMap,
    pub scope: Scope,
    pub is_declaration: bool,
}

/// The stretch of source that a message is about.
#[derive(Clone, Copy)]
pub struct Spot {
    pub source: usize,
    pub span: Span,
}

impl Source {
    pub fn has_changed(&self) -> bool {
        let time = self.path.as_ref().and_then(|path| path.metadata().ok()?.modified().ok());
        time.is_some() && time != self.modified
    }

    /// The text that a person wrote, and the stretch of it that gave a stretch of the source.
    pub fn as_written(&self, span: Span) -> (&SourceText, Span) {
        match &self.cosmos {
            Some(cosmos) => (&cosmos.text, cosmos.map.origin(span.start)),
            None => (&self.text, span),
        }
    }
}
