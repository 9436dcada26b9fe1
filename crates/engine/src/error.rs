//! What stops a goal other than failure.
//!
//! A built-in describes its error without touching the heap; the machine builds the term
//! `error(Formal, context(Name/Arity, Message))` when it throws.

use crate::term::{Atom, Cell, Functor, Record};
use knave_number::Number;
use std::borrow::Cow;

pub type Result<T> = std::result::Result<T, Error>;

/// Whether a goal succeeded.
pub type Outcome = Result<bool>;

/// Boxed, so that an [`Outcome`] comes back in registers.
#[derive(Debug)]
pub struct Error(pub Box<Fault>);

#[derive(Debug)]
pub enum Fault {
    /// An ISO error not yet built. It may hold cells, so it must not outlive backtracking.
    Formal {
        formal: Part,
        message: Option<String>,
    },
    Ball(Record),
    /// The program asked to end. No catch/3 stops this.
    Halt(i32),
    /// The embedder asked the query to stop. No catch/3 stops this.
    Interrupted,
}

/// A piece of an error term.
#[derive(Debug)]
pub enum Part {
    Name(Cow<'static, str>),
    Term(Cell),
    Number(Number),
    Compound(&'static str, Vec<Part>),
}

impl From<&'static str> for Part {
    fn from(name: &'static str) -> Self {
        Part::Name(name.into())
    }
}

impl From<String> for Part {
    fn from(name: String) -> Self {
        Part::Name(name.into())
    }
}

impl From<Cell> for Part {
    fn from(term: Cell) -> Self {
        Part::Term(term)
    }
}

impl From<Atom> for Part {
    fn from(atom: Atom) -> Self {
        Part::Term(atom.into())
    }
}

impl From<Number> for Part {
    fn from(number: Number) -> Self {
        Part::Number(number)
    }
}

/// As `Name/Arity`.
impl From<Functor> for Part {
    fn from(functor: Functor) -> Self {
        Part::Compound("/", vec![functor.name().into(), Cell::count(functor.arity()).into()])
    }
}

impl From<Fault> for Error {
    #[cold]
    fn from(fault: Fault) -> Self {
        Error(Box::new(fault))
    }
}

impl From<knave_number::Error> for Error {
    #[cold]
    fn from(error: knave_number::Error) -> Self {
        match error {
            knave_number::Error::Type(expected, culprit) => Error::wrong_type(expected, culprit),
            knave_number::Error::Domain(domain, culprit) => Error::domain(domain, culprit),
            knave_number::Error::Evaluation(what) => Error::of("evaluation_error", [what.into()]),
            knave_number::Error::Resource => Error::resource("memory")
                .because("the number would take more than a quarter of the stack limit"),
        }
    }
}

impl Error {
    /// `error(name(parts…), _)`.
    #[cold]
    pub fn of<const N: usize>(name: &'static str, parts: [Part; N]) -> Error {
        let formal = if N == 0 { name.into() } else { Part::Compound(name, parts.into()) };
        Fault::Formal { formal, message: None }.into()
    }

    pub fn instantiation() -> Error {
        Error::of("instantiation_error", [])
    }

    pub fn uninstantiation(culprit: Cell) -> Error {
        Error::of("uninstantiation_error", [culprit.into()])
    }

    pub fn wrong_type(expected: &'static str, culprit: impl Into<Part>) -> Error {
        Error::of("type_error", [expected.into(), culprit.into()])
    }

    /// A type error, or an instantiation error if the culprit is unbound.
    pub fn expected(expected: &'static str, culprit: Cell) -> Error {
        if culprit.is_var() { Error::instantiation() } else { Error::wrong_type(expected, culprit) }
    }

    pub fn domain(domain: &'static str, culprit: impl Into<Part>) -> Error {
        Error::of("domain_error", [domain.into(), culprit.into()])
    }

    pub fn existence(kind: &'static str, culprit: impl Into<Part>) -> Error {
        Error::of("existence_error", [kind.into(), culprit.into()])
    }

    pub fn permission(action: &'static str, kind: &'static str, culprit: impl Into<Part>) -> Error {
        Error::of("permission_error", [action.into(), kind.into(), culprit.into()])
    }

    pub fn representation(limit: &'static str) -> Error {
        Error::of("representation_error", [limit.into()])
    }

    pub fn resource(resource: &'static str) -> Error {
        Error::of("resource_error", [resource.into()])
    }

    /// Adds words for people, as the second argument of the context.
    pub fn because(mut self, words: impl Into<String>) -> Error {
        if let Fault::Formal { message, .. } = &mut *self.0 {
            *message = Some(words.into());
        }
        self
    }
}
