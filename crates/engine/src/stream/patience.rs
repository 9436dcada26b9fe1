//! Interruptible waiting for a pipe or a terminal. It polls in short steps, so that an interrupt or
//! a time limit can end the wait.

#[cfg(unix)]
use crate::process;
use knave_host::Instant;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

#[cfg(unix)]
pub(super) use std::os::fd::AsFd as Pollable;

/// Without `poll`, every file is assumed to be ready.
#[cfg(not(unix))]
pub(super) trait Pollable {}
#[cfg(not(unix))]
impl<T> Pollable for T {}

/// Once the process is ending, how long to wait for a reader that accepts no output.
#[cfg(unix)]
const LAST_WAIT: Duration = Duration::from_millis(300);
const SOON: Duration = Duration::from_millis(50);

/// The conditions under which a blocked read or write gives up, with [`ErrorKind::TimedOut`].
#[derive(Clone, Default)]
pub struct Patience {
    pub interrupt: Arc<AtomicBool>,
    pub deadline: Option<Instant>,
    /// Whether the input is a terminal. Giving up then discards what was half typed.
    pub is_typed: bool,
    /// Whether to give up at once, with [`ErrorKind::WouldBlock`], so that the machine can do the waiting.
    pub is_hurried: bool,
}

impl Patience {
    fn has_run_out(&self) -> bool {
        self.interrupt.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Returns once a source can be read at once.
    pub(super) fn wait_for_input(&self, source: &impl Pollable) -> io::Result<()> {
        if self.is_hurried {
            return is_ready_within(Duration::ZERO, source, true)
                .then_some(())
                .ok_or(ErrorKind::WouldBlock.into());
        }
        while !self.has_run_out() {
            if is_ready_within(SOON, source, true) {
                return Ok(());
            }
        }
        Err(ErrorKind::TimedOut.into())
    }

    /// Returns once a sink has room. One that has none as the process ends counts as closed.
    #[cfg(unix)]
    pub(super) fn wait_for_room(&self, sink: &impl Pollable) -> io::Result<()> {
        if self.is_hurried {
            return is_ready_within(Duration::ZERO, sink, false)
                .then_some(())
                .ok_or(ErrorKind::WouldBlock.into());
        }
        let mut ending_since = None;
        while !is_ready_within(SOON, sink, false) {
            if self.has_run_out() {
                return Err(ErrorKind::TimedOut.into());
            } else if process::is_ending()
                && ending_since.get_or_insert_with(Instant::now).elapsed() > LAST_WAIT
            {
                return Err(ErrorKind::BrokenPipe.into());
            }
        }
        Ok(())
    }
}

/// Waits briefly for a file to be ready. A failed poll counts as ready, so that the read or write
/// reports the error.
#[cfg(unix)]
fn is_ready_within(time: Duration, file: &impl Pollable, to_read: bool) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let soon = Timespec { tv_sec: 0, tv_nsec: time.subsec_nanos().into() };
    let wanted = if to_read { PollFlags::IN } else { PollFlags::OUT };
    let ready = poll(&mut [PollFd::new(file, wanted)], Some(&soon));
    !matches!(ready, Ok(0) | Err(rustix::io::Errno::INTR))
}

#[cfg(not(unix))]
fn is_ready_within(_: Duration, _: &impl Pollable, _: bool) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interrupt_or_a_deadline_ends_the_wait() {
        for (interrupted, deadline) in [(true, None), (false, Some(Instant::now()))] {
            let patience = Patience {
                interrupt: Arc::new(interrupted.into()),
                deadline,
                ..Patience::default()
            };
            let waited = patience.wait_for_input(&io::stdin());
            assert_eq!(waited.unwrap_err().kind(), ErrorKind::TimedOut);
        }
    }
}
