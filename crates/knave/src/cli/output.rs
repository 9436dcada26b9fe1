//! Where the commands write, and how they end when they cannot.
//!
//! `println!` and `eprintln!` panic on a closed pipe or a full disk, so the workspace denies them.

use super::{memory, signals};
#[cfg(unix)]
use knave_api::shell::process;
use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write, stderr, stdout};

/// What a shell reports of a program that SIGPIPE has ended.
const CLOSED_PIPE: i32 = 141;

/// Its error says why a command could not start or go on.
pub type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// A command's exit status, unless it went wrong.
pub type Outcome = Result<i32>;

/// Standard output, whose errors say that they are its own. It keeps nothing back, and takes
/// nothing once a program has been stopped, since that has no result.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_directly(bytes).map_err(unwritten)
    }

    fn write_all(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        let _in_one_piece = stdout().lock();
        while !bytes.is_empty() {
            match self.write(bytes) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                written => bytes = &bytes[written?..],
            }
        }
        Ok(())
    }

    fn write_fmt(&mut self, text: std::fmt::Arguments) -> io::Result<()> {
        self.write_all(text.to_string().as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Goes past Rust's standard output, which takes a closed descriptor for success.
#[cfg(unix)]
fn write_directly(mut bytes: &[u8]) -> io::Result<usize> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    /// A pipe that says that it has room takes this much without blocking.
    const PIPE_ROOM: usize = 512;
    let soon = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
    // A program must get to its end after a signal, even if nobody reads.
    while signals::has_program() {
        if process::is_ending() {
            return Err(io::Error::other("knave is ending"));
        }
        let polled = poll(&mut [PollFd::new(&stdout(), PollFlags::OUT)], Some(&soon));
        if !matches!(polled, Ok(0) | Err(rustix::io::Errno::INTR)) {
            bytes = &bytes[..bytes.len().min(PIPE_ROOM)];
            break;
        }
    }
    Ok(rustix::io::write(stdout(), bytes)?)
}

#[cfg(not(unix))]
fn write_directly(bytes: &[u8]) -> io::Result<usize> {
    stdout().write_all(bytes).and_then(|()| stdout().flush()).map(|()| bytes.len())
}

fn unwritten(error: io::Error) -> io::Error {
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

/// Reports any error, and gives the exit status. After a signal it does not return.
pub fn finish(outcome: Outcome) -> i32 {
    signals::obey();
    match outcome {
        // The allocator has said so, and any error is only that the program was stopped.
        _ if memory::has_run_out() => 2,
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
