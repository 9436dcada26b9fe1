//! The writing side of a stream: encodes text into a buffer, and decides when to pass it on.

use super::outlet::{Outlet, Sink};
use super::{Encoding, Patience, Position};
use crate::process::Guarded;
use knave_host::Instant;
use std::borrow::Cow;
use std::io::{self, Seek, SeekFrom};
use std::process::Stdio;
use std::time::Duration;

/// Under [`Buffering::Paced`], this many lines in each period are flushed one by one.
const PACED_LINES: usize = 64;
const PACED_PERIOD: Duration = Duration::from_millis(50);

enum Destination {
    /// The bytes are the result, and may grow to the limit.
    Memory {
        bytes: Vec<u8>,
        limit: usize,
    },
    Outside(Guarded<Outlet>),
}

/// What is written for a character that the encoding cannot hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unfit {
    Error,
    /// `\xE9\`
    Prolog,
    /// `\u00E9`
    Unicode,
    /// `&#233;`
    Xml,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Buffering {
    Full,
    Line,
    /// Line buffering while output is slow, and full buffering when it is fast. So a slow search
    /// shows its progress through a pipe, and a fast one does not pay a system call for each line.
    Paced,
    None,
}

pub struct Output {
    destination: Destination,
    pub buffering: Buffering,
    /// When the current period of pacing began, and how many lines it has seen.
    period: Option<(Instant, usize)>,
    pub encoding: Encoding,
    pub unfit: Unfit,
    /// `newline(dos)`: each newline gets a carriage return.
    pub dos_newlines: bool,
    pub position: Position,
    /// The last character written, which the next token must not merge with.
    pub last: Option<char>,
    /// Whether the user has been told that text was lost, which need not be said again.
    pub is_loss_told: bool,
}

impl Output {
    pub fn new(sink: Sink, buffering: Buffering) -> Self {
        Output::to(Destination::Outside(Guarded::new(Outlet::new(sink))), buffering)
    }

    /// Keeps what is written, up to `limit` bytes.
    pub fn to_memory(limit: usize) -> Self {
        Output::to(Destination::Memory { bytes: Vec::new(), limit }, Buffering::Full)
    }

    fn to(destination: Destination, buffering: Buffering) -> Self {
        Output {
            destination,
            buffering,
            period: None,
            encoding: Encoding::Utf8,
            unfit: Unfit::Error,
            dos_newlines: false,
            position: Position::default(),
            last: None,
            is_loss_told: false,
        }
    }

    fn with_outlet<T>(&self, work: impl FnOnce(&mut Outlet) -> T) -> Option<T> {
        let Destination::Outside(outlet) = &self.destination else { return None };
        Some(work(&mut outlet.lock()))
    }

    pub(super) fn set_patience(&mut self, patience: &Patience) {
        self.with_outlet(|outlet| outlet.patience = patience.clone());
    }

    /// Does work without waiting for room, and says whether text is left that should have gone out.
    pub fn hurried<T>(
        &mut self,
        work: impl FnOnce(&mut Output) -> io::Result<T>,
    ) -> io::Result<(T, bool)> {
        self.with_outlet(|outlet| (outlet.patience.is_hurried, outlet.is_behind) = (true, false));
        let done = work(self);
        self.with_outlet(|outlet| outlet.patience.is_hurried = false);
        Ok((done?, self.with_outlet(|outlet| outlet.is_behind) == Some(true)))
    }

    pub fn is_memory(&self) -> bool {
        matches!(self.destination, Destination::Memory { .. })
    }

    pub fn can_seek(&self) -> bool {
        self.with_outlet(|outlet| matches!(outlet.sink, Sink::File(_) | Sink::Memory(_)))
            == Some(true)
    }

    /// The same sink, for another process to write to.
    pub fn for_child(&self) -> Option<io::Result<Stdio>> {
        self.with_outlet(|outlet| match &outlet.sink {
            Sink::File(file) => Some(file.try_clone().map(Stdio::from)),
            Sink::StandardOutput => Some(Ok(io::stdout().into())),
            Sink::StandardError => Some(Ok(io::stderr().into())),
            Sink::Nowhere => Some(Ok(Stdio::null())),
            Sink::Memory(_) => None,
        })?
    }

    pub fn has_lost_text(&self) -> bool {
        self.with_outlet(|outlet| outlet.loss.is_some()) == Some(true)
    }

