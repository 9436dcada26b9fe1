//! On an operating system.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

pub use std::io::{stderr, stdout};
pub use std::process::id as process_id;
pub use std::thread::sleep;
pub use std::time::Instant;

pub fn since_epoch() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// The processor time that this thread has used.
pub fn thread_time() -> Option<Duration> {
    cpu_time::ThreadTime::try_now().ok().map(|time| time.as_duration())
}

/// The processor time that all threads have used.
pub fn process_time() -> Option<Duration> {
    cpu_time::ProcessTime::try_now().ok().map(|time| time.as_duration())
}

pub fn temporary_folder() -> PathBuf {
    std::env::temp_dir()
}

/// The bytes are fit for keys.
pub fn fill_at_random(bytes: &mut [u8]) -> io::Result<()> {
    getrandom::fill(bytes).map_err(|error| io::Error::other(error.to_string()))
}
