//! Turns what a query came to into a value, or into a fault that names the predicate and the state.

use crate::error::{Error, Result};
use knave_api::{ErrorKind, Packed, Term};

/// A longer term is cut short in a message.
const LONGEST: usize = 1000;

impl Error {
    pub(crate) fn fault(predicate: &str, state: Option<&Packed>, problem: &str) -> Error {
        Error::Fault {
            predicate: predicate.to_owned(),
            problem: problem.to_owned(),
            state: state.map(shortened),
            cause: None,
        }
    }
}

/// Blames a predicate for an error of the query that called it.
pub fn blame<T>(
    predicate: &str,
    state: Option<&Packed>,
    answer: knave_api::Result<T>,
) -> Result<T> {
    answer.map_err(|error| {
        if let Some([words]) = error.term().and_then(|ball| ball.arguments_of("bad_rules", 1)) {
            let problem = format!("met a fault in the rules: {}", super::words(words));
            return Error::fault(predicate, state, &problem);
        }
        let problem = match error.kind() {
            ErrorKind::Cancelled => return Error::Interrupted,
            ErrorKind::InferenceLimit | ErrorKind::TimeLimit | ErrorKind::MemoryLimit => {
                "seems to loop"
            }
            ErrorKind::Mismatch => "gave an answer of the wrong kind",
            ErrorKind::Halted(_) => "halted the program",
            _ => "raised an error",
        };
        Error::Fault {
            predicate: predicate.to_owned(),
            problem: problem.to_owned(),
            state: state.map(shortened),
            cause: Some(Box::new(error)),
        }
    })
}

/// The same, for a predicate that must not fail.
pub fn required<T>(
    predicate: &str,
    state: Option<&Packed>,
    answer: knave_api::Result<Option<T>>,
) -> Result<T> {
    blame(predicate, state, answer)?.ok_or_else(|| Error::fault(predicate, state, "failed"))
}

pub fn check_ground(
    predicate: &str,
    state: Option<&Packed>,
    role: &str,
    term: &Packed,
) -> Result<()> {
    if term.is_ground() {
        return Ok(());
    }
    let problem =
        format!("gave {role} that has variables, and so is not ground: {}", shortened(term));
    Err(Error::fault(predicate, state, &problem))
}

pub fn misfit(predicate: &str, state: Option<&Packed>, found: &Term, wanted: &str) -> Error {
    Error::fault(predicate, state, &format!("gave {found}, which is not {wanted}"))
}

pub fn shortened(term: &Packed) -> String {
    let mut text = term.to_string();
    if let Some((end, _)) = text.char_indices().nth(LONGEST) {
        text.replace_range(end.., "…");
    }
    text
}
