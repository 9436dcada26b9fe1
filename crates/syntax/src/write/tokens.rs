//! Puts tokens side by side, with a space only where they would be read back differently without.

use std::fmt::Write;

use knave_number::Number;

use super::WriteOptions;
use super::quoting::{atom_needs_quotes, push_quoted};
use crate::characters::{is_alphanumeric, is_symbol};

/// What was written last, as far as it matters to the next token.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    /// Nothing that a token could merge with.
    Gap,
    Token,
    /// A prefix operator, which a bracket right after it would turn into a functor.
    Prefix,
    /// The prefix operator `-`, which a digit right after it would also turn into a sign.
    Minus,
}

pub(super) struct Tokens<'a> {
    output: &'a mut String,
    options: &'a WriteOptions,
    last: Last,
}

impl<'a> Tokens<'a> {
    pub fn new(output: &'a mut String, options: &'a WriteOptions) -> Self {
        Tokens { output, options, last: if options.partial { Last::Token } else { Last::Gap } }
    }

    pub fn is_full(&self) -> bool {
        self.output.len() > self.options.max_bytes
    }

    /// Writes text that needs no space before it, and no token after it does.
    pub fn punctuation(&mut self, text: &str) {
        self.output.push_str(text);
        self.last = Last::Gap;
    }

    /// Writes a `,` or an infix `|`.
    pub fn separator(&mut self, text: &str) {
        self.punctuation(text);
        if self.options.spacing {
            self.output.push(' ');
        }
    }

    /// Writes `text` as it is, and says whether it needed a space before it.
    pub fn token(&mut self, text: &str) -> bool {
        let Some(first) = text.chars().next() else { return false };
        let spaced = self.begin(first);
        self.output.push_str(text);
        spaced
    }

    /// Writes an atom, and says whether it needed a space before it.
    pub fn atom(&mut self, name: &str) -> bool {
        if name == "{}" && matches!(self.last, Last::Prefix | Last::Minus) {
            self.last = Last::Token;
        }
        let WriteOptions { highest, quote_non_ascii, .. } = *self.options;
        let plain = if quote_non_ascii { highest.min('ÿ') } else { highest };
        let foreign = || plain < char::MAX && name.chars().any(|character| character > plain);
        if self.options.quoted && (atom_needs_quotes(name) || foreign()) {
            self.quoted(name, '\'')
        } else {
            self.token(name)
        }
    }

    pub fn string(&mut self, text: &str) {
        if self.options.quoted {
            self.quoted(text, if self.options.back_quoted_strings { '`' } else { '"' })
        } else {
            self.token(text)
        };
    }

    pub fn number(&mut self, number: &Number) {
        if self.last == Last::Gap {
            self.last = Last::Token;
            // Writing to a string cannot fail.
            let _ = write!(self.output, "{number}");
        } else {
            self.token(&number.to_string());
        }
    }

    pub fn prefix_operator(&mut self, name: &str) {
        self.atom(name);
        self.last = if name == "-" { Last::Minus } else { Last::Prefix };
    }

    pub fn infix_operator(&mut self, name: &str) {
        match name {
            "," | "|" => self.separator(name),
            "." => self.punctuation(name),
            // A space on one side is matched on the other.
            _ if self.atom(name) => self.punctuation(" "),
            _ => {}
        }
    }

    fn quoted(&mut self, text: &str, quote: char) -> bool {
        let spaced = self.begin(quote);
        push_quoted(self.output, text, quote, self.options);
        spaced
    }

    /// Makes way for a token that starts with `first`, and says whether that took a space.
    fn begin(&mut self, first: char) -> bool {
        let spaced = match (self.last, first) {
            (Last::Gap, _) => false,
            (Last::Prefix | Last::Minus, '(' | '{') | (Last::Minus, '0'..='9') => true,
            _ => self.output.chars().next_back().is_some_and(|last| merges(last, first)),
        };
        if spaced {
            self.output.push(' ');
        }
        self.last = Last::Token;
        spaced
    }
}

fn merges(last: char, first: char) -> bool {
    match first {
        '\'' => last == first || last.is_ascii_digit(),
        '"' | '`' => last == first,
        _ => {
            (is_alphanumeric(last) && is_alphanumeric(first))
                || (is_symbol(last) && is_symbol(first))
        }
    }
}
