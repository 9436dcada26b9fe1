//! Bytes to numbered lines.

use super::{BadInput, MOST_BYTES, too_long, without_comment};
use encoding_rs::{Decoder, UTF_8};
use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

pub(crate) struct Line {
    pub number: u64,
    pub text: String,
}

/// The lines of UTF-8, or of UTF-16 with a byte order mark, whichever way they end. If the input
/// fails they just stop, and [`Lines::failure`] then says why.
///
/// Bytes that do not decode become U+FFFD, since they may be in a title or a note. No puzzle has
/// that character, so where it matters the reader fails, and [`Lines::explained`] says why.
pub(crate) struct Lines<R> {
    source: R,
    decoder: Decoder,
    /// The text from `start` on has not been given out yet.
    decoded: String,
    start: usize,
    is_drained: bool,
    has_bad_bytes: bool,
    /// The line and column of the first bad bytes of each recent line, outside comments.
    damage: VecDeque<(u64, usize)>,
    count: u64,
    is_after_return: bool,
    is_finished: bool,
    failure: Option<BadInput>,
}

/// More than any reader looks ahead, so that a long file of damaged notes takes no more memory.
const MOST_DAMAGE: usize = 1 << 12;

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Lines {
            source,
            decoder: UTF_8.new_decoder(),
            decoded: String::new(),
            start: 0,
            is_drained: false,
            has_bad_bytes: false,
            damage: VecDeque::new(),
            count: 0,
            is_after_return: false,
            is_finished: false,
            failure: None,
        }
    }

    pub fn failure(&mut self) -> Option<BadInput> {
        self.failure.take()
    }

    /// Reads no more, for this reason.
    pub fn stop(&mut self, failure: BadInput) {
        (self.is_finished, self.failure) = (true, Some(failure));
    }

    /// Adds to a refusal any bytes that did not decode, from its line up to the line `end`.
    pub fn explained(&self, mut bad: BadInput, end: u64) -> BadInput {
        let lines = bad.line.unwrap_or(0)..end;
        if let Some(&(line, column)) = self.damage.iter().find(|(line, _)| lines.contains(line)) {
            bad.message += &format!("; in line {line}, {}", self.undecoded(column));
        }
        bad
    }

    /// The refusal of the first bytes in `text`, part of the last line, that did not decode.
    pub fn damage_in(&self, text: &str) -> Option<BadInput> {
        self.bad_column(text).map(|column| BadInput::at(self.count, self.undecoded(column)))
    }

    fn bad_column(&self, text: &str) -> Option<usize> {
        let at = self.has_bad_bytes.then(|| text.find(char::REPLACEMENT_CHARACTER))??;
        Some(text[..at].chars().count() + 1)
    }

    fn undecoded(&self, column: usize) -> String {
        let encoding = self.decoder.encoding().name();
        format!("character {column} is not valid {encoding}: save the file as UTF-8")
    }

    fn decode_more(&mut self) -> Result<(), String> {
        let mut bytes = [0; 8 << 10];
        let length = match self.source.read(&mut bytes) {
            Ok(length) => length,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(format!("cannot read: {error}")),
        };
        self.decoded.clear();
        self.decoded.reserve(self.decoder.max_utf8_buffer_length(length).unwrap_or_default());
        (self.start, self.is_drained) = (0, length == 0);
        let (.., has_bad_bytes) =
            self.decoder.decode_to_string(&bytes[..length], &mut self.decoded, self.is_drained);
        self.has_bad_bytes |= has_bad_bytes;
        Ok(())
    }

    fn read(&mut self) -> Result<Option<String>, String> {
        let mut line = String::new();
        while line.len() <= MOST_BYTES {
            let rest = &self.decoded[self.start..];
            if rest.is_empty() && self.is_drained {
                self.is_finished = true;
                return Ok(Some(line).filter(|line| !line.is_empty()));
            } else if rest.is_empty() {
                self.decode_more()?;
                continue;
            } else if std::mem::take(&mut self.is_after_return) && rest.starts_with('\n') {
                self.start += 1;
                continue;
            }
            let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(rest.len());
            line += &rest[..length];
            self.is_after_return = rest[length..].starts_with('\r');
            self.start += length + usize::from(end.is_some());
            if self.count == 0 && rest[..length].contains('\0') {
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
        let text = self.read().unwrap_or_else(|message| {
            self.stop(BadInput::at(self.count + 1, message));
            None
        })?;
        self.count += 1;
        // Files that were joined have a mark at the start of each.
        let text = text.trim_start_matches('\u{feff}').to_owned();
        if self.has_bad_bytes
            && let Some(column) = self.bad_column(without_comment(&text))
        {
            self.damage.drain(..self.damage.len().saturating_sub(MOST_DAMAGE));
            self.damage.push_back((self.count, column));
        }
        Some(Line { number: self.count, text })
    }
}
