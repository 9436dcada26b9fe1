//! What can go wrong.

use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A predicate of the rule file, or a player written in Prolog, broke the protocol.
    Fault {
        /// As in `move/3`.
        predicate: String,
        /// What it did, as the rest of a sentence that starts with its name.
        problem: String,
        /// The state that it was asked about, as a term.
        state: Option<String>,
        cause: Option<Box<knave_api::Error>>,
    },
    /// A request that cannot be met, such as an illegal move. The rules are not to blame.
    Refused(String),
    /// The engine was stopped by its canceller.
    Interrupted,
    /// An engine could not be made, or a file could not be loaded.
    Engine(Box<knave_api::Error>),
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Fault { predicate, problem, state, cause } => {
                write!(formatter, "{predicate} {problem}")?;
                if let Some(state) = state {
                    write!(formatter, "\n  state: {state}")?;
                }
                cause.iter().try_for_each(|cause| write!(formatter, "\n{cause}"))
            }
            Error::Refused(reason) => formatter.write_str(reason),
            Error::Interrupted => formatter.write_str("interrupted"),
            Error::Engine(error) => error.fmt(formatter),
        }
    }
}

impl std::error::Error for Error {}

impl From<knave_api::Error> for Error {
    fn from(error: knave_api::Error) -> Error {
        Error::Engine(Box::new(error))
    }
}
