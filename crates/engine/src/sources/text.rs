//! A source's text, and where in it an offset is.

use knave_syntax::{Lines, Position, position};
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub enum SourceText {
    Embedded(&'static str),
    /// A file may draw a warning for each clause, so its lines are counted once.
    Read(Arc<(String, OnceLock<Lines>)>),
}

impl From<String> for SourceText {
    fn from(text: String) -> Self {
        SourceText::Read(Arc::new((text, OnceLock::new())))
    }
}

impl std::ops::Deref for SourceText {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            SourceText::Embedded(text) => text,
            SourceText::Read(read) => &read.0,
        }
    }
}

impl SourceText {
    pub fn position(&self, offset: usize) -> Position {
        let SourceText::Read(read) = self else { return position(self, offset) };
        read.1.get_or_init(|| Lines::of(self)).position(self.floor_char_boundary(offset))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_any_offset_has_a_place() {
        let text = SourceText::from("né(1).\n\n😀x".to_owned());
        let places = [0, 2, 3, 7, 8, 13, 99].map(|offset| text.position(offset));
        let expected = [(1, 1), (1, 2), (1, 3), (1, 7), (2, 1), (3, 2), (3, 3)];
        assert_eq!(places.map(|place| (place.line, place.column)), expected);
    }
}
