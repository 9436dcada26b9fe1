//! Signals: goals that a thread runs between two of its own, now or from some time on. Those of the
//! second kind are alarms.

use super::{ThreadId, Threads};
use crate::error::{Outcome, Result};
use crate::machine::Machine;
use crate::term::Record;
use knave_host::Instant;

/// When a signal is due, and a number that orders those of one time.
pub type SignalId = (Instant, u64);

/// After signals have been held, a poll runs none for so many calls. That is enough for
/// setup_call_cleanup/3 to put its cleanup goal in place.
const QUIET_CALLS: u64 = 8;

impl Threads {
    pub fn signal(&mut self, id: ThreadId, due: Instant, goal: Record) -> SignalId {
        self.own();
        self.signals_made += 1;
        let signal = (due, self.signals_made);
        self.live.get_mut(&id).map(|thread| thread.signals.insert(signal, goal));
        self.wake(id);
        signal
    }

    pub fn cancel(&mut self, id: ThreadId, signal: SignalId) {
        self.live.get_mut(&id).map(|thread| thread.signals.remove(&signal));
    }
}

impl Machine {
    /// When the running thread next has a signal to run.
    pub(super) fn next_signal(&mut self) -> Option<Instant> {
        let is_held = self.threads.holds_signals || self.loader.loading_library().is_some();
        let first = self.threads.live.get(&self.threads.current)?.signals.first_key_value()?;
        (!is_held).then_some(first.0.0)
    }

    /// Runs those that are due, and says whether there were any.
    pub(crate) fn run_signals(&mut self) -> Outcome {
        let mut has_run = false;
        while self.next_signal().is_some_and(|due| due <= Instant::now()) {
            let (_, goal) = self.threads.own().signals.pop_first().expect("one is due");
            let woken = std::mem::take(&mut self.heap.woken);
            let ran = self.holding_signals(|machine| {
                machine.scratch(|machine| {
                    let goal = machine.unwrap_parcel(&goal)?;
                    machine.once(goal)
                })
            });
            if !woken.is_empty() {
                (self.heap.woken, self.heap.limit) = (woken, std::ptr::null_mut());
            }
            ran?;
            has_run = true;
        }
        Ok(has_run)
    }

    pub(crate) fn holding_signals<T>(
        &mut self,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        let before = std::mem::replace(&mut self.threads.holds_signals, true);
        let result = work(self);
        self.threads.holds_signals = before;
        self.threads.quiet_until = self.inferences() + QUIET_CALLS;
        result
    }
}
