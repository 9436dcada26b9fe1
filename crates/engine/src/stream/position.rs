//! The position in a stream, as the four counts of `'$stream_position'/4`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub characters: usize,
    /// From 1.
    pub line: usize,
    /// From 0.
    pub column: usize,
    pub bytes: usize,
}

impl Default for Position {
    fn default() -> Self {
        Position { characters: 0, line: 1, column: 0, bytes: 0 }
    }
}

impl Position {
    /// Passes one character. The caller counts its bytes, which depend on the encoding.
    #[inline]
    pub fn pass(&mut self, character: char) {
        self.characters += 1;
        self.line += usize::from(character == '\n');
        self.column = column_after(self.column, character);
    }

    pub fn after(mut self, text: &str) -> Self {
        text.chars().for_each(|character| self.pass(character));
        self.bytes += text.len();
        self
    }
}

#[inline]
pub fn column_after(column: usize, character: char) -> usize {
    match character {
        '\n' | '\r' => 0,
        '\t' => (column | 7) + 1,
        '\x08' => column.saturating_sub(1),
        _ => column + 1,
    }
}
