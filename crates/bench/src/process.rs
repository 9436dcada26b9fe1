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
    pub wall: Duration,
    pub peak_bytes: u64,
}

impl Usage {
    /// Noise only ever adds time, so the least is kept; of memory, the most.
    pub fn best_of(self, other: Usage) -> Usage {
        Usage {
            cpu: self.cpu.min(other.cpu),
            wall: self.wall.min(other.wall),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
        }
    }

    pub fn followed_by(self, other: Usage) -> Usage {
        Usage {
            cpu: self.cpu + other.cpu,
            wall: self.wall + other.wall,
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
        }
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
        self.run_with(command, Stdio::null(), None)
    }

    /// The same with an input, and perhaps a limit on CPU time.
    pub fn run_with(
        &self,
        command: &mut Command,
        input: Stdio,
        cpu_limit: Option<Duration>,
    ) -> Result<(Usage, String), Failure> {
        // A busy machine needs more wall time than that.
        let time_limit = cpu_limit.map_or(self.time_limit, |limit| self.time_limit.min(2 * limit));
        let timeout = |limit| Failure { summary: "timeout", detail: format!("over {limit:?}") };
        let (output, errors) = (self.scratch("stdout"), self.scratch("stderr"));
        command.stdin(input).stdout(File::create(&output)?).stderr(File::create(&errors)?);
        let mut child = command.spawn().map_err(|error| {
            Failure::failed(format!("{}: {error}", command.get_program().display()))
        })?;
        let start = Instant::now();
        let end = loop {
            if let Some(end) = child.try_wait4()? {
                break end;
            }
            if start.elapsed() > time_limit {
                child.kill()?;
                child.wait()?;
                return Err(timeout(time_limit));
            }
            std::thread::sleep(Duration::from_millis(1));
        };
        let (wall, cpu) = (start.elapsed(), end.rusage.utime + end.rusage.stime);
        if let Some(limit) = cpu_limit.filter(|&limit| cpu > limit) {
            return Err(timeout(limit));
        }
        let read = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if !end.status.success() {
            let said = read(&errors)? + &read(&output)?;
            let first_line = said.lines().find(|line| !line.trim().is_empty()).unwrap_or("");
            return Err(Failure::failed(format!("{}: {first_line:.200}", end.status)));
        }
        Ok((Usage { cpu, wall, peak_bytes: end.rusage.maxrss }, read(&output)?))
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
