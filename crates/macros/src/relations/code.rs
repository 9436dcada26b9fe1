//! Prolog text with holes, as the Rust statements that write it.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

/// Some things are known only when the program runs: a constant's value, the functor of a struct,
/// and the predicate that another relation became.
#[derive(Clone, Default)]
pub struct Code(Vec<Piece>);

#[derive(Clone)]
enum Piece {
    Text(String),
    /// A call of a method of the API's `Writer`.
    Method(TokenStream),
}

/// Joins text and code.
macro_rules! code {
    ($($part:expr),* $(,)?) => { $crate::relations::code::Code::default()$(.then($part))* };
}
pub(super) use code;

impl Code {
    pub fn method(call: TokenStream) -> Code {
        Code(vec![Piece::Method(call)])
    }

    /// Puts what follows where the Rust is, so that the engine's errors name that line.
    pub fn at(span: Span) -> Code {
        let (line, column) = (span.unwrap().line(), span.unwrap().column());
        Code::method(quote!(at(#line, #column)))
    }

    pub fn then(mut self, more: impl Into<Code>) -> Code {
        for piece in more.into().0 {
            match (self.0.last_mut(), piece) {
                (Some(Piece::Text(text)), Piece::Text(more)) => text.push_str(&more),
                (_, piece) => self.0.push(piece),
            }
        }
        self
    }

    pub fn joined(parts: impl IntoIterator<Item = Code>, separator: &str) -> Code {
        parts.into_iter().reduce(|all, part| code![all, separator, part]).unwrap_or_default()
    }

    /// The arguments of a goal or a head. Prolog has no `()`.
    pub fn arguments(terms: Vec<Code>) -> Code {
        if terms.is_empty() { Code::default() } else { code!["(", Code::joined(terms, ", "), ")"] }
    }

    pub fn all(goals: Vec<Code>) -> Code {
        if goals.is_empty() { "true".into() } else { Code::joined(goals, ", ") }
    }

    pub fn any(goals: Vec<Code>) -> Code {
        if goals.is_empty() { "fail".into() } else { code!["(", Code::joined(goals, " ; "), ")"] }
    }
}

impl From<String> for Code {
    fn from(text: String) -> Code {
        Code(vec![Piece::Text(text)])
    }
}

impl From<&str> for Code {
    fn from(text: &str) -> Code {
        text.to_owned().into()
    }
}

impl ToTokens for Code {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().map(|piece| match piece {
            Piece::Text(text) => quote!(__writer.text(#text);),
            Piece::Method(call) => quote!(__writer.#call;),
        }));
    }
}