    /// Takes what has been written to memory.
    pub fn take_text(&mut self) -> String {
        let Destination::Memory { bytes, .. } = &mut self.destination else { return String::new() };
        String::from_utf8(std::mem::take(bytes))
            .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect())
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        let text = if self.encoding == Encoding::Utf8 { text.into() } else { self.fitted(text)? };
        let line = self.position.line;
        text.chars().for_each(|character| self.position.pass(character));
        self.last = text.chars().next_back().or(self.last);
        let text = if self.dos_newlines { text.replace('\n', "\r\n").into() } else { text };
        self.pass_on(&self.encoding.encode(&text), self.position.line != line)
    }

    /// The text with escapes for what the encoding cannot hold, if the stream allows them.
    fn fitted<'a>(&self, text: &'a str) -> io::Result<Cow<'a, str>> {
        let highest = self.encoding.highest();
        if text.chars().all(|character| character <= highest) {
            return Ok(text.into());
        }
        let mut fitted = String::new();
        for character in text.chars() {
            match (self.unfit, u32::from(character)) {
                _ if character <= highest => fitted.push(character),
                (Unfit::Prolog, code) => fitted += &format!("\\x{code:X}\\"),
                (Unfit::Unicode, code @ ..=0xFFFF) => fitted += &format!("\\u{code:04X}"),
                (Unfit::Unicode, code) => fitted += &format!("\\U{code:08X}"),
                (Unfit::Xml, code) => fitted += &format!("&#{code};"),
                (Unfit::Error, _) => {
                    let message =
                        format!("the encoding {} has no `{character}`", self.encoding.name());
                    return Err(io::Error::new(io::ErrorKind::InvalidData, message));
                }
            }
        }
        Ok(fitted.into())
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.position.characters += bytes.len();
        self.pass_on(bytes, false)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.with_outlet(Outlet::flush).unwrap_or(Ok(()))
    }

    /// Flushes, and tells of any text that has been lost since this was last asked.
    pub fn settle(&mut self) -> io::Result<()> {
        let flushed = self.flush();
        self.with_outlet(|outlet| outlet.loss.take()).flatten().map_or(flushed, Err)
    }

    fn with_file<T>(
        &mut self,
        work: impl FnOnce(&mut std::fs::File) -> io::Result<T>,
    ) -> io::Result<T> {
        self.flush()?;
        let done = self.with_outlet(|outlet| match &mut outlet.sink {
            Sink::File(file) => Some(work(file)),
            _ => None,
        });
        done.flatten().unwrap_or_else(|| Err(io::ErrorKind::NotSeekable.into()))
    }

    /// Goes to another byte, and gives its offset.
    pub fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.flush()?;
        let in_memory = self.with_outlet(|outlet| match &mut outlet.sink {
            Sink::Memory(file) => Some(file.seek(target)),
            _ => None,
        });
        let offset = in_memory.flatten().unwrap_or_else(|| self.with_file(|it| it.seek(target)))?;
        (self.position.bytes, self.position.characters) = (offset as usize, offset as usize);
        Ok(offset)
    }

    /// Makes the file end here.
    pub fn truncate(&mut self) -> io::Result<()> {
        let offset = self.seek(SeekFrom::Current(0))?;
        self.with_file(|file| file.set_len(offset))
    }

    #[inline]
    fn pass_on(&mut self, new: &[u8], ended_line: bool) -> io::Result<()> {
        self.position.bytes += new.len();
        let is_due = match self.buffering {
            Buffering::Full => false,
            Buffering::Line => ended_line,
            Buffering::Paced => ended_line && self.is_slow(),
            Buffering::None => true,
        };
        let (bytes, limit) = match &mut self.destination {
            Destination::Outside(outlet) => return outlet.lock().push(new, is_due),
            Destination::Memory { bytes, limit } => (bytes, *limit),
        };
        bytes.extend_from_slice(new);
        if bytes.len() <= limit {
            return Ok(());
        }
        // A program may catch the error and write on, so the excess goes, by whole characters.
        let end = bytes[..=limit].iter().rposition(|byte| byte & 0xC0 != 0x80);
        bytes.truncate(end.unwrap_or(0));
        Err(io::ErrorKind::OutOfMemory.into())
    }

    /// Passes on the lines that a flood has left behind, once its period is over.
    pub fn catch_up(&mut self) -> io::Result<()> {
        match self.period {
            Some((start, lines)) if lines > PACED_LINES && start.elapsed() >= PACED_PERIOD => {
                self.period = None;
                self.flush()
            }
            _ => Ok(()),
        }
    }

    fn is_slow(&mut self) -> bool {
        let now = Instant::now();
        let (start, lines) =
            self.period.filter(|(start, _)| now - *start < PACED_PERIOD).unwrap_or((now, 0));
        self.period = Some((start, lines + 1));
        lines < PACED_LINES
    }
}
