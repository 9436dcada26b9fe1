//! Where each part of the Prolog that is written came from.

use knave_syntax::Span;
use rustc_hash::FxHashMap;

/// From the Prolog text back to the Cosmos text.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// Where each head and goal starts, in order, and what it was made from.
    pub(super) places: Vec<(usize, Span)>,
    /// The relation that each predicate is or is part of.
    pub(super) relations: FxHashMap<String, String>,
}

impl SourceMap {
    /// The Cosmos text that the Prolog at an offset comes from.
    pub fn origin(&self, offset: usize) -> Span {
        let after = self.places.partition_point(|&(start, _)| start <= offset);
        self.places[..after].last().map_or(Span::default(), |place| place.1)
    }

    /// Where the Prolog starts that was made from just this Cosmos text, unless that is empty.
    pub fn translation(&self, origin: Span) -> Option<Span> {
        let &(start, _) = self.places.iter().find(|place| place.1 == origin)?;
        (origin.start < origin.end).then_some(Span { start, end: start })
    }

    /// The Cosmos relation that a predicate belongs to. The top level belongs to none.
    pub fn relation(&self, predicate: &str) -> Option<&str> {
        self.relations.get(predicate).map(String::as_str)
    }
}
