//! Threads, which take turns on one machine, so that nothing in it needs a lock.
//!
//! Each has a strand, and a thread of the system for its native stack, since it may have to wait
//! inside any built-in. Only one runs at a time. To pass the turn on, it moves the whole machine
//! through a channel, and leaves an empty *stand-in* in its place until the machine comes back. So
//! no two threads ever hold a reference to the same data.
//!
//! A turn ends when the thread waits, or at the first poll of a call or a return after [`TURN`].

mod signals;
mod turns;

pub use signals::SignalId;

use super::{Machine, StrandId};
use crate::error::{Error, Result};
use crate::term::{Atom, Record};
use knave_host::Instant;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

const TURN: Duration = Duration::from_millis(2);

/// The default is the thread that owns the machine. Numbers are not used again.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThreadId(pub usize);

impl ThreadId {
    pub const MAIN: ThreadId = ThreadId(0);
}

struct Thread {
    /// The way to send it the machine, and where that arrives. It takes the second while it waits.
    door: Sender<Box<Machine>>,
    inbox: Option<Receiver<Box<Machine>>>,
    wait: Option<Wait>,
    /// The goals that it is to run, each from some time on.
    signals: BTreeMap<SignalId, Record>,
    /// What it is to raise at its next poll.
    fault: Option<Error>,
}

impl Default for Thread {
    fn default() -> Thread {
        let (door, inbox) = channel();
        Thread { door, inbox: Some(inbox), wait: None, signals: BTreeMap::new(), fault: None }
    }
}

/// What a thread can wait for a change to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Awaited {
    Queue(Atom),
    Mutex(Atom),
    Thread(Atom),
    Engine(Atom),
    /// The sources that other threads are loading.
    Sources,
}

/// What ends a wait: such a change, or a time.
#[derive(Clone, Copy)]
struct Wait {
    subject: Option<Awaited>,
    until: Option<Instant>,
}

#[derive(Default)]
pub struct Threads {
    pub current: ThreadId,
    /// Those that have not ended. The main one is added when it is first needed.
    live: FxHashMap<ThreadId, Thread>,
    pub made: usize,
    /// The most that have been live at once.
    pub peak: usize,
    ready: VecDeque<ThreadId>,
    sleepers: BTreeSet<(Instant, ThreadId)>,
    waiters: BTreeSet<(Awaited, ThreadId)>,
    turn_began: Option<Instant>,
    signals_made: u64,
    /// Whether the current thread is keeping its signals for later.
    holds_signals: bool,
    /// The count of inferences before which a poll runs no signal.
    quiet_until: u64,
    /// How many threads have had no turn yet. Each takes a stand-in for good, and a hand-over one more.
    unstarted: usize,
    #[allow(clippy::vec_box)]
    stand_ins: Vec<Box<Machine>>,
    /// A panic in another thread, for the main one to go on with.
    panic: Option<Box<dyn Any + Send>>,
}

impl Threads {
    fn own(&mut self) -> &mut Thread {
        self.live.entry(self.current).or_default()
    }

    pub fn count(&self) -> usize {
        self.live.len().max(1)
    }

    pub fn has_others(&self) -> bool {
        self.live.len() > 1
    }

    /// Whether there is another thread or a signal, for which the running one must look up at times.
    #[inline]
    pub fn is_eventful(&self) -> bool {
        !self.live.is_empty()
            && (self.has_others()
                || self.live.values().any(|it| !it.signals.is_empty() || it.fault.is_some()))
    }

    /// Ends the waits for a change to something.
    pub fn notify(&mut self, subject: Awaited) {
        while let Some(&(_, id)) =
            self.waiters.range((subject, ThreadId::MAIN)..).next().filter(|it| it.0 == subject)
        {
            self.wake(id);
        }
    }

    /// Ends the first of those waits, or the one after that of a thread, so that a change which only one
    /// can use does not wake them all.
    pub fn notify_next(&mut self, subject: Awaited, after: Option<ThreadId>) -> Option<ThreadId> {
        let first = (subject, ThreadId(after.map_or(0, |id| id.0 + 1)));
        let &(_, id) = self.waiters.range(first..).next().filter(|it| it.0 == subject)?;
        self.wake(id);
        Some(id)
    }

