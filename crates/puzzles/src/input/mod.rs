//! Bytes to numbered lines, as every reader here needs them.

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde::Serialize;
use std::fmt;
use std::io::{BufRead, BufReader, ErrorKind, Read};

/// Why some input is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BadInput {
    /// Counting from 1. Absent if the fault is in no one place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    #[serde(rename = "error")]
    pub message: String,
}

impl BadInput {
    pub fn new(message: impl Into<String>) -> Self {
        BadInput { line: None, message: message.into() }
    }

    pub(crate) fn at(line: u64, message: impl Into<String>) -> Self {
        BadInput { line: Some(line), message: message.into() }
    }

    /// Places the fault on `line`, unless it has a place.
    pub(crate) fn or_at(self, line: u64) -> Self {
        BadInput { line: self.line.or(Some(line)), ..self }
    }
}

impl fmt::Display for BadInput {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for BadInput {}

pub(crate) struct Line {
    pub number: u64,
    pub text: String,
}

/// The most text that a reader holds: a line, a puzzle or a JSON value. Each byte may be a cell,
/// and cost some fifty in memory.
pub(crate) const MOST_BYTES: usize = 16 << 20;

/// The refusal of `what` for being longer than [`MOST_BYTES`].
pub(crate) fn too_long(what: &str) -> String {
    format!("{what} is longer than the limit of {} MiB", MOST_BYTES >> 20)
}

/// The lines of UTF-8, or of UTF-16 with a byte order mark, whichever way they end. If the input
/// fails they just stop, and [`Lines::failure`] then says why.
pub(crate) struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    count: u64,
    is_after_return: bool,
    is_finished: bool,
    failure: Option<BadInput>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let source = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(source));
        Lines { source, count: 0, is_after_return: false, is_finished: false, failure: None }
    }

    pub fn failure(&mut self) -> Option<BadInput> {
        self.failure.take()
    }

    /// Reads no more, for this reason.
    pub fn stop(&mut self, failure: BadInput) {
        (self.is_finished, self.failure) = (true, Some(failure));
    }

    fn read(&mut self) -> Result<Option<Vec<u8>>, String> {
        let mut line = Vec::new();
        while line.len() <= MOST_BYTES {
            let buffer = match self.source.fill_buf() {
                Ok([]) => {
                    self.is_finished = true;
                    return Ok(Some(line).filter(|line| !line.is_empty()));
                }
                Ok(buffer) => buffer,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(format!("cannot read: {error}")),
            };
            if std::mem::take(&mut self.is_after_return) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.is_after_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if self.count == 0 && line.contains(&0) {
                return Err("this is not text in UTF-8, or in UTF-16 with a byte order mark".into());
            } else if end.is_some() {
                return Ok(Some(line));
            }
        }
        Err(too_long("the line"))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        if self.is_finished {
            return None;
        }
        let bytes = self.read().unwrap_or_else(|message| {
            self.stop(BadInput::at(self.count + 1, message));
            None
        })?;
        self.count += 1;
        // Files that were joined have a mark at the start of each.
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
        Some(Line { number: self.count, text })
    }
}

/// All of `source` as text, with `\n` after each line.
pub fn text(source: impl Read) -> Result<String, BadInput> {
    let (mut lines, mut text) = (Lines::new(source), String::new());
    for line in &mut lines {
        text.extend([&line.text, "\n"]);
        if text.len() > MOST_BYTES {
            return Err(BadInput::new(too_long("the text")));
        }
    }
    lines.failure().map_or(Ok(text), Err)
}

/// `text` up to any `#` that starts it or follows a space; a spreadsheet may have quoted that.
/// Markdown's fences count as comments, and a spreadsheet's error values do not.
pub(crate) fn without_comment(text: &str) -> &str {
    const ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    if text.starts_with("```") {
        return "";
    }
    let starts_comment = |&(at, _): &(usize, &str)| {
        (matches!(&text[..at], "" | "\"") || text[..at].ends_with(char::is_whitespace))
            && !ERRORS.iter().any(|error| text[at..].starts_with(error))
    };
    let comment = text.match_indices('#').find(starts_comment);
    comment.map_or(text, |(at, _)| text[..at].trim_end_matches([' ', '"']))
}

/// The fields of a line of a table, unquoted. The commonest of comma, semicolon and tab parts them.
pub(crate) fn fields(text: &str) -> Vec<&str> {
    let outside = || text.split('"').step_by(2);
    let uses = |&mark: &char| outside().map(|part| part.matches(mark).count()).sum::<usize>();
    let delimiter = ['\t', ';', ','].into_iter().max_by_key(uses);
    let mut is_quoted = false;
    let parts = text.split(|character| {
        is_quoted ^= character == '"';
        !is_quoted && Some(character) == delimiter
    });
    parts.map(|field| field.trim().trim_matches(['"', '\'']).trim()).collect()
}

/// The place of the first field that has one of these lower-case names.
pub(crate) fn column(fields: &[&str], names: &[&str]) -> Option<usize> {
    let place = |name: &&str| fields.iter().position(|field| field.eq_ignore_ascii_case(name));
    names.iter().find_map(place)
}
