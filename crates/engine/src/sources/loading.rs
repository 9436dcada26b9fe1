//! How far the loading of one source has come.

use super::Spot;
use crate::database::{Location, ProcedureId};
use crate::term::{Atom, Cell, Record};
use knave_syntax::{Encoding, Span};
use rustc_hash::FxHashSet;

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
    pub previous: Option<ProcedureId>,
    /// The procedures whose clauses have been said not to be together, which is said only once.
    pub warned_apart: FxHashSet<ProcedureId>,
    /// The open `:- if`s of the file that is being read. One that it includes has its own.
    pub conditions: Vec<Condition>,
    /// What the term that is being handled has declared, for the text that follows it.
    pub new_encoding: Option<Encoding>,
    /// Where that text starts.
    pub offset: usize,
    /// The handle of a stream on the file that is being read, if the program has asked for one.
    pub stream: Option<Atom>,
}

/// Where an `:- if` stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Taken,
    NotYet,
    /// A branch has been taken, or the whole is inside one that is skipped.
    Over,
}

impl Loading {
    pub fn location(&self) -> Location {
        Location { source: self.spot.source as u32, offset: self.spot.span.start as u32 }
    }

    pub fn is_skipping(&self) -> bool {
        self.conditions.last().is_some_and(|&condition| condition != Condition::Taken)
    }

    /// Keeps the nesting in step with a term that has a syntax error, given the name that it has as
    /// a directive. A condition that cannot be read is false. Says whether it was to be tried.
    pub fn pass_unreadable(&mut self, directive: Option<&str>) -> bool {
        let before = match directive {
            Some("if") if self.is_skipping() => Some(Condition::Over),
            Some("if") => Some(Condition::NotYet),
            Some("elif") => self.conditions.pop(),
            _ => None,
        };
        let is_due = before == Some(Condition::NotYet);
        self.conditions.extend(before.map(|it| if is_due { it } else { Condition::Over }));
        is_due
    }
}
