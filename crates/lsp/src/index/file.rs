//! Where each name stands in one file.

use crate::text::Text;
use knave_syntax::Span;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What a name means. One that is local to a file has the offset of its first mention.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Symbol {
    Predicate(Predicate),
    Variable(usize),
    Relation(usize),
    Functor(usize),
    /// A relation of Cosmos's standard library, such as `list.push`.
    Standard(String),
    /// A predicate that Cosmos calls as `pl::name`.
    Foreign(String),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Predicate {
    /// The module that defines it, or else the one that wants it.
    pub home: String,
    pub name: String,
    pub arity: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Definition,
    Declaration,
    Use,
}

#[derive(Clone)]
pub struct Occurrence {
    /// That of the name alone.
    pub span: Span,
    pub symbol: Symbol,
    pub role: Role,
    /// The Prolog clause, or the Cosmos header, that it stands in.
    pub extent: Span,
}

/// An atom, or a compound's name, that is not known to mean a predicate.
pub struct Stray {
    pub span: Span,
    pub name: String,
    pub arity: usize,
    /// Whether it surely means some predicate, as in `except([name/1])`.
    pub is_indicator: bool,
}

pub struct File {
    pub path: PathBuf,
    pub text: Rc<Text>,
    /// In the order of the text.
    pub occurrences: Vec<Occurrence>,
    pub strays: Vec<Stray>,
    /// The clauses with syntax errors.
    pub unreadable: Vec<Span>,
    /// The variables that are also named in quoted text.
    pub quoted: Vec<Symbol>,
    /// The modules in which it names predicates.
    pub modules: Vec<String>,
    /// Whether it calls or asserts a variable that no `meta_predicate` declaration accounts for.
    pub calls_data: bool,
}

impl File {
    pub fn new(path: PathBuf, text: Rc<Text>) -> File {
        let (occurrences, strays, unreadable, quoted, modules) = Default::default();
        File { path, text, occurrences, strays, unreadable, quoted, modules, calls_data: false }
    }

    /// The name under the cursor, or else the one that ends there.
    pub fn occurrence_at(&self, offset: usize) -> Option<&Occurrence> {
        let before = self.occurrences.partition_point(|it| it.span.start <= offset);
        self.occurrences[..before].last().filter(|it| offset <= it.span.end)
    }

    pub fn occurrences_of<'a>(&'a self, symbol: &Symbol) -> impl Iterator<Item = &'a Occurrence> {
        self.occurrences.iter().filter(move |it| it.symbol == *symbol)
    }

    /// A place, as a message gives it.
    pub fn place(&self, offset: usize) -> String {
        let name = self.path.file_name().unwrap_or_default().display();
        format!("{name}:{}", self.text.line(offset) + 1)
    }
}

pub fn is_cosmos(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("co"))
}
