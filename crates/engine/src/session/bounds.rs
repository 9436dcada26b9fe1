//! The bounds that an embedder puts on a program, which the program cannot catch or lift.

use super::{Session, Stop};
use crate::error::{Error, Fault, Result};
use crate::machine::{Bounds, Machine};
use crate::messages::Excerpt;
use crate::stream::{Encoding, EofAction, Input, Source, StreamId};
use knave_host::Instant;
use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// What one query or load may spend.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub time: Option<Duration>,
    pub inferences: Option<u64>,
}

impl Session {
    pub fn allow(&mut self, allowance: Allowance) {
        self.allowance = allowance;
    }

    /// Setting this flag, from any thread, stops what is running.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        self.machine.limits.interrupt.clone()
    }

    /// From now on, programs reach no file, process, environment or standard input.
    pub fn enter_sandbox(&mut self) {
        self.machine.is_sandboxed = true;
        let streams = &mut self.machine.streams;
        streams.replace_input(StreamId::STANDARD_INPUT, Input::from_text(String::new()));
    }

    /// Makes this the standard input.
    pub fn set_input(&mut self, source: Box<dyn Read + Send>) {
        let mut input = Input::new(Source::Other(source), Encoding::Utf8);
        input.eof_action = EofAction::Reset;
        self.machine.streams.replace_input(StreamId::STANDARD_INPUT, input);
    }

    /// Runs a part of a query or a load on what is unspent of its allowance.
    #[inline]
    pub(super) fn guarded<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
        let (machine, Allowance { time, inferences }) = (&mut *self.machine, self.unspent);
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let last_inference = inferences.map(|count| machine.inferences().saturating_add(count));
        machine.set_bounds(Some(Bounds { deadline, last_inference }));
        self.is_running = true;
        let result = work(machine).and_then(|value| machine.flush_output().map(|()| value));
        self.is_running = false;
        machine.set_bounds(None);
        self.unspent = Allowance {
            time: deadline.map(|end| end.saturating_duration_since(Instant::now())),
            inferences: last_inference.map(|last| last.saturating_sub(machine.inferences())),
        };
        result
    }

    /// Why guarded work ended with this error.
    #[cold]
    pub(super) fn stop(&mut self, error: Error) -> Stop {
        match self.machine.stop(error, None) {
            Stop::Interrupted if self.machine.limits.interrupt.swap(false, Relaxed) => {
                Stop::Interrupted
            }
            Stop::Interrupted if self.unspent.time == Some(Duration::ZERO) => Stop::OutOfTime,
            Stop::Interrupted if self.unspent.inferences == Some(0) => Stop::OutOfInferences,
            stop => stop,
        }
    }
}

impl Machine {
    /// An error as an embedder gets it. The excerpt is the text at fault, where that is no source.
    pub(super) fn stop(&mut self, error: Error, excerpt: Option<Excerpt>) -> Stop {
        let stop = self.scratch(|machine| {
            let ball = machine.error_term(error)?;
            let packed = machine.lend(ball).pack();
            Ok(Stop::Raised(packed, Box::new(machine.describe_uncaught(ball, excerpt)?)))
        });
        self.end_unwinding();
        stop.unwrap_or_else(|error| match *error.0 {
            Fault::Halt(status) => Stop::Halted(status),
            _ => Stop::Interrupted,
        })
    }
}
