//! The reading side of a stream: a buffer of bytes with unbounded look-ahead.
//!
//! It asks its source for more only when the answer depends on it, so that reading from a
//! terminal or a pipe never waits for input that the program did not ask for.

use super::{Encoding, Patience, Position};
use knave_syntax::characters::is_layout;
use knave_syntax::{ClauseEnd, ReadOptions, clause_end};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::Stdio;

const BLOCK: usize = 16 * 1024;
const LONG_TOKEN: usize = 1024;

pub enum Source {
    /// All of it is in the buffer.
    Memory,
    File(File),
    StandardInput,
    /// The embedder's own.
    Other(Box<dyn Read + Send>),
}

/// What a read does once an earlier one has reached the end of the stream.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EofAction {
    Code,
    Error,
    Reset,
}

pub struct Input {
    source: Source,
    /// Whether the source has all its bytes at hand, as a pipe or a terminal has not.
    is_regular: bool,
    buffer: Vec<u8>,
    /// The first unread byte in the buffer.
    next: usize,
    /// The source has said that it has no more.
    drained: bool,
    /// A read has returned the end of the file.
    pub past_end: bool,
    pub eof_action: EofAction,
    pub encoding: Encoding,
    /// `newline(dos)`: carriage returns are dropped.
    pub dos_newlines: bool,
    pub position: Position,
    /// Set where a read may have to wait.
    pub patience: Option<Patience>,
    /// The first byte read that was no character, and where it was, until that is reported.
    pub stray: Option<(u8, Position)>,
    has_had_stray: bool,
    returns_end_lines: bool,
}

impl Input {
    pub fn new(source: Source, encoding: Encoding) -> Self {
        let is_regular = match &source {
            Source::Memory => true,
            Source::File(file) => file.metadata().is_ok_and(|facts| facts.is_file()),
            _ => false,
        };
        Input {
            source,
            is_regular,
            buffer: Vec::new(),
            next: 0,
            drained: false,
            past_end: false,
            eof_action: EofAction::Code,
            encoding,
            dos_newlines: false,
            position: Position::default(),
            patience: None,
            stray: None,
            has_had_stray: false,
            returns_end_lines: false,
        }
    }

    pub fn from_text(text: String) -> Self {
        Input::from_bytes(text.into_bytes())
    }

    pub fn from_bytes(buffer: Vec<u8>) -> Self {
        Input { buffer, ..Input::new(Source::Memory, Encoding::Utf8) }
    }

    /// The same source, for another process to read on from here.
    pub fn for_child(&mut self) -> Option<io::Result<Stdio>> {
        // Gives back what has been read ahead.
        let rewound = if self.is_regular { self.seek(SeekFrom::Current(0)) } else { Ok(0) };
        match &self.source {
            Source::File(file) => Some(rewound.and(file.try_clone()).map(Stdio::from)),
            Source::StandardInput => Some(Ok(Stdio::inherit())),
            _ => None,
        }
    }

    pub(super) fn set_patience(&mut self, patience: &Patience) {
        self.patience = (!self.is_regular).then(|| patience.clone());
    }

    pub fn is_memory(&self) -> bool {
        matches!(self.source, Source::Memory)
    }

    pub fn can_seek(&self) -> bool {
        matches!(self.source, Source::Memory | Source::File(_))
    }

    /// How many bytes can be read without asking the source.
    pub fn buffered(&self) -> usize {
        self.buffer.len() - self.next
    }

