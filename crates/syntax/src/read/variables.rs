//! Gives each variable of a clause its number.

use rustc_hash::FxHashMap;

use super::lexer::Lexer;
use crate::source::Span;

/// Up to this many variables, a linear search beats hashing.
const FEW: usize = 24;

#[derive(Default)]
pub(super) struct VariableIndex<'a> {
    /// The variables after the first [`FEW`].
    later: FxHashMap<&'a str, usize>,
}

impl<'a> VariableIndex<'a> {
    /// Counts an occurrence of the variable that `lexer` has just read, and gives its number.
    pub fn note(&mut self, lexer: &mut Lexer<'a>) -> usize {
        let (bytes, span) = (lexer.text.as_bytes(), lexer.span());
        let name = &lexer.text[span.range()];
        let variables = &mut lexer.storage.variables;
        let mut index = variables.len();
        if name != "_" {
            let same = |(seen, _): &(Span, usize)| {
                bytes[seen.start] == bytes[span.start] && bytes[seen.range()] == *name.as_bytes()
            };
            if let Some(found) = variables.iter().take(FEW).position(same) {
                index = found;
            } else if index >= FEW {
                index = *self.later.entry(name).or_insert(index);
            }
        }
        match variables.get_mut(index) {
            Some((_, occurrences)) => *occurrences += 1,
            None => variables.push((span, 1)),
        }
        index
    }
}
