//! The writing side of a stream: encodes text into a buffer, and decides when to pass it on.

use super::{Encoding, Position};
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::time::{Duration, Instant};

const BLOCK: usize = 16 * 1024;

/// Under [`Buffering::Paced`], this many lines a period are passed on one by one.
const PACED_LINES: usize = 64;
const PACED_PERIOD: Duration = Duration::from_millis(50);

pub enum Sink {
    /// The buffer is the result, and may grow to this many bytes.
    Memory {
        limit: usize,
    },
    File(File),
    Other(Box<dyn Write + Send>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Buffering {
    Full,
    Line,
    /// By the line while lines come slowly, and by the block in a flood. A slow search shows its
    /// progress through a pipe, and a fast one does not pay for a system call a line.
    Paced,
    None,
}

pub struct Output {
    sink: Sink,
    buffer: Vec<u8>,
    pub buffering: Buffering,
    /// When the current period of pacing began, and how many lines it has seen.
    period: Option<(Instant, usize)>,
    pub encoding: Encoding,
    /// `newline(dos)`: each newline gets a carriage return.
    pub dos_newlines: bool,
    pub position: Position,
    /// The last character written, which the next token must not merge with.
    pub last: Option<char>,
    /// Why text was lost, if any has been. A program may catch or never see that error.
    loss: Option<io::Error>,
}

impl Output {
    pub fn new(sink: Sink, encoding: Encoding, buffering: Buffering) -> Self {
        Output {
            sink,
            buffer: Vec::new(),
            buffering,
            period: None,
            encoding,
            dos_newlines: false,
            position: Position::default(),
            last: None,
            loss: None,
        }
    }

    pub fn is_memory(&self) -> bool {
        matches!(self.sink, Sink::Memory { .. })
    }

    pub fn can_seek(&self) -> bool {
        matches!(self.sink, Sink::File(_))
    }

    /// Takes what has been written to memory.
    pub fn take_text(&mut self) -> String {
        String::from_utf8(std::mem::take(&mut self.buffer))
            .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect())
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        if let Some(unfit) = self.encoding.first_unfit(text) {
            let message = format!("the encoding {} has no `{unfit}`", self.encoding.name());
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        let (length, line) = (self.buffer.len(), self.position.line);
        if self.dos_newlines {
            self.encoding.encode(&text.replace('\n', "\r\n"), &mut self.buffer);
        } else {
            self.encoding.encode(text, &mut self.buffer);
        }
        text.chars().for_each(|character| self.position.pass(character));
        self.position.bytes += self.buffer.len() - length;
        self.last = text.chars().next_back().or(self.last);
        self.pass_on(self.position.line != line)
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.extend_from_slice(bytes);
        self.position.characters += bytes.len();
        self.position.bytes += bytes.len();
        self.pass_on(false)
    }

    /// What could not be written is dropped, so that one fault is reported once.
    pub fn flush(&mut self) -> io::Result<()> {
        let sink: &mut dyn Write = match &mut self.sink {
            Sink::Memory { .. } => return Ok(()),
            _ if self.buffer.is_empty() => return Ok(()),
            Sink::File(file) => file,
            Sink::Other(sink) => sink,
        };
        let outcome = sink.write_all(&self.buffer).and_then(|()| sink.flush());
        self.buffer.clear();
        outcome
            .inspect_err(|error| self.loss = Some(io::Error::new(error.kind(), error.to_string())))
    }

    /// Flushes, and tells of any text that has been lost since this was last asked.
    pub fn settle(&mut self) -> io::Result<()> {
        let _ = self.flush();
        self.loss.take().map_or(Ok(()), Err)
    }

    /// Goes to another byte, and gives its offset.
    pub fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.flush()?;
        let Sink::File(file) = &mut self.sink else {
            return Err(io::ErrorKind::NotSeekable.into());
        };
        let offset = file.seek(target)?;
        (self.position.bytes, self.position.characters) = (offset as usize, offset as usize);
        Ok(offset)
    }

    /// Makes the file end here.
    pub fn truncate(&mut self) -> io::Result<()> {
        let offset = self.seek(SeekFrom::Current(0))?;
        if let Sink::File(file) = &self.sink { file.set_len(offset) } else { Ok(()) }
    }

    fn pass_on(&mut self, ended_line: bool) -> io::Result<()> {
        if let Sink::Memory { limit } = self.sink {
            if self.buffer.len() <= limit {
                return Ok(());
            }
            // A program may catch the error and write on, so the excess goes, by whole characters.
            let end = self.buffer[..=limit].iter().rposition(|byte| byte & 0xC0 != 0x80);
            self.buffer.truncate(end.unwrap_or(0));
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        let due = match self.buffering {
            Buffering::Full => false,
            Buffering::Line => ended_line,
            Buffering::Paced => ended_line && self.is_slow(),
            Buffering::None => true,
        };
        if due || self.buffer.len() >= BLOCK { self.flush() } else { Ok(()) }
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

/// The last resort. Whoever can report a failure flushes first.
impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
