//! What went wrong, and where.

mod stopped;

use crate::term::tree::Term;
use std::fmt;

/// What the engine's methods return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a load, a query or a conversion did not work. It prints as the command line prints it.
///
/// ```
/// use knave::{Engine, ErrorKind};
///
/// let error = Engine::new()?.load_text("rules.pl", "good.\nbad(").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Load);
/// assert_eq!(error.position().map(|position| position.line), Some(2));
/// # Ok::<(), knave::Error>(())
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    term: Option<Term>,
    diagnostics: Vec<Diagnostic>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A source has errors, whether Rust or a query asked for it. Its other clauses have been loaded.
    Load,
    /// Nothing caught an exception, or a query's text is faulty.
    Exception,
    /// A term does not fit a Rust type.
    Mismatch,
    /// See [`Limits::time`](crate::Limits::time).
    TimeLimit,
    /// See [`Limits::inferences`](crate::Limits::inferences).
    InferenceLimit,
    /// See [`Settings::memory`](crate::Settings::memory).
    MemoryLimit,
    /// A [`Canceller`](crate::Canceller) was used, or the program called `abort/0`.
    Cancelled,
    /// The program called `halt/1` with this status. The process and the engine go on.
    Halted(i32),
    /// A closure panicked.
    Panic,
    /// An answer left constraints pending, and there is no telling whether they can hold. See
    /// [`Query::conditional`](crate::Query::conditional).
    Unsettled,
    /// The operating system gave no address space for an engine.
    System,
}

/// An error or a warning about a program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Otherwise it is a warning.
    pub is_error: bool,
    /// The first line, without the place.
    pub message: String,
    /// How it might be mended.
    pub helps: Vec<String>,
    /// What it is about.
    pub position: Option<Position>,
    drawn: String,
}

/// A stretch of one line. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The path, or the name given to a text. There is none for a query's own text.
    pub file: Option<String>,
    /// The line.
    pub line: usize,
    /// Where the stretch starts.
    pub column: usize,
    /// The column after its last character.
    pub end_column: usize,
}

impl Error {
    /// For [`FromTerm`](crate::FromTerm): `found` is not what was `expected`, such as "a tile".
    pub fn mismatch(expected: &str, found: &Term) -> Error {
        let message = match found {
            Term::Variable(_) => format!("expected {expected}, found an unbound variable"),
            _ => format!("expected {expected}, found `{found:.200}`"),
        };
        let formal = match found {
            Term::Variable(_) => Term::atom("instantiation_error"),
            _ => {
                let name = expected.trim_start_matches("a ").trim_start_matches("an ");
                Term::compound("type_error", vec![Term::atom(name), found.clone()])
            }
        };
        Error::new(ErrorKind::Mismatch, message, Some(formal))
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The ball of an exception, unless it is cyclic or vast. For a mismatch, the `type_error/2`
    /// that describes it.
    pub fn term(&self) -> Option<&Term> {
        self.0.term.as_ref()
    }

    /// The place of the first error in a load, or of the goal that threw.
    pub fn position(&self) -> Option<&Position> {
        self.0.diagnostics.iter().find(|it| it.is_error)?.position.as_ref()
    }

    /// All the errors and warnings of a load, or the one for an exception.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>, term: Option<Term>) -> Error {
        Error(Box::new(Details { kind, message: message.into(), term, diagnostics: Vec::new() }))
    }

    #[cold]
    pub(crate) fn in_answer(mut self, variables: &[String]) -> Error {
        self.0.message += &format!(", in the answer for {}", variables.join(", "));
        self
    }

    pub(crate) fn unfit(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Mismatch, message, None)
    }

    /// Says what a mismatch is a part of, unless enough has been said.
    pub(crate) fn within(mut self, place: &str) -> Error {
        if self.0.message.len() < 400 {
            self.0.message += &format!(", in {place}");
        }
        self
    }

    pub(crate) fn system(error: std::io::Error) -> Error {
        Error::new(
            ErrorKind::System,
            format!("cannot reserve memory for the engine: {error}"),
            None,
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.message)
    }
}

/// As [`fmt::Display`], since this is what `unwrap` and a failing `main` show.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

/// With its source line, as the command line prints it.
impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.drawn)
    }
}