    /// Does work without waiting for the source. If it would have had to, what it read is put back.
    pub fn hurried<T>(
        &mut self,
        work: impl FnOnce(&mut Input) -> io::Result<T>,
    ) -> io::Result<Option<T>> {
        if self.patience.is_none() {
            return work(self).map(Some);
        } else if self.next > self.buffered() {
            self.buffer.drain(..std::mem::take(&mut self.next));
        }
        let start = (self.next, self.position);
        self.patience.iter_mut().for_each(|it| it.is_hurried = true);
        let outcome = work(self);
        self.patience.iter_mut().for_each(|it| it.is_hurried = false);
        if outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock) {
            (self.next, self.position) = start;
            return Ok(None);
        }
        outcome.map(Some)
    }

    /// Lets a source that has ended be asked again, as a terminal can be.
    pub fn reset(&mut self) {
        (self.drained, self.past_end) = (false, false);
    }

    /// Skips a byte order mark and takes on its encoding. Says whether there was one.
    pub fn take_byte_order_mark(&mut self) -> io::Result<bool> {
        // Whoever is at the other end of a pipe may be waiting for the answer to two bytes.
        let wanted = match self.peek_byte()? {
            Some(0xEF) => 3,
            Some(0xFE | 0xFF) => 2,
            _ => return Ok(false),
        };
        let Some((encoding, length)) = Encoding::announced_by(self.ahead(0, wanted)?) else {
            return Ok(false);
        };
        self.encoding = encoding;
        self.next += length;
        self.position.bytes += length;
        Ok(true)
    }

    pub fn peek_byte(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead(0, 1)?.first().copied())
    }

    pub fn get_byte(&mut self) -> io::Result<Option<u8>> {
        let next = self.peek_byte()?.map(|byte| (byte.into(), 1));
        Ok(self.consume(next).map(|character| character as u8))
    }

    /// Hands over the next bytes, and says whether there were any. Lines are not counted.
    pub fn take_block(&mut self, take: &mut dyn FnMut(&[u8])) -> io::Result<bool> {
        take(self.ahead(0, 1)?);
        let count = self.buffered();
        self.next += count;
        self.position.bytes += count;
        Ok(count > 0)
    }

    #[inline]
    pub fn peek_character(&mut self) -> io::Result<Option<char>> {
        Ok(self.character_at(0)?.map(|(character, _)| character))
    }

    #[inline]
    pub fn get_character(&mut self) -> io::Result<Option<char>> {
        let next = self.character_at(0)?;
        Ok(self.consume(next))
    }

    /// Reads at once the printable ASCII that is at hand, up to `count` characters or one of `stops`.
    pub fn get_plain_text(&mut self, count: usize, stops: &str) -> &str {
        if self.encoding != Encoding::Utf8 {
            return "";
        }
        let is_plain = |byte: &&u8| matches!(byte, b' '..=b'~');
        let unread = &self.buffer[self.next..];
        let length = match stops.as_bytes().iter().any(|stop| is_plain(&stop)) {
            true => unread
                .iter()
                .take(count)
                .take_while(|it| is_plain(it) && !stops.as_bytes().contains(it))
                .count(),
            false => unread.iter().take(count).take_while(is_plain).count(),
        };
        self.next += length;
        self.position.bytes += length;
        self.position.characters += length;
        self.position.column += length;
        str::from_utf8(&unread[..length]).expect("ASCII is UTF-8")
    }

    /// Up to `count` characters, which stay unread. They may take `limit` bytes.
    pub fn peek_text(&mut self, count: usize, limit: usize) -> io::Result<String> {
        let (mut text, mut offset) = (String::new(), 0);
        for _ in 0..count {
            let Some((character, width)) = self.character_at(offset)? else { break };
            text.push(character);
            offset += width;
            if offset > limit {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
        }
        Ok(text)
    }

    /// Reads up to and with the next full stop, or all that is left if there is none. Gives `None`
    /// for a clause of more than `limit` bytes.
    pub fn clause(&mut self, options: ReadOptions, limit: usize) -> io::Result<Option<String>> {
        let (mut text, mut offset, mut resume) = (String::new(), 0, 0);
        // A long quoted text may be full of stops, and each look scans it from its start. So looks
        // are put off until the text has doubled, unless reading on might mean waiting.
        let (mut may_end, mut look_at) = (false, 0);
        loop {
            let next = self.character_at(offset)?;
            if let Some((character, width)) = next {
                may_end |= text.ends_with('.') && (is_layout(character) || character == '%');
                text.push(character);
                offset += width;
            }
            let may_wait = offset >= self.buffered() && !self.is_regular;
            let is_last = next.is_none() || offset > limit;
            if may_end && (text.len() >= look_at || may_wait || is_last) {
                may_end = false;
                // A stop that ends the text so far may yet turn out to be part of a token.
                match clause_end(text.trim_end_matches('.'), resume, options) {
                    ClauseEnd::At(end) => {
                        text.truncate(end);
                        break;
                    }
                    ClauseEnd::Incomplete { resume: from } => resume = from,
                    ClauseEnd::Blank => {}
                }
                let scanned = text.len() - resume;
                look_at = if scanned > LONG_TOKEN { text.len() + scanned } else { 0 };
            }
            if offset > limit {
                return Ok(None);
            } else if next.is_none() && self.finds_bare_returns(&text) {
                return self.clause(options, limit);
            } else if next.is_none() {
                break;
            }
        }
        for _ in text.chars() {
            self.get_character()?;
        }
        Ok(Some(text))
    }

    /// Notes whether `rest`, which ends the input, has a comment that no `\n` ever ends. As in a
    /// source file, `\r` is then the line end.
    fn finds_bare_returns(&mut self, rest: &str) -> bool {
        let has_no_newline = self.position.line == 1 && !rest.contains('\n');
        let is_found = has_no_newline && rest.split_once('%').is_some_and(|it| it.1.contains('\r'));
        self.returns_end_lines |= is_found;
        is_found
    }

    /// Goes to another byte, and gives its offset. Lines are not counted again.
    pub fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let unread = self.buffered() as i64;
        let offset = match &mut self.source {
            Source::File(file) => {
                let offset = file.seek(match target {
                    SeekFrom::Current(distance) => {
                        SeekFrom::Current(distance.saturating_sub(unread))
                    }
                    _ => target,
                })?;
                self.buffer.clear();
                self.next = 0;
                offset
            }
            Source::Memory => {
                let mut cursor = io::Cursor::new(&self.buffer);
                cursor.set_position(self.next as u64);
                self.next = cursor.seek(target)?.min(self.buffer.len() as u64) as usize;
                self.next as u64
            }
            _ => return Err(io::ErrorKind::NotSeekable.into()),
        };
        self.reset();
        (self.position.bytes, self.position.characters) = (offset as usize, offset as usize);
        Ok(offset)
    }

    #[inline]
    fn consume(&mut self, next: Option<(char, usize)>) -> Option<char> {
        self.past_end = next.is_none();
        let (character, width) = next?;
        self.next += width;
        self.position.bytes += width;
        self.position.pass(character);
        Some(character)
    }

    /// The character that is `offset` bytes ahead, and its width.
    #[inline]
    fn character_at(&mut self, offset: usize) -> io::Result<Option<(char, usize)>> {
        match self.buffer.get(self.next + offset) {
            Some(&byte @ b' '..=b'~') if self.encoding == Encoding::Utf8 => {
                Ok(Some((byte.into(), 1)))
            }
            _ => self.decode_at(offset),
        }
    }

    fn decode_at(&mut self, offset: usize) -> io::Result<Option<(char, usize)>> {
        let (encoding, dos_newlines) = (self.encoding, self.dos_newlines);
        let (mut skipped, mut wanted) = (0, 1);
        loop {
            let bytes = self.ahead(offset + skipped, wanted)?;
            if bytes.is_empty() {
                return Ok(None);
            } else if wanted <= bytes.len() && bytes.len() < encoding.width(bytes) {
                wanted = bytes.len() + 1;
                continue;
            }
            // As in source files, a byte that is not UTF-8 is taken as Latin-1.
            let (first, decoded) = (bytes[0], encoding.first_character(bytes));
            let instead = match encoding.has_long_units() {
                true => (char::REPLACEMENT_CHARACTER, bytes.len().min(encoding.width(&[]))),
                false => (first.into(), 1),
            };
            if decoded.is_none() && offset == 0 && !self.has_had_stray {
                (self.stray, self.has_had_stray) = (Some((first, self.position)), true);
            }
            match decoded.unwrap_or(instead) {
                ('\r', width) if dos_newlines => (skipped, wanted) = (skipped + width, 1),
                ('\r', width) if self.returns_end_lines => return Ok(Some(('\n', width))),
                (character, width) => return Ok(Some((character, skipped + width))),
            }
        }
    }

    /// The unread bytes from `offset` on: at least `count`, unless the source ends first.
    fn ahead(&mut self, offset: usize, count: usize) -> io::Result<&[u8]> {
        while self.buffered() < offset + count && !self.drained {
            self.fill()?;
        }
        Ok(&self.buffer[self.next + offset..])
    }

    fn fill(&mut self) -> io::Result<()> {
        let patience = self.patience.as_ref();
        let (source, waited): (&mut dyn Read, _) = match &mut self.source {
            Source::Memory => {
                self.drained = true;
                return Ok(());
            }
            Source::File(file) => {
                let waited = patience.map(|it| it.wait_for_input(file));
                (file, waited)
            }
            Source::StandardInput => {
                (&mut io::stdin(), patience.map(|it| it.wait_for_input(&io::stdin())))
            }
            Source::Other(source) => (source, None),
        };
        if let Some((patience, Err(error))) = patience.zip(waited) {
            // The start of a term that was being typed must not run into the next.
            if patience.is_typed && error.kind() == io::ErrorKind::TimedOut {
                self.next = self.buffer.len();
            }
            return Err(error);
        }
        if !patience.is_some_and(|it| it.is_hurried) {
            self.buffer.drain(..std::mem::take(&mut self.next));
        }
        let length = self.buffer.len();
        self.buffer.resize(length + BLOCK, 0);
        let outcome = source.read(&mut self.buffer[length..]);
        self.buffer.truncate(length + outcome.as_ref().unwrap_or(&0));
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => self.drained = outcome? == 0,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte a read, and fails rather than end, as a pipe that has gone quiet would hang.
    struct Trickle(&'static [u8]);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            buffer[0] = *self.0.split_off_first().ok_or(io::ErrorKind::WouldBlock)?;
            Ok(1)
        }
    }

    fn trickle(bytes: &'static [u8], encoding: Encoding) -> Input {
        Input::new(Source::Other(Box::new(Trickle(bytes))), encoding)
    }

    #[test]
    fn characters_may_be_split_between_reads() {
        assert_eq!(
            trickle(b"\xE2\x99\x9E\xE9ab", Encoding::Utf8).peek_text(4, 99).unwrap(),
            "♞éab"
        );
        assert_eq!(
            trickle(b"a\0\x3D\xD8\0\xDE", Encoding::Utf16Little).peek_text(2, 99).unwrap(),
            "a😀"
        );
    }

    #[test]
    fn a_clause_needs_only_one_character_after_it() {
        let mut input = trickle(b"a('. ', 0'. ).\n", Encoding::Utf8);
        assert_eq!(input.clause(ReadOptions::default(), 99).unwrap().unwrap(), "a('. ', 0'. ).");
        assert_eq!(input.get_character().unwrap(), Some('\n'));
    }
}
