//! A document's text, and the protocol's positions in it: lines from 0, and UTF-16 columns.

use knave_syntax::{Encoding, Span, Strays, decode_source, tidy_source};
use line_index::{LineIndex, TextSize, WideEncoding};
use serde_json::{Value, json};
use std::cell::OnceCell;
use std::path::Path;

/// Longer files are not looked at.
pub const LONGEST: usize = 16 << 20;

pub struct Text {
    /// As the engine reads it: each line ends in `\n`, and there is no byte order mark.
    pub source: String,
    /// The columns that such a mark takes in the editor's first line.
    mark: usize,
    lines: OnceCell<LineIndex>,
}

impl Text {
    pub fn new(typed: &str) -> Text {
        let mut source = typed.to_owned();
        // To the protocol a lone `\r` always ends a line.
        if source.contains('\r') {
            source = source.replace("\r\n", "\n").replace('\r', "\n");
        }
        let mark = usize::from(typed.starts_with('\u{feff}'));
        Text { source: tidy_source(source), mark, lines: OnceCell::new() }
    }

    /// An editor that opens the file will not show its byte order mark.
    pub fn read(path: &Path) -> Option<Text> {
        path.metadata().ok().filter(|it| it.is_file() && it.len() <= LONGEST as u64)?;
        let bytes = std::fs::read(path).ok()?;
        Some(Text::new(&decode_source(&bytes, Encoding::Utf8, Strays::Latin1).ok()?))
    }

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.source))
    }

    pub fn at(&self, span: Span) -> &str {
        &self.source[span.range()]
    }

    /// The offset that lies `columns` into a line, or else the end of that line.
    fn advance(&self, line: usize, mut columns: usize, width: fn(char) -> usize) -> usize {
        let range = u32::try_from(line).ok().and_then(|line| self.lines().line(line));
        let start = range.map_or(self.source.len(), |range| range.start().into());
        let fits = |&character: &char| {
            let left = columns.checked_sub(width(character));
            columns = left.unwrap_or(0);
            left.is_some() && character != '\n'
        };
        start + self.source[start..].chars().take_while(fits).map(char::len_utf8).sum::<usize>()
    }

    /// The offset of a place as the engine gives it, counting lines and characters from 1.
    pub fn offset_of_place(&self, line: usize, column: usize) -> usize {
        self.advance(line.saturating_sub(1), column.saturating_sub(1), |_| 1)
    }

    pub fn offset(&self, position: &Value) -> Option<usize> {
        let count = |name| usize::try_from(position.get(name)?.as_u64()?).ok();
        let (line, column) = (count("line")?, count("character")?);
        let column = column.saturating_sub(if line == 0 { self.mark } else { 0 });
        Some(self.advance(line, column, char::len_utf16))
    }

    /// The line of an offset, from 0.
    pub fn line(&self, offset: usize) -> usize {
        self.lines().line_col(TextSize::new(offset as u32)).line as usize
    }

    fn position(&self, offset: usize) -> Value {
        let place = self.lines().line_col(TextSize::new(offset as u32));
        let column = self.lines().to_wide(WideEncoding::Utf16, place).map_or(0, |wide| wide.col);
        let mark = if place.line == 0 { self.mark } else { 0 };
        json!({ "line": place.line, "character": column as usize + mark })
    }

    pub fn range(&self, span: Span) -> Value {
        json!({ "start": self.position(span.start), "end": self.position(span.end) })
    }
}
