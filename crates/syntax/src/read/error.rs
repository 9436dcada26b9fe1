//! Syntax errors: a term for programs, and plain words and a place for people.

use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::source::Span;

pub(super) const UNCLOSED_QUOTE: &str = "end_of_file_in_quoted";
pub(super) const UNCLOSED_QUOTATION: &str = "end_of_file_in_quasi_quotation";

/// Why text could not be read. It is boxed so that the reader's results stay small.
#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    /// The name of the term in SWI-Prolog's `syntax_error(Term)`, such as `operator_expected`.
    pub name: &'static str,
    /// That term's arguments, all atoms. Most have none.
    pub arguments: Vec<String>,
    pub message: String,
    pub span: Span,
}

impl SyntaxError {
    #[cold]
    pub(super) fn new(name: &'static str, span: Span, message: impl Into<String>) -> Self {
        SyntaxError(Box::new(Details {
            name,
            arguments: Vec::new(),
            message: message.into(),
            span,
        }))
    }

    pub(super) fn with_argument(mut self, argument: impl Into<String>) -> Self {
        self.arguments.push(argument.into());
        self
    }
}

impl Deref for SyntaxError {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for SyntaxError {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}

/// The text of `span` in back quotes, cut short if it would swamp a message.
pub(super) fn excerpt(text: &str, span: Span) -> String {
    let whole = &text[span.range()];
    let shown: String = whole.chars().take_while(|&character| character != '\n').take(24).collect();
    let ellipsis = if shown.len() < whole.len() { "…" } else { "" };
    format!("`{shown}{ellipsis}`")
}
