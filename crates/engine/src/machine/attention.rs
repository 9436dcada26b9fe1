//! The slow path of calls and returns: garbage collection, woken goals, interrupts and limits.
//!
//! Every call and return compares the heap top with a limit, and decrements a counter called
//! *fuel*. An event that must be handled before the next goal, such as binding an attributed
//! variable, zeroes the limit. Those that can wait a few microseconds (interrupts, deadlines,
//! inference limits) are polled when the fuel runs out.

use super::{Machine, Subject, ThreadId, stubs};
use crate::database::Address;
use crate::error::{Error, Fault, Result};
use knave_host::Instant;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// The calls, or returns, between two polls.
const FUEL: u64 = 2000;
/// The calls that all cleanup goals together may make once [`Bounds`] are passed.
const GRACE: u64 = 10_000;
/// The solver polls once in so many propagations, each of which counts as an inference.
const SEARCH_POLL: u64 = 256;

#[derive(Default)]
pub struct Limits {
    /// Set from any thread to stop the running query.
    pub interrupt: Arc<AtomicBool>,
    /// When to throw `time_limit_exceeded`. Throwing clears it.
    pub deadline: Option<Instant>,
    /// The count at which to throw `inference_limit_exceeded`. Throwing clears it.
    last_inference: Option<u64>,
    /// Set while an embedder's query runs.
    bounds: Option<Bounds>,
    has_grace: bool,
    /// The inferences made so far, plus the fuel that is left.
    fuelled: u64,
}

pub type OwnLimits = (Option<Instant>, Option<u64>);

/// An embedder's limits on a query. Exceeding one interrupts the query. While they are set, an
/// interrupt stays in force until the query ends, so that not even a cleanup goal can run for long.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub deadline: Option<Instant>,
    pub last_inference: Option<u64>,
}

impl Limits {
    /// Whether [`Machine::poll`] would end the query, and not just throw.
    pub fn is_interrupted(&self) -> bool {
        let deadline = self.bounds.and_then(|bounds| bounds.deadline);
        self.interrupt.load(Relaxed) || deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// The time from which [`Machine::poll`] will stop the goal.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.bounds.and_then(|bounds| bounds.deadline).into_iter().chain(self.deadline).min()
    }

    fn last_allowed(&self) -> u64 {
        self.bounds.and_then(|bounds| bounds.last_inference).unwrap_or(u64::MAX)
    }

    /// Whether long work in Rust should stop, and call [`Machine::poll`] for the reason.
    pub fn should_stop(&self) -> bool {
        self.is_interrupted() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}

/// Counts a search in the solver against the inference limit. A search makes no calls, so each of
/// its polls counts as `SEARCH_POLL` inferences.
pub struct SearchMeter {
    /// The inferences left, if there is a limit.
    allowed: Option<u64>,
    spent: AtomicU64,
}

impl SearchMeter {
    /// Counts a poll, and says whether the search should stop for [`Machine::poll`].
    pub fn should_stop(&self, limits: &Limits) -> bool {
        let spend = || self.spent.fetch_add(SEARCH_POLL, Relaxed) + SEARCH_POLL;
        self.allowed.is_some_and(|allowed| spend() > allowed) || limits.should_stop()
    }
}

impl Machine {
    pub(crate) fn search_meter(&self) -> SearchMeter {
        let bound = self.limits.bounds.and_then(|bounds| bounds.last_inference);
        let last = self.limits.last_inference.into_iter().chain(bound).min();
        let allowed = last.map(|last| last.saturating_sub(self.inferences()));
        SearchMeter { allowed, spent: AtomicU64::new(0) }
    }

    /// Adds what a search has spent to the count of inferences.
    pub(crate) fn charge(&mut self, meter: SearchMeter) {
        self.limits.fuelled += meter.spent.into_inner();
    }

    /// Calls made and alternatives tried so far. Built-ins and arithmetic in place do not count.
    pub(crate) fn inferences(&self) -> u64 {
        self.limits.fuelled.wrapping_add_signed(-self.call_fuel)
    }

    /// Sets the inference count at which to throw, and returns the one that was set.
    pub(crate) fn limit_inferences(&mut self, last: Option<u64>) -> Option<u64> {
        let previous = std::mem::replace(&mut self.limits.last_inference, last);
        // More fuel would let a loop that sets limits put off the poll for ever.
        let left = last.map_or(FUEL, |last| last.saturating_sub(self.inferences()).min(FUEL));
        if self.call_fuel > left as i64 {
            self.add_fuel(left);
        }
        previous
    }

    #[inline]
    pub(crate) fn set_bounds(&mut self, bounds: Option<Bounds>) {
        (self.limits.bounds, self.limits.has_grace) = (bounds, true);
        if self.limits.interrupt.load(Relaxed) {
            self.add_fuel(0);
        } else if bounds.is_some_and(|bounds| bounds.last_inference.is_some()) {
            self.refuel();
        }
    }

    /// Whether an embedder's query or load is running, rather than the command line's.
    pub(crate) fn is_embedded(&self) -> bool {
        self.limits.bounds.is_some()
    }

    /// Whether a signal, such as that of Ctrl-C, is about to end a goal of the command line.
    pub(crate) fn is_stopped_by_user(&self) -> bool {
        !self.is_embedded() && self.limits.interrupt.load(Relaxed)
    }

    /// The deadline and the count of inferences that the program has set for itself.
    pub(crate) fn own_limits(&self) -> OwnLimits {
        (self.limits.deadline, self.limits.last_inference)
    }

    pub(crate) fn set_own_limits(&mut self, (deadline, last_inference): OwnLimits) {
        self.limits.deadline = deadline;
        self.limit_inferences(last_inference);
    }

