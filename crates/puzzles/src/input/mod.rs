//! Bytes to lines, comments and the fields of tables, as every reader here needs them.

pub(crate) mod json;
mod lines;
pub(crate) mod names;
mod table;

pub(crate) use lines::{Line, Lines};
pub(crate) use table::{Header, Records, column, fields};

use serde::Serialize;
use std::fmt;
use std::io::Read;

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

    /// The fault in JSON that starts on `first_line`.
    pub(crate) fn of_json(error: &serde_json::Error, first_line: u64) -> Self {
        let (message, column) = (error.to_string(), error.column());
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let line = first_line + error.line().saturating_sub(1) as u64;
        BadInput::at(line, format!("bad JSON at column {column}: {cause}"))
    }

    /// Places the fault on `line`, unless it has a place.
    pub fn or_at(self, line: u64) -> Self {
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

/// The most text that a reader holds: a line, a puzzle or a JSON value. Each byte may be a cell,
/// and cost some fifty in memory.
pub(crate) const MOST_BYTES: usize = 16 << 20;

/// The refusal of `what` for being longer than [`MOST_BYTES`].
pub(crate) fn too_long(what: &str) -> String {
    format!("{what} is longer than the limit of {} MiB", MOST_BYTES >> 20)
}

/// All of `source` as text, with `\n` after each line. Every byte must decode.
pub fn text(source: impl Read) -> Result<String, BadInput> {
    joined(source, |line| line)
}

/// The same without `#` comments, which may hold any bytes.
pub fn text_without_comments(source: impl Read) -> Result<String, BadInput> {
    joined(source, without_comment)
}

fn joined(source: impl Read, content: fn(&str) -> &str) -> Result<String, BadInput> {
    let (mut lines, mut text) = (Lines::new(source), String::new());
    while let Some(line) = lines.next() {
        if let Some(damage) = lines.damage_in(content(&line.text)) {
            return Err(damage);
        }
        text.extend([content(&line.text), "\n"]);
        if text.len() > MOST_BYTES {
            return Err(BadInput::new(too_long("the text")));
        }
    }
    lines.failure().map_or(Ok(text), Err)
}

/// `text` up to any `#` that starts it or follows a space. A spreadsheet may have quoted that, but
/// in a quoted cell that others follow it is only text. Markdown's fences and Excel's `sep=` line
/// count as comments, and a spreadsheet's error values do not.
pub(crate) fn without_comment(text: &str) -> &str {
    const ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    if text.starts_with("```") || text.starts_with("sep=") {
        return "";
    } else if !text.contains('#') {
        return text;
    }
    let last_cell = text.trim_end_matches([',', ';', '\t', ' ']).strip_suffix('"');
    let last_cell = last_cell.and_then(|rest| rest.rfind('"')).unwrap_or(text.len());
    let mut is_quoted = false;
    let starts_comment = |&(at, mark): &(usize, &str)| {
        is_quoted ^= mark == "\"";
        mark == "#"
            && (!is_quoted || at > last_cell)
            && (matches!(&text[..at], "" | "\"") || text[..at].ends_with(char::is_whitespace))
            && !ERRORS.iter().any(|error| text[at..].starts_with(error))
    };
    let comment = text.match_indices(['#', '"']).find(starts_comment);
    let before = comment.map_or(text, |(at, _)| text[..at].trim_end_matches(' '));
    if before == "\"" { "" } else { before }
}

/// A whole number, also as a spreadsheet may save one: `8.0` or `8E+00`.
pub(crate) fn whole_number<T: TryFrom<i64>>(word: &str) -> Option<T> {
    // Three zeros may be thousands, and an exponent hides all digits after the sixth.
    let plain = word.strip_suffix(".0").or(word.strip_suffix(".00")).unwrap_or(word).parse().ok();
    let scientific = || {
        let value: f64 =
            word.parse().ok().filter(|_| word.contains("E+") || word.contains("e+"))?;
        (value.fract() == 0.0 && value.abs() < 1e6).then_some(value as i64)
    };
    plain.or_else(scientific)?.try_into().ok()
}
