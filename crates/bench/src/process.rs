//! Runs one process under a time limit, and reads what it cost from the operating system.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use wait4::Wait4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// User and system time.
    pub cpu: Duration,
    pub peak_bytes: u64,
}

impl Usage {
    /// Noise only ever adds time, so the least is kept; of memory, the most.
    pub fn best_of(self, other: Usage) -> Usage {
        Usage { cpu: self.cpu.min(other.cpu), peak_bytes: self.peak_bytes.max(other.peak_bytes) }
    }

    pub fn followed_by(self, other: Usage) -> Usage {
        Usage { cpu: self.cpu + other.cpu, peak_bytes: self.peak_bytes.max(other.peak_bytes) }
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    /// What the table shows.
    pub summary: &'static str,
    pub detail: String,
}

impl Failure {
    pub fn failed(detail: impl ToString) -> Failure {
        Failure { summary: "failed", detail: detail.to_string() }
    }

    pub fn wrong(detail: String) -> Failure {
        Failure { summary: "wrong", detail }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::failed(error)
    }
}

pub struct Runner {
    time_limit: Duration,
    scratch: TempDir,
}

impl Runner {
    pub fn new(time_limit: Duration) -> io::Result<Runner> {
        Ok(Runner { time_limit, scratch: tempfile::tempdir()? })
    }

    /// A place for a file that is removed with the runner.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// What a successful process used and printed. Its output goes to files, so that it never
    /// waits for a reader.
    pub fn run(&self, command: &mut Command) -> Result<(Usage, String), Failure> {
        let (output, errors) = (self.scratch("stdout"), self.scratch("stderr"));
        command.stdin(Stdio::null()).stdout(File::create(&output)?).stderr(File::create(&errors)?);
        let mut child = command.spawn().map_err(|error| {
            Failure::failed(format!("{}: {error}", command.get_program().display()))
        })?;
        let start = Instant::now();
        let end = loop {
            if let Some(end) = child.try_wait4()? {
                break end;
            }
            if start.elapsed() > self.time_limit {
                child.kill()?;
                child.wait()?;
                let detail = format!("stopped after {:?}", self.time_limit);
                return Err(Failure { summary: "timeout", detail });
            }
            std::thread::sleep(Duration::from_millis(5));
        };
        let read = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if !end.status.success() {
            let said = read(&errors)? + &read(&output)?;
            let first_line = said.lines().find(|line| !line.trim().is_empty()).unwrap_or("");
            return Err(Failure::failed(format!("{}: {first_line:.200}", end.status)));
        }
        let usage =
            Usage { cpu: end.rusage.utime + end.rusage.stime, peak_bytes: end.rusage.maxrss };
        Ok((usage, read(&output)?))
    }

    /// Linux starts a child's peak memory at its parent's, so a figure up to this one is only a
    /// bound. A process that does nothing shows where that is.
    pub fn memory_floor(&self) -> u64 {
        self.run(&mut Command::new("true")).map_or(0, |(usage, _)| usage.peak_bytes)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str, limit: Duration) -> Result<(Usage, String), Failure> {
        Runner::new(limit).unwrap().run(Command::new("sh").args(["-c", script]))
    }

    #[test]
    fn a_run_succeeds_fails_or_is_stopped() {
        let ample = Duration::from_secs(60);
        assert_eq!(shell("echo yes", ample).unwrap().1, "yes\n");
        assert!(shell("echo why >&2; exit 3", ample).unwrap_err().detail.ends_with("3: why"));
        assert_eq!(shell("exec sleep 60", Duration::ZERO).unwrap_err().summary, "timeout");
    }
}