    pub(crate) fn has_inference_limit(&self) -> bool {
        self.limits.last_inference.is_some() || self.limits.last_allowed() != u64::MAX
    }

    /// Whether the query must end, and not just throw.
    pub(super) fn is_out_of_bounds(&self) -> bool {
        self.limits.is_interrupted() || self.inferences() > self.limits.last_allowed()
    }

    fn refuel(&mut self) {
        let last = self.limits.last_inference.unwrap_or(u64::MAX).min(self.limits.last_allowed());
        let made = self.inferences();
        // A profile's polls come at uneven steps, so as not to keep time with a loop.
        let step = || 16 + (made.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58);
        let fuel = if self.profile.is_some() { step() } else { FUEL };
        self.add_fuel(last.saturating_sub(made).min(fuel));
    }

    /// Arranges the next poll for after this many calls.
    fn add_fuel(&mut self, calls: u64) {
        self.limits.fuelled = self.inferences() + calls;
        (self.call_fuel, self.return_fuel) = (calls as i64, calls as i64);
    }

    /// Raises the error for an interrupt or a limit that has been reached, if there is one.
    pub(crate) fn poll(&mut self) -> Result<()> {
        let made = self.inferences();
        self.threads.take_fault()?;
        let ball = if self.is_out_of_bounds() {
            if self.threads.current != ThreadId::MAIN {
                // This ends only the thread. The main one must hear of it too.
            } else if self.limits.bounds.is_none() {
                self.limits.interrupt.store(false, Relaxed);
            } else if std::mem::take(&mut self.limits.has_grace) {
                self.add_fuel(GRACE);
            }
            return Err(Fault::Interrupted.into());
        } else if self.loader.loading_library().is_some() {
            // An exception now would be blamed on a directive, which the library would then lack.
            return Ok(());
        } else if self.limits.deadline.take_if(|end| Instant::now() >= *end).is_some() {
            // A second ball must not land in the handler that is about to lift its limit.
            self.limits.last_inference = self.limits.last_inference.map(|it| it.max(made + 16));
            "time_limit_exceeded"
        } else if self.limits.last_inference.take_if(|last| made > *last).is_some() {
            "inference_limit_exceeded"
        } else {
            return (self.hooks.pass_on_output)(self);
        };
        self.refuel();
        let ball = self.term(ball, &[]);
        Err(self.ball(ball))
    }

    /// For a built-in whose work grows with `size`. Thousands of those could pass between polls.
    #[inline]
    pub(crate) fn poll_if_large(&mut self, size: usize) -> Result<()> {
        if size > 1 << 14 { self.poll() } else { Ok(()) }
    }

    /// Refuels if need be, and says whether the driver should return to its loop.
    fn poll_if_due(&mut self, running: Subject) -> Result<bool> {
        let due = self.call_fuel < 0 || self.return_fuel < 0;
        if due {
            self.sample(running);
            self.attend_to_threads()?;
            self.poll()?;
            self.refuel();
            #[cfg(native)]
            match running {
                Subject::Procedure(callee) => {
                    self.feel_heat(self.handoff.call_site, self.database.entries[callee.index()])
                }
                Subject::Code(address) => self.feel_heat(address, self.continuation),
                _ => {}
            }
        }
        Ok(due)
    }

    fn go_on(&mut self, to: Address, pause: bool) -> Address {
        self.handoff.otherwise = to;
        if pause { stubs().pause } else { to }
    }

    /// Handles woken variables and then memory, at a point where the first `arity` registers are
    /// live. Returns where to jump if there are woken goals to run or waking failed. After those
    /// goals the call at `callee` goes ahead, or with `None` the return does.
    fn attend(&mut self, arity: usize, callee: Option<Address>) -> Result<Option<Address>> {
        if !self.heap.woken.is_empty() {
            match self.wake_natively()? {
                None => return Ok(Some(self.fail())),
                Some(goals) if goals.is_empty() => {}
                Some(goals) => return Ok(Some(self.call_woken(&goals, arity, callee))),
            }
        }
        self.manage_memory(arity)?;
        Ok(None)
    }

    pub(super) fn attend_to_call(&mut self) -> Address {
        let (site, callee) = (self.handoff.call_site, self.callee());
        let arity = self.database[callee].functor.arity();
        let attended = self
            .poll_if_due(Subject::Procedure(callee))
            .and_then(|due| Ok((self.attend(arity, Some(site))?, due)));
        match attended {
            Ok((to, due)) => self.go_on(to.unwrap_or(self.database.entries[callee.index()]), due),
            Err(error) => self.throw(error),
        }
    }

    pub(super) fn attend_to_return(&mut self) -> Address {
        let running = Subject::Code(self.handoff.instruction);
        match self.poll_if_due(running).and_then(|due| Ok((self.attend(0, None)?, due))) {
            Ok((to, due)) => self.go_on(to.unwrap_or(self.continuation), due),
            Err(error) => self.throw(error),
        }
    }

    /// Polls for an alternative, which then runs again and spends its fuel again.
    pub(super) fn attend_to_retry(&mut self) -> Address {
        self.restore();
        if let Err(error) = self.poll_if_due(Subject::Code(self.fail())) {
            return self.throw(error);
        }
        self.call_fuel += 1;
        self.go_on(self.fail(), true)
    }

    /// Spends fuel for an alternative that is written in Rust. If there is none left, returns the
    /// step that polls and comes back.
    #[inline]
    pub(super) fn spend_fuel_on_retry(&mut self) -> Option<Address> {
        self.call_fuel -= 1;
        (self.call_fuel < 0).then(|| self.attend_to_retry())
    }

    /// The error that throws a term.
    pub(crate) fn ball(&mut self, term: crate::term::Cell) -> Error {
        Fault::Ball(self.record(term)).into()
    }
}
