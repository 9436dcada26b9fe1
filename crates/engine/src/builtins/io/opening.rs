//! The options of open/4 that bear on the file itself: its permissions, and locks.

use super::arguments::{Setting, choose};
use crate::console::{file_error, reason};
use crate::machine::prelude::*;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;

const PERMISSIONS: [(&str, u32); 5] =
    [("read", 0o444), ("write", 0o222), ("execute", 0o111), ("default", 0o666), ("all", 0o777)];

const LOCKS: [(&str, Option<Lock>); 5] = [
    ("none", None),
    ("read", Some(Lock::Shared)),
    ("shared", Some(Lock::Shared)),
    ("write", Some(Lock::Exclusive)),
    ("exclusive", Some(Lock::Exclusive)),
];

#[derive(Clone, Copy, PartialEq)]
enum Lock {
    Shared,
    Exclusive,
}

pub(super) struct Opening {
    permissions: u32,
    lock: Option<Lock>,
    waits: bool,
    /// The lock is the stream's and not the process's, so it keeps out other engines here too.
    is_own_lock: bool,
}

impl Default for Opening {
    fn default() -> Self {
        Opening { permissions: 0o666, lock: None, waits: true, is_own_lock: false }
    }
}

impl Opening {
    /// Takes an option, and says whether it is one of these.
    pub fn take(&mut self, m: &mut Machine, setting: &Setting) -> Result<bool> {
        match &*setting.name {
            "lock" => self.lock = setting.choose(m, "lock", &LOCKS)?,
            "wait" => self.waits = setting.get(m)?,
            "$own_lock" => self.is_own_lock = setting.get(m)?,
            "create" => {
                self.permissions = 0;
                for name in setting.get::<Items>(m)?.0 {
                    self.permissions |= choose(m, name, "file_access", &PERMISSIONS)?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Opens the file that `term` names.
    pub fn open(&self, m: &mut Machine, path: &Path, mode: &str, term: Cell) -> Result<File> {
        let failed = |error| file_error("open", "source_sink", term, error);
        let refused = |words: String| Error::permission("lock", "source_sink", term).because(words);
        let (reads, empties) = (mode == "read", mode == "write");
        if self.lock.is_some_and(|lock| (lock == Lock::Shared) != reads) {
            return Err(refused(
                "a shared lock is for reading, and an exclusive one for writing".into(),
            ));
        }
        let mut how = OpenOptions::new();
        how.read(reads).write(!reads).create(!reads).append(mode == "append");
        // The holder of a lock must not find its file emptied by one who is still waiting.
        how.truncate(empties && self.lock.is_none());
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut how, self.permissions);
        let file = m.open_file(path, how)?.map_err(failed)?;
        let facts = file.metadata().map_err(failed)?;
        if facts.is_dir() {
            return Err(failed(ErrorKind::IsADirectory.into()));
        }
        let Some(lock) = self.lock else { return Ok(file) };
        let attempt = if self.is_own_lock { try_own_lock } else { try_lock };
        let locked = m.wait_until(|_| match attempt(&file, lock) {
            Ok(false) if self.waits => None,
            outcome => Some(outcome),
        })?;
        if !locked.map_err(|error| refused(reason(&error)))? {
            return Err(refused("another process has locked it".into()));
        } else if empties && facts.is_file() {
            file.set_len(0).map_err(failed)?;
        }
        Ok(file)
    }
}

/// The kind of lock that SWI-Prolog takes, so that the two keep each other out.
#[cfg(unix)]
fn try_lock(file: &File, lock: Lock) -> io::Result<bool> {
    use rustix::fs::FlockOperation::{NonBlockingLockExclusive, NonBlockingLockShared};
    use rustix::io::Errno;
    let kind = if lock == Lock::Shared { NonBlockingLockShared } else { NonBlockingLockExclusive };
    match rustix::fs::fcntl_lock(file, kind) {
        Err(Errno::AGAIN | Errno::ACCESS) => Ok(false),
        outcome => Ok(outcome.map(|()| true)?),
    }
}

#[cfg(not(unix))]
use try_own_lock as try_lock;

fn try_own_lock(file: &File, lock: Lock) -> io::Result<bool> {
    match if lock == Lock::Shared { file.try_lock_shared() } else { file.try_lock() } {
        Err(std::fs::TryLockError::WouldBlock) => Ok(false),
        outcome => Ok(outcome.map(|()| true)?),
    }
}
