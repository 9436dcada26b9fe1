//! In a WebAssembly module, whose loader supplies the functions of [`imports`].
#![allow(unsafe_code)]

use std::io;
use std::ops::{Add, AddAssign, Sub};
use std::path::PathBuf;
use std::time::Duration;

mod imports {
    // SAFETY: `page/engine.js` of the `site` crate has these, with these types. Each touches only the
    // bytes that it is given.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Milliseconds since the module was started.
        pub safe fn now() -> f64;
        /// Milliseconds since 1970.
        pub safe fn date() -> f64;
        pub safe fn sleep(milliseconds: f64);
        pub fn fill_at_random(start: *mut u8, length: usize);
        pub fn print(start: *const u8, length: usize);
        pub fn send(start: *const u8, length: usize);
        /// Waits for the next message, and gives its length.
        pub safe fn await_message() -> usize;
        pub fn take_message(start: *mut u8, length: usize);
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default()
}

/// What knave uses of the standard library's type, which here would panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Instant {
        Instant(duration(imports::now()))
    }

    pub fn elapsed(&self) -> Duration {
        Instant::now() - *self
    }

    pub fn checked_add(&self, time: Duration) -> Option<Instant> {
        self.0.checked_add(time).map(Instant)
    }

    pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
        *self - earlier
    }
}

impl Add<Duration> for Instant {
    type Output = Instant;

    fn add(self, time: Duration) -> Instant {
        Instant(self.0 + time)
    }
}

impl AddAssign<Duration> for Instant {
    fn add_assign(&mut self, time: Duration) {
        self.0 += time;
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Instant) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

pub fn sleep(time: Duration) {
    imports::sleep(time.as_secs_f64() * 1e3);
}

pub fn since_epoch() -> Duration {
    duration(imports::date())
}

/// A browser does not tell processor time, so this is all the time since the module was started.
pub fn thread_time() -> Option<Duration> {
    Some(Instant::now().0)
}

pub use thread_time as process_time;

pub fn process_id() -> u32 {
    1
}

/// There are no files, as whatever uses this is told.
pub fn temporary_folder() -> PathBuf {
    PathBuf::from("/tmp")
}

/// The bytes are fit for keys.
pub fn fill_at_random(bytes: &mut [u8]) -> io::Result<()> {
    // A browser gives no more at once.
    for piece in bytes.chunks_mut(1 << 16) {
        // SAFETY: the bytes are ours to write.
        unsafe { imports::fill_at_random(piece.as_mut_ptr(), piece.len()) };
    }
    Ok(())
}

/// Both standard output and standard error.
pub struct Printer;

impl io::Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the bytes are ours to read.
        unsafe { imports::print(bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn stdout() -> Printer {
    Printer
}

pub use stdout as stderr;

/// Gives the loader a message, which no program can forge by printing.
pub fn send(message: &str) {
    // SAFETY: the bytes are ours to read.
    unsafe { imports::send(message.as_ptr(), message.len()) };
}

/// Waits for a message from the loader.
pub fn receive() -> Vec<u8> {
    let mut bytes = vec![0; imports::await_message()];
    // SAFETY: the bytes are ours to write.
    unsafe { imports::take_message(bytes.as_mut_ptr(), bytes.len()) };
    bytes
}
