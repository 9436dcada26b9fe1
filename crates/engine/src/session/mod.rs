//! The engine's public face. Terms are only lent or copied, so no cell can outlive its heap.
//!
//! This serves an embedder, who is told what went wrong. `shell` serves a person, for whom it is
//! printed.

mod bounds;
mod cores;
mod foreign;
pub mod json;
mod loading;
mod measures;
mod output;
mod program;
mod query;
mod values;

pub use bounds::Allowance;
pub use foreign::{Foreign, Refusable, Refusal, Replies};
pub use loading::Input;
pub use program::Image;
pub use query::{OpenQuery, Prepared};
pub use values::{Held, Layer, Maker};

use crate::builtins::Clocks;
use crate::clpfd;
use crate::machine::{Hooks, Machine, Query, Settings};
use crate::messages::{Report, Severity};
use crate::term::Packed;

const HOOKS: Hooks = Hooks {
    autoload: Machine::autoload,
    warn: |machine, message| machine.report(Severity::Warning, message, None),
    wake_constraints: clpfd::wake,
    restoring_goal: clpfd::restoring_goal,
    pass_on_output: Machine::pass_on_output,
};

/// Why something ended other than by success or failure.
pub enum Stop {
    /// An exception, with its term unless that is cyclic or vast.
    Raised(Option<Packed>, Box<Report>),
    /// The errors of a load that a query started, and whatever else stopped that query.
    Misloaded(Vec<Report>, Option<Box<Stop>>),
    Halted(i32),
    Interrupted,
    OutOfTime,
    OutOfInferences,
}

pub struct Session {
    pub(crate) machine: Box<Machine>,
    /// The embedder's open query.
    query: Option<Query>,
    allowance: Allowance,
    unspent: Allowance,
    /// Stays set if the machine itself panics.
    pub(crate) is_running: bool,
    pub(crate) halts_when_dropped: bool,
}

impl Session {
    pub fn new(settings: Settings) -> std::io::Result<Session> {
        Machine::bare(settings, HOOKS).map(Session::of)
    }

    fn of(mut machine: Box<Machine>) -> Session {
        machine.limits.interrupt = machine.streams.interrupt_flag();
        // Asking for the clocks starts them.
        machine.states.get::<Clocks>();
        let (allowance, unspent) = Default::default();
        Session {
            machine,
            query: None,
            allowance,
            unspent,
            is_running: false,
            halts_when_dropped: false,
        }
    }
}
