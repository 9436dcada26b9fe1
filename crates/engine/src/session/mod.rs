//! The engine's public face. Terms are only lent or copied, so no cell can outlive its heap.
//!
//! `query`, `loading`, `foreign`, `bounds` and `program` serve an embedder, who is told what went
//! wrong. `shell`, `answers`, `prompt` and `cosmos` serve a person, for whom it is printed.

mod answers;
mod bounds;
mod cosmos;
mod foreign;
pub mod json;
mod loading;
mod measures;
mod program;
mod prompt;
mod query;
mod shell;
mod user_streams;
mod values;

pub use answers::AnswerFormat;
pub use bounds::Allowance;
pub use foreign::{Foreign, Refusable, Refusal, Replies};
pub use loading::Input;
pub use program::Image;
pub use prompt::{Console, Dialogue};
pub use query::{OpenQuery, Prepared};
pub use shell::Ending;
pub use values::{Held, Layer, Maker};

use crate::Machine;
use crate::machine::Query;
use crate::messages::Report;
use crate::term::Packed;

#[derive(Clone, Debug)]
pub struct Settings {
    /// The most memory, in bytes, that terms and stacks may take.
    pub stack_limit: usize,
    /// The same for clauses and atoms, and for tables, if not as much as that.
    pub program_space: Option<usize>,
    pub table_space: Option<usize>,
    /// The value of the `argv` flag.
    pub arguments: Vec<String>,
    /// Whether to keep informational messages back.
    pub quiet: bool,
    /// Whether to colour errors and warnings, with ANSI escapes.
    pub colour: bool,
    /// The most threads that count_labelings/2 may use, or 0 for one on each core.
    pub threads: usize,
    /// Turned off only to test the compiler against itself.
    pub optimise: bool,
    /// Turned on only to test the collector.
    pub collect_often: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            stack_limit: 1 << 30,
            program_space: None,
            table_space: None,
            arguments: Vec::new(),
            quiet: false,
            colour: false,
            threads: 0,
            optimise: true,
            collect_often: false,
        }
    }
}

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
    machine: Box<Machine>,
    /// The embedder's open query.
    query: Option<Query>,
    allowance: Allowance,
    unspent: Allowance,
    /// Stays set if the machine itself panics.
    is_running: bool,
    halts_when_dropped: bool,
}

impl Session {
    pub fn new(settings: Settings) -> std::io::Result<Session> {
        Machine::bare(settings).map(Session::of)
    }

    fn of(mut machine: Box<Machine>) -> Session {
        machine.limits.interrupt = machine.state.streams.interrupt_flag();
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
