//! What went wrong, and where.

use crate::{Packed, Term};
use knave_engine::{Report, Stop};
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

    #[cold]
    pub(crate) fn stopped(stop: Stop) -> Error {
        let (kind, message) = match stop {
            Stop::Raised(ball, report) => return Error::raised(ball.map(Packed), *report),
            Stop::Misloaded(reports, stop) => return Error::of_load(reports, stop.map(|it| *it)),
            Stop::Halted(status) => {
                (ErrorKind::Halted(status), format!("the program halted with status {status}"))
            }
            Stop::Interrupted => (ErrorKind::Cancelled, "the query was cancelled".into()),
            Stop::OutOfTime => (ErrorKind::TimeLimit, "the time limit was reached".into()),
            Stop::OutOfInferences => {
                (ErrorKind::InferenceLimit, "the limit on inferences was reached".into())
            }
        };
        Error::new(kind, message, None)
    }

    fn raised(ball: Option<Packed>, report: Report) -> Error {
        let ball: Option<Term> = ball.and_then(|ball| ball.unpack().ok());
        let formal = ball.as_ref().and_then(|ball| ball.arguments_of("error", 2)).map(|it| &it[0]);
        let kind = match formal {
            Some(formal) if formal.arguments_of("rust_panic", 1).is_some() => ErrorKind::Panic,
            Some(formal) if formal.arguments_of("unsettled_constraints", 1).is_some() => {
                ErrorKind::Unsettled
            }
            Some(formal)
                if let Some([Term::Atom(what)]) = formal.arguments_of("resource_error", 1) =>
            {
                if what == "stack" || what == "memory" {
                    ErrorKind::MemoryLimit
                } else {
                    ErrorKind::Exception
                }
            }
            _ => ErrorKind::Exception,
        };
        let mut error = Error::new(kind, report.drawn.trim_start_matches("error: "), ball);
        error.0.diagnostics.push(Diagnostic::of(report));
        error
    }

    /// The warnings of a load, or its error.
    pub(crate) fn unless_loaded(
        reports: Vec<Report>,
        stop: Option<Stop>,
    ) -> Result<Vec<Diagnostic>> {
        if stop.is_some() || reports.iter().any(|report| report.is_error) {
            return Err(Error::of_load(reports, stop));
        }
        Ok(reports.into_iter().map(Diagnostic::of).collect())
    }

    fn of_load(reports: Vec<Report>, stop: Option<Stop>) -> Error {
        let mut diagnostics: Vec<Diagnostic> = reports.into_iter().map(Diagnostic::of).collect();
        let errors = diagnostics.iter().filter(|it| it.is_error);
        let mut drawn: Vec<&str> = errors.map(|error| error.drawn.as_str()).collect();
        let mut error = stop.map_or_else(|| Error::new(ErrorKind::Load, "", None), Error::stopped);
        // What stopped the load may follow from the errors before it, so they are all told.
        let last = format!("error: {error}");
        drawn.extend((!error.0.message.is_empty()).then_some(last.as_str()));
        error.0.message = drawn.join("\n\n").trim_start_matches("error: ").to_owned();
        if error.kind() == ErrorKind::Exception {
            error.0.kind = ErrorKind::Load;
        }
        diagnostics.append(&mut error.0.diagnostics);
        error.0.diagnostics = diagnostics;
        error
    }
}

impl Diagnostic {
    fn of(Report { is_error, title, drawn, place }: Report) -> Diagnostic {
        let position = place.map(|place| Position {
            file: place.file,
            line: place.start.line,
            column: place.start.column,
            end_column: place.end.column,
        });
        Diagnostic { is_error, message: title, position, drawn }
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
