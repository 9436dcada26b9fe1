//! Waiting for another process, in a way that an interrupt or a time limit can end.

use crate::error::Result;
use crate::machine::Machine;
use crate::process;
use crate::stream::{Output, StreamId};
use knave_host::Instant;
use std::fs::{File, OpenOptions};
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

impl Machine {
    /// Tries until there is an answer. The pauses grow with the wait, and so add little to it.
    pub(crate) fn wait_until<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Machine) -> Option<T>,
    ) -> Result<T> {
        const PAUSES: [Duration; 2] = [Duration::from_micros(50), Duration::from_millis(10)];
        let start = Instant::now();
        loop {
            if let Some(answer) = attempt(self) {
                return Ok(answer);
            }
            self.pause((start.elapsed() / 16).clamp(PAUSES[0], PAUSES[1]))?;
        }
    }

    /// Whether a wait for a stream must leave the machine free, for threads, alarms or a time limit.
    #[inline]
    pub(super) fn must_not_block(&self) -> bool {
        (self.threads.is_eventful() || self.limits.deadline.is_some()) && !process::is_ending()
    }

    /// As [`Machine::writing`], for such a time.
    #[cold]
    pub(super) fn writing_in_turns<T>(
        &mut self,
        id: StreamId,
        work: impl FnOnce(&mut Output) -> io::Result<T>,
    ) -> Result<T> {
        let (done, is_behind) = self.with_output(id, |output| output.hurried(work))?;
        if is_behind {
            self.wait_until(|machine| {
                match machine.with_output(id, |it| it.hurried(Output::flush)) {
                    Ok(((), true)) => None,
                    outcome => Some(outcome),
                }
            })??;
        }
        Ok(done)
    }

    /// Does work on a file. A named pipe blocks until another process opens it, so the work is then
    /// given a thread, which an interrupt leaves behind.
    pub(crate) fn work_on_file<T: Send + 'static>(
        &mut self,
        path: &Path,
        work: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
    ) -> Result<io::Result<T>> {
        if !path.metadata().is_ok_and(|facts| !facts.is_file() && !facts.is_dir()) {
            return Ok(work(path));
        }
        self.flush_streams()?;
        let path = path.to_owned();
        let worker = match thread::Builder::new().stack_size(64 << 10).spawn(move || work(&path)) {
            Ok(worker) => worker,
            Err(error) => return Ok(Err(error)),
        };
        self.wait_until(|_| worker.is_finished().then_some(()))?;
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    pub(crate) fn open_file(&mut self, path: &Path, how: OpenOptions) -> Result<io::Result<File>> {
        self.work_on_file(path, move |path| how.open(path))
    }
}
