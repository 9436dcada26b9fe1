//! A sampling profiler.
//!
//! A thread advances a coarse clock, which costs one load to read. Built-ins and the machine's own
//! work, such as compiling, are charged for the ticks that pass while they run. The other ticks are
//! charged to the predicate that is running at the next poll. While profiling, the machine polls
//! every few dozen calls.

use super::Machine;
use crate::database::{Address, ProcedureId};
use knave_host::Instant;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const TICK: Duration = Duration::from_micros(200);

/// What time is charged to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Procedure(ProcedureId),
    /// The procedure that this code belongs to.
    Code(Address),
    Builtin(&'static str, usize),
    Chore(&'static str),
}

pub struct Profile {
    /// Microseconds since the start.
    clock: Arc<AtomicU64>,
    charged: u64,
    pub times: FxHashMap<Subject, u64>,
    /// What began to be timed last.
    pub(super) latest: Subject,
}

impl Profile {
    pub fn start() -> std::io::Result<Profile> {
        let (clock, start) = (Arc::new(AtomicU64::new(0)), Instant::now());
        let wanted = Arc::downgrade(&clock);
        std::thread::Builder::new().spawn(move || {
            while let Some(clock) = wanted.upgrade() {
                clock.store(start.elapsed().as_micros() as u64, Relaxed);
                knave_host::sleep(TICK);
            }
        })?;
        Ok(Profile { clock, charged: 0, times: FxHashMap::default(), latest: Subject::Chore("") })
    }

    fn uncharged(&self) -> u64 {
        self.clock.load(Relaxed) - self.charged
    }

    #[cold]
    fn begin(&mut self, subject: Subject) -> u64 {
        self.latest = subject;
        self.uncharged()
    }

    /// Charges all uncharged time but the `earlier`, which is another's.
    #[cold]
    fn charge(&mut self, subject: Subject, earlier: u64) {
        let time = self.uncharged().saturating_sub(earlier);
        if time > 0 {
            self.charged += time;
            *self.times.entry(subject).or_default() += time;
        }
    }
}

impl Machine {
    /// Runs `work`, and charges the time that nothing inside it is charged for.
    #[inline(always)]
    pub(crate) fn timed<T>(&mut self, subject: Subject, work: impl FnOnce(&mut Machine) -> T) -> T {
        let earlier = self.profile.as_mut().map_or(0, |profile| profile.begin(subject));
        let result = work(self);
        if let Some(profile) = &mut self.profile {
            profile.charge(subject, earlier);
        }
        result
    }

    pub(super) fn sample(&mut self, subject: Subject) {
        if let Some(profile) = &mut self.profile {
            profile.charge(subject, 0);
        }
    }
}
