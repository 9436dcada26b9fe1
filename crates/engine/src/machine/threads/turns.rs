//! Whose turn it is: waiting, and passing the machine on.

use super::{Awaited, TURN, ThreadId, Wait};
use crate::error::{Error, Result};
use crate::machine::{Machine, StrandId};
use knave_host::Instant;
use std::panic::resume_unwind;
use std::time::Duration;

/// How long an idle machine sleeps before it looks for an interrupt.
const NAP: Duration = Duration::from_millis(10);

/// The panic payload that ends a waiting thread when its machine is dropped.
pub(super) struct MachineGone;

impl Machine {
    /// Lets other threads run until `subject` is notified or a time comes. It may return sooner, so
    /// callers look again.
    pub(crate) fn wait(&mut self, subject: Option<Awaited>, until: Option<Instant>) -> Result<()> {
        if self.database.is_in_transaction() && self.threads.has_others() {
            if subject.is_some() {
                return Err(Error::permission("wait", "thread", "transaction")
                    .because("other threads do not run during a transaction"));
            }
            let left = until.map_or(NAP, |it| it.saturating_duration_since(Instant::now()));
            knave_host::sleep(left.min(NAP));
            return self.poll();
        }
        if self.run_signals()? {
            return Ok(());
        }
        let until = [until, self.limits.deadline, self.next_signal()].into_iter().flatten().min();
        let (id, threads) = (self.threads.current, &mut self.threads);
        threads.own().wait = Some(Wait { subject, until });
        threads.waiters.extend(subject.map(|subject| (subject, id)));
        threads.sleepers.extend(until.map(|until| (until, id)));
        self.pass_turn();
        self.attend_to_threads()?;
        self.run_signals()?;
        self.poll()
    }

    /// Lets other threads and alarms run for a time.
    pub(crate) fn pause(&mut self, time: Duration) -> Result<()> {
        let end = Instant::now() + time;
        while Instant::now() < end {
            self.wait(None, Some(end))?;
        }
        Ok(())
    }

    /// Lets the other threads run until they all wait, or for so long.
    pub(crate) fn let_threads_run(&mut self, time: Duration) -> Result<()> {
        let end = Instant::now() + time;
        while !self.threads.ready.is_empty() && Instant::now() < end {
            self.wait(None, Some(Instant::now()))?;
        }
        Ok(())
    }

    /// Ends a turn that has been long enough, and runs the signals that are due.
    pub(crate) fn attend_to_threads(&mut self) -> Result<()> {
        // No one must see half a library, or half a transaction.
        if !self.threads.is_eventful() || self.loader.loading_library().is_some() {
            return Ok(());
        }
        let is_quiet = self.inferences() < self.threads.quiet_until;
        while !self.database.is_in_transaction() && self.is_turn_over() {
            self.end_turn();
        }
        self.threads.take_fault()?;
        if is_quiet { Ok(()) } else { self.run_signals().map(drop) }
    }

    /// Lets the threads that are ready go first, unless this is in a transaction or loading a library.
    pub(crate) fn end_turn(&mut self) {
        if !self.database.is_in_transaction() && self.loader.loading_library().is_none() {
            self.threads.ready.push_back(self.threads.current);
            self.pass_turn();
        }
    }

    fn is_turn_over(&mut self) -> bool {
        let now = Instant::now();
        self.threads.wake_sleepers(now);
        let is_long = now - *self.threads.turn_began.get_or_insert(now) > TURN;
        match self.is_out_of_bounds() {
            true => self.threads.current != ThreadId::MAIN,
            false => is_long && !self.threads.ready.is_empty(),
        }
    }

    /// The thread to run next. If none can, this sleeps until one can.
    pub(super) fn next_turn(&mut self) -> ThreadId {
        loop {
            let now = Instant::now();
            let is_urgent = self.is_out_of_bounds() || self.threads.panic.is_some();
            let threads = &mut self.threads;
            threads.wake_sleepers(now);
            // The query belongs to the main thread, which alone can end it.
            if is_urgent {
                threads.wake(ThreadId::MAIN);
                threads.ready.retain(|&id| id != ThreadId::MAIN);
                return ThreadId::MAIN;
            } else if let Some(id) = threads.ready.pop_front() {
                return id;
            } else if let Some(&(until, _)) = threads.sleepers.first() {
                self.streams.pass_on_output();
                knave_host::sleep((until - now).min(NAP));
            } else {
                let error = Error::permission("wait", "thread", "main")
                    .because("this is a deadlock: every thread is waiting for another");
                threads.stop(ThreadId::MAIN, error);
            }
        }
    }

    /// Returns when it is this thread's turn again. It must be ready or waiting.
    fn pass_turn(&mut self) {
        let (own, next) = (self.threads.current, self.next_turn());
        self.threads.turn_began = None;
        if next == own {
            return;
        }
        let (strand, made) = (self.current_strand(), self.inferences());
        let (deadline, last_inference) = self.own_limits();
        self.set_own_limits((None, None));
        let holds_signals = std::mem::take(&mut self.threads.holds_signals);
        let mut random = knave_number::Context::default();
        self.arithmetic.exchange_generator(&mut random);
        self.streams.take_roles_of(next.0, Some(own.0));
        let inbox = self.threads.own().inbox.take().expect("the running thread has its inbox");
        self.threads.current = next;
        let door = self.threads.own().door.clone();
        let mut machine = self.threads.stand_ins.pop().expect("spawning has left enough");
        std::mem::swap(self, &mut machine);
        // A live thread is always waiting at its door.
        let _ = door.send(machine);
        drop(door);

        let Ok(mut machine) = inbox.recv() else { resume_unwind(Box::new(MachineGone)) };
        std::mem::swap(self, &mut machine);
        self.threads.stand_ins.truncate(self.threads.unstarted + 1);
        self.threads.stand_ins.push(machine);
        self.threads.own().inbox = Some(inbox);
        self.begin_turn(strand);
        self.threads.holds_signals = holds_signals;
        self.arithmetic.exchange_generator(&mut random);
        let by_others = self.inferences() - made;
        self.set_own_limits((deadline, last_inference.map(|last| last.saturating_add(by_others))));
        if let Some(panic) = self.threads.panic.take() {
            resume_unwind(panic);
        }
    }

    pub(super) fn begin_turn(&mut self, strand: StrandId) {
        self.switch_strand(strand);
        (self.threads.turn_began, self.threads.quiet_until) = (None, 0);
    }

    /// Runs a search in the solver, which could not go on if it were stopped. So the solver is taken
    /// out of the machine, and the search calls [`Machine::look_up_from_search`] as it goes.
    pub(crate) fn beside_solver<T>(
        &mut self,
        search: impl FnOnce(&mut knave_solver::Solver, &mut Machine) -> T,
    ) -> T {
        let mut constraints = std::mem::take(&mut self.constraints);
        let levels = std::mem::take(&mut self.solver_levels);
        let found = search(&mut constraints.solver, self);
        (self.constraints, self.solver_levels) = (constraints, levels);
        found
    }

    /// Whether the search must stop, for [`Machine::poll`] to say why.
    pub(crate) fn look_up_from_search(&mut self) -> bool {
        self.threads.quiet_until = 0;
        let Err(error) = self.attend_to_threads() else { return false };
        self.threads.stop(self.threads.current, error);
        true
    }
}
