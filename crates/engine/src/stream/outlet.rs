//! The buffer of an output stream to a file, a pipe or a terminal. It is kept apart from the
//! stream, so that another thread can flush it if the process must end while the machine is stuck.

use super::{MemoryWriter, Patience};
use crate::process::{self, Rescue};
use std::fs::File;
use std::io::{self, ErrorKind, Write};

const BLOCK: usize = 16 * 1024;
/// A pipe that polls as writable accepts this many bytes without blocking.
#[cfg(unix)]
const PIPE_ROOM: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

pub enum Sink {
    File(File),
    Memory(MemoryWriter),
    StandardOutput,
    StandardError,
    Nowhere,
}

pub struct Outlet {
    pub sink: Sink,
    pub patience: Patience,
    buffer: Vec<u8>,
    /// Whether the sink may have no room, as a pipe or a terminal may. The first write finds out.
    may_block: Option<bool>,
    /// Whether the last flush was hurried, and found no room for it all.
    pub is_behind: bool,
    /// Why text was lost, if any has been. A program may catch or never see that error.
    pub loss: Option<io::Error>,
}

impl Outlet {
    pub fn new(sink: Sink) -> Outlet {
        let patience = Patience::default();
        Outlet { sink, patience, buffer: Vec::new(), may_block: None, is_behind: false, loss: None }
    }

    #[inline]
    pub fn push(&mut self, bytes: &[u8], is_due: bool) -> io::Result<()> {
        // Only an empty buffer grows, since it cannot be rescued if memory runs out just then.
        if self.buffer.len() + bytes.len() > self.buffer.capacity() {
            self.flush()?;
            self.buffer.reserve_exact(BLOCK.max(bytes.len()));
        }
        self.buffer.extend_from_slice(bytes);
        if is_due || self.buffer.len() >= BLOCK { self.flush() } else { Ok(()) }
    }

    /// What an interrupt kept from being written stays. What could not be written is dropped, so
    /// that one fault raises one error.
    pub fn flush(&mut self) -> io::Result<()> {
        let mut done = 0;
        self.is_behind = false;
        while done < self.buffer.len() {
            match self.write_from(done) {
                Ok(count) => done += count,
                Err(error) if error.kind() == ErrorKind::WouldBlock && self.patience.is_hurried => {
                    self.buffer.drain(..done);
                    self.is_behind = true;
                    return Ok(());
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    self.buffer.drain(..done);
                    return Err(error);
                }
                Err(error) => return self.lose(error),
            }
        }
        self.buffer.clear();
        Ok(())
    }

    fn lose(&mut self, error: io::Error) -> io::Result<()> {
        self.buffer.clear();
        if process::is_ending() && !matches!(self.sink, Sink::File(_)) {
            // A terminal that has hung up must not keep the at_halt/1 goals from their other work.
            self.sink = Sink::Nowhere;
        }
        let code = error.raw_os_error();
        self.loss = Some(code.map_or_else(|| error.kind().into(), io::Error::from_raw_os_error));
        if matches!(self.sink, Sink::Nowhere) { Ok(()) } else { Err(error) }
    }

    fn write_from(&mut self, start: usize) -> io::Result<usize> {
        let Outlet { sink, patience, buffer, may_block, .. } = self;
        let bytes = &buffer[start..];
        let count = match sink {
            Sink::File(file) => write(file, bytes, may_block, patience)?,
            Sink::Memory(file) => file.write(bytes)?,
            Sink::StandardOutput => write(&mut knave_host::stdout(), bytes, may_block, patience)?,
            Sink::StandardError => write(&mut knave_host::stderr(), bytes, may_block, patience)?,
            Sink::Nowhere => bytes.len(),
        };
        if count == 0 { Err(ErrorKind::WriteZero.into()) } else { Ok(count) }
    }
}

/// Bypasses Rust's `Stdout`, which reports success on a closed descriptor. Anything that an
/// embedder has printed through it is flushed first.
#[cfg(unix)]
fn write(
    sink: &mut (impl Write + std::os::fd::AsFd),
    mut bytes: &[u8],
    may_block: &mut Option<bool>,
    patience: &Patience,
) -> io::Result<usize> {
    use rustix::fs::{FileType, fstat};
    sink.flush()?;
    let is_regular = || fstat(&*sink).is_ok_and(|it| FileType::from_raw_mode(it.st_mode).is_file());
    if *may_block.get_or_insert_with(|| !is_regular()) {
        patience.wait_for_room(sink)?;
        bytes = &bytes[..bytes.len().min(PIPE_ROOM)];
    }
    Ok(rustix::io::write(sink, bytes)?)
}

#[cfg(not(unix))]
fn write(
    sink: &mut impl Write,
    bytes: &[u8],
    _: &mut Option<bool>,
    _: &Patience,
) -> io::Result<usize> {
    sink.write_all(bytes).and_then(|()| sink.flush()).map(|()| bytes.len())
}

impl Rescue for Outlet {
    fn rescue(&mut self) {
        self.patience.interrupt.store(false, std::sync::atomic::Ordering::Relaxed);
        self.patience.is_hurried = false;
        // The process is about to end with a failure's status in any case.
        let _ = self.flush();
    }
}

/// Flushes as a last resort. Callers that can report a failure flush before this.
impl Drop for Outlet {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
