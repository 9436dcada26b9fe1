//! Where the commands write, and how they end when they cannot.
//!
//! `println!` and `eprintln!` panic on a closed pipe or a full disk, so the workspace denies them.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write, stderr, stdout};

/// What a shell reports of a program that SIGPIPE has ended.
const CLOSED_PIPE: i32 = 141;

/// Its error says why a command could not start or go on.
pub type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// A command's exit status, unless it went wrong.
pub type Outcome = Result<i32>;

/// Standard output, whose errors say that they are its own.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        stdout().write(bytes).map_err(unwritten)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        stdout().write_all(bytes).map_err(unwritten)
    }

    fn flush(&mut self) -> io::Result<()> {
        stdout().flush().map_err(unwritten)
    }
}

pub fn unwritten(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}

/// Writes to standard error. If that fails there is nowhere to say so, and the work goes on.
pub fn tell_text(text: &str) {
    _ = stderr().write_all(text.as_bytes());
}

/// As [`tell_text`], for a line.
pub fn tell(line: impl Display) {
    tell_text(&format!("{line}\n"));
}

/// Whether an error only means that the reader has heard enough, as `head` has.
pub fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// Writes out what is still buffered, reports any error, and gives the exit status.
pub fn finish(outcome: Outcome) -> i32 {
    let flushed = Output.flush();
    match outcome.and_then(|status| Ok(flushed.map(|()| status)?)) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&*error) => CLOSED_PIPE,
        Err(error) => {
            tell(format_args!("error: {error}"));
            2
        }
    }
}

/// Whether a stream is a terminal that can do more than print lines.
pub fn is_screen(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub fn takes_colour(stream: &impl IsTerminal) -> bool {
    is_screen(stream) && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
