//! Quasi-quotations, as in `{|string(Name)||Hello, {Name}!|}`: text in another language.
//!
//! One is read as a compound of its syntax and its text, which is a string.
//! [`Tree::quotations`](super::Tree::quotations) tells it from a compound that was written so.

use super::error::{SyntaxError, UNCLOSED_QUOTATION};
use super::lexer::{Lexer, Token};
use super::tree::Text;
use crate::source::Span;

pub(super) const QUOTATION: &str = "$quasi_quotation";

impl Lexer<'_> {
    /// Reads the bar of `{|`.
    #[cold]
    pub(super) fn open_quotation(&mut self) -> Token {
        self.offset += 1;
        self.open_quotations += 1;
        Token::OpenQuotation
    }

    /// Reads from the second bar of `||` to the end of `|}`.
    #[cold]
    pub(super) fn quotation(&mut self) -> Result<Token, SyntaxError> {
        let from = self.offset + 1;
        let Some(length) = self.text[from..].find("|}") else {
            self.offset = self.text.len();
            let message = "this quasi-quotation is never closed by `|}`";
            let span = Span::new(self.start, from);
            return Err(SyntaxError::new(UNCLOSED_QUOTATION, span, message));
        };
        self.content = Text::Source(Span::new(from, from + length));
        self.offset = from + length + 2;
        self.open_quotations -= 1;
        Ok(Token::Quotation)
    }
}
