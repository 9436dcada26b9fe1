//! The names in Cosmos text. The `cosmos` crate finds them.

use super::file::{File, Occurrence, Role, Symbol};
use knave_cosmos::{Mention, Sense, mentions};
use knave_syntax::Span;

pub fn fill(file: &mut File) {
    match mentions(&file.text.source) {
        Ok(found) => file.occurrences.extend(found.into_iter().map(occurrence)),
        Err(_) => file.unreadable.push(Span::new(0, file.text.source.len())),
    }
}

fn occurrence(Mention { span, sense, header }: Mention) -> Occurrence {
    let (symbol, first) = match sense {
        Sense::Variable(first) => (Symbol::Variable(first), Some(first)),
        Sense::Relation(first) => (Symbol::Relation(first), Some(first)),
        Sense::Functor(first) => (Symbol::Functor(first), Some(first)),
        Sense::Standard(name) => (Symbol::Standard(name), None),
        Sense::Prolog(name) => (Symbol::Foreign(name), None),
    };
    let defines = header.is_some() || first == Some(span.start);
    let role = if defines { Role::Definition } else { Role::Use };
    Occurrence { span, symbol, role, extent: header.unwrap_or(span) }
}
