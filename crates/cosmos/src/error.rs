//! Why a text is not a program.

use knave_syntax::Span;
use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// A fault in Cosmos text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub message: String,
    pub span: Span,
    /// How it might be mended.
    pub help: Option<String>,
    /// Whether the text only ends too soon, so that more of it could mend the fault.
    pub is_unfinished: bool,
}

impl Error {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Error {
        Error { message: message.into(), span, help: None, is_unfinished: false }
    }

    pub(crate) fn unsupported(span: Span, feature: impl fmt::Display) -> Error {
        Error::new(span, format!("{feature} is not supported"))
    }

    pub(crate) fn help(self, words: impl Into<String>) -> Error {
        Error { help: Some(words.into()), ..self }
    }

    pub(crate) fn unfinished(self) -> Error {
        Error { is_unfinished: true, ..self }
    }

    /// Offers the candidate that is spelt most like `name`, if any is close.
    pub(crate) fn suggest<'a>(
        self,
        name: &str,
        candidates: impl Iterator<Item = &'a str>,
    ) -> Error {
        let distance = |other| (strsim::damerau_levenshtein(name, other), other);
        match candidates.map(distance).min() {
            Some((edits, other)) if 3 * edits <= name.len() + 1 => {
                self.help(format!("did you mean `{other}`?"))
            }
            _ => self,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