    pub fn is_ready(&self, id: ThreadId) -> bool {
        id != self.current && self.live.get(&id).is_some_and(|it| it.wait.is_none())
    }

    /// Gives a thread that is ready the next turn.
    pub fn prefer(&mut self, id: ThreadId) {
        if let Some(position) = self.ready.iter().rposition(|&it| it == id) {
            self.ready.remove(position);
            self.ready.push_front(id);
        }
    }

    fn wake(&mut self, id: ThreadId) {
        let Some(wait) = self.live.get_mut(&id).and_then(|it| it.wait.take()) else { return };
        wait.subject.map(|subject| self.waiters.remove(&(subject, id)));
        wait.until.map(|until| self.sleepers.remove(&(until, id)));
        self.ready.push_back(id);
    }

    fn wake_sleepers(&mut self, now: Instant) {
        while let Some(&(_, id)) = self.sleepers.first().filter(|it| it.0 <= now) {
            self.wake(id);
        }
    }

    /// Has a thread raise an error as soon as it can.
    pub fn stop(&mut self, id: ThreadId, fault: Error) {
        self.live.entry(id).or_default().fault.get_or_insert(fault);
        self.wake(id);
        self.prefer(id);
    }

    #[inline]
    pub(super) fn take_fault(&mut self) -> Result<()> {
        self.live.get_mut(&self.current).and_then(|it| it.fault.take()).map_or(Ok(()), Err)
    }

    /// The names of the things that are waited for.
    pub(super) fn subjects(&self) -> impl Iterator<Item = Atom> {
        self.waiters.iter().filter_map(|waiter| match waiter.0 {
            Awaited::Queue(name)
            | Awaited::Mutex(name)
            | Awaited::Thread(name)
            | Awaited::Engine(name) => Some(name),
            Awaited::Sources => None,
        })
    }
}

impl Machine {
    /// Makes a thread that will do some work in a strand of its own, after those that are ready.
    pub(crate) fn spawn(
        &mut self,
        stack_limit: usize,
        work: impl FnOnce(&mut Machine) + Send + 'static,
    ) -> Result<ThreadId> {
        let refused = |error: std::io::Error| Error::resource("threads").because(error.to_string());
        self.threads.stand_ins.truncate(self.threads.unstarted + 2);
        while self.threads.stand_ins.len() < self.threads.unstarted + 2 {
            let stand_in = self.stand_in().map_err(refused)?;
            self.threads.stand_ins.push(stand_in);
        }
        let strand = self.add_strand(stack_limit)?;
        let mut thread = Thread::default();
        let inbox = thread.inbox.take().expect("it is new");
        let body = move || {
            if let Ok(machine) = inbox.recv() {
                machine.live_as_thread(inbox, strand, work);
            }
        };
        if let Err(error) = std::thread::Builder::new().stack_size(8 << 20).spawn(body) {
            self.remove_strand(strand);
            return Err(refused(error));
        }
        let threads = &mut self.threads;
        threads.own();
        threads.made += 1;
        let id = ThreadId(threads.made);
        threads.live.insert(id, thread);
        threads.peak = threads.peak.max(threads.live.len());
        threads.ready.push_back(id);
        threads.unstarted += 1;
        self.streams.copy_roles_for(id.0);
        Ok(id)
    }

    fn live_as_thread(
        mut self: Box<Self>,
        inbox: Receiver<Box<Machine>>,
        strand: StrandId,
        work: impl FnOnce(&mut Machine),
    ) {
        self.threads.own().inbox = Some(inbox);
        self.threads.unstarted -= 1;
        self.begin_turn(strand);
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&mut self))) {
            Err(panic) if panic.is::<turns::MachineGone>() => return,
            Err(panic) => self.threads.panic = Some(panic),
            Ok(()) => {}
        }
        self.switch_strand(StrandId::default());
        self.remove_strand(strand);
        let id = self.threads.current;
        self.threads.live.remove(&id);
        self.threads.holds_signals = false;
        self.set_own_limits((None, None));
        let next = self.next_turn();
        self.streams.take_roles_of(next.0, None);
        self.threads.current = next;
        let door = self.threads.own().door.clone();
        // A live thread is always waiting at its door.
        let _ = door.send(self);
    }
}
