//! A source's text, and where in it an offset is.

use knave_syntax::{Position, position};
use std::sync::{Arc, OnceLock};

/// A file may draw a warning for each clause, so its lines are counted once, for each such block.
const BLOCK: usize = 4096;

#[derive(Clone)]
pub enum SourceText {
    Embedded(&'static str),
    /// With the number of lines that end before each block.
    Read(Arc<(String, OnceLock<Vec<usize>>)>),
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
        let lines_in = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
        let before_block = read.1.get_or_init(|| {
            let mut lines = 0;
            let totals = self.as_bytes().chunks(BLOCK).map(|block| {
                lines += lines_in(block);
                lines
            });
            std::iter::once(0).chain(totals).collect()
        });
        let before = &self[..self.floor_char_boundary(offset)];
        let block = before.len() / BLOCK;
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Position {
            line: 1 + before_block[block] + lines_in(&before.as_bytes()[block * BLOCK..]),
            column: 1 + before[line_start..].chars().count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_are_those_of_a_plain_count() {
        let text = SourceText::from("né(1).\n\nfact.\n".repeat(BLOCK / 4));
        for offset in (0..text.len() + 9).step_by(7).chain([BLOCK, text.len()]) {
            assert_eq!(text.position(offset), position(&text, offset));
        }
    }
}
