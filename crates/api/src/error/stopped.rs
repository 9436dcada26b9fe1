//! Turns what stopped the engine, and what it reported while loading, into errors and warnings.

use super::{Diagnostic, Error, ErrorKind, Position, Result};
use crate::term::{Packed, Term};
use knave_engine::{Report, Stop};

impl Error {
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
    fn of(Report { is_error, title, helps, drawn, place }: Report) -> Diagnostic {
        let position = place.map(|place| Position {
            file: place.file,
            line: place.start.line,
            column: place.start.column,
            end_column: place.end.column,
        });
        Diagnostic { is_error, message: title, helps, position, drawn }
    }
}
