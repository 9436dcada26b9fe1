//! Source text: from a file's bytes to a string, and from an offset to a line and column.

use crate::encoding::Encoding;
use line_index::{LineIndex, TextSize, WideEncoding};

/// A range of bytes in the text that was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Span { start, end }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start..self.end
    }
}

/// A place as an editor shows it: both counts start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// The lines of a text of less than 4 GiB, for looking up many places in it.
pub struct Lines(LineIndex);

impl Lines {
    pub fn of(text: &str) -> Lines {
        Lines(LineIndex::new(text))
    }

    /// Where the character that starts at `offset` is.
    pub fn position(&self, offset: usize) -> Position {
        let in_bytes = self.0.line_col(TextSize::new(offset as u32));
        let column = self.0.to_wide(WideEncoding::Utf32, in_bytes).map_or(0, |place| place.col);
        Position { line: 1 + in_bytes.line as usize, column: 1 + column as usize }
    }
}

/// Where the byte at `offset` is. This scans the text before it.
pub fn position(text: &str, offset: usize) -> Position {
    let before = &text[..text.floor_char_boundary(offset.min(u32::MAX as usize - 1))];
    Lines::of(before).position(before.len())
}

/// What becomes of bytes that are not UTF-8, in text that should be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strays {
    /// Each is the Latin-1 character of its number, as in Prolog source.
    Latin1,
    /// They become U+FFFD, for the reader to refuse where they matter.
    Marked,
}

/// A source that is not in the UTF-16 which it claims to be.
#[derive(Debug, PartialEq, Eq)]
pub struct Undecodable {
    pub encoding: Encoding,
    pub position: Position,
}

impl std::fmt::Display for Undecodable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (Position { line, column }, encoding) = (self.position, self.encoding.title());
        write!(formatter, "the bytes at line {line}, column {column} are not {encoding}")
    }
}

impl std::error::Error for Undecodable {}

/// The text of a source file, in the encoding of its byte order mark or else the `declared` one,
/// and tidied as by [`tidy_source`].
pub fn decode_source(
    bytes: &[u8],
    declared: Encoding,
    strays: Strays,
) -> Result<String, Undecodable> {
    let (encoding, mark) = Encoding::announced_by(bytes).unwrap_or((declared, 0));
    let mut damage = None;
    let text = encoding.decode(&bytes[mark..], |stray, text| match strays {
        _ if encoding.has_long_units() => _ = damage.get_or_insert(text.len()),
        Strays::Latin1 => text.push_str(&encoding_rs::mem::decode_latin1(stray)),
        Strays::Marked => text.push(char::REPLACEMENT_CHARACTER),
    });
    match damage {
        Some(offset) => Err(Undecodable { encoding, position: position(&text, offset) }),
        None => Ok(tidy_source(text)),
    }
}

/// Ends each line by `\n` alone, and makes a `#!` line a comment. Lines keep their numbers.
pub fn tidy_source(mut text: String) -> String {
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if text.contains('\r') {
        // With no `\n` at all, `\r` is the line end, and a `%` would otherwise hide the whole file.
        text = text.replace(if text.contains('\n') { "\r\n" } else { "\r" }, "\n");
    }
    if text.starts_with("#!") {
        text.replace_range(..1, "%");
    }
    text
}
