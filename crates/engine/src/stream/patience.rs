//! Waiting for standard input, in a way that Ctrl-C or a time limit can end.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

/// When a read gives up.
pub struct Patience {
    pub interrupt: Arc<AtomicBool>,
    pub deadline: Option<Instant>,
    pub is_typed: bool,
}

impl Patience {
    /// Returns once standard input can be read at once. Giving up is [`ErrorKind::TimedOut`].
    pub(super) fn wait_for_input(&self) -> io::Result<()> {
        while !self.interrupt.load(Relaxed) && self.deadline.is_none_or(|end| Instant::now() < end)
        {
            if is_ready_soon() {
                return Ok(());
            }
        }
        Err(ErrorKind::TimedOut.into())
    }
}

/// If asking fails, the read itself will say why.
#[cfg(unix)]
fn is_ready_soon() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let (input, soon) = (io::stdin(), Timespec { tv_sec: 0, tv_nsec: 50_000_000 });
    let ready = poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&soon));
    !matches!(ready, Ok(0) | Err(rustix::io::Errno::INTR))
}

#[cfg(not(unix))]
fn is_ready_soon() -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interrupt_or_a_deadline_ends_the_wait() {
        for (interrupted, deadline) in [(true, None), (false, Some(Instant::now()))] {
            let patience =
                Patience { interrupt: Arc::new(interrupted.into()), deadline, is_typed: true };
            assert_eq!(patience.wait_for_input().unwrap_err().kind(), ErrorKind::TimedOut);
        }
    }
}
