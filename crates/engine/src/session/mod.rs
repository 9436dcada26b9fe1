//! The engine's public face. It takes and gives owned values, so no cell can outlive its heap.

mod answers;
mod prompt;
mod user_streams;

pub use answers::AnswerFormat;
pub use prompt::{Console, Dialogue};

use crate::Machine;
use crate::error::{Error, Fault, Result};
use crate::load::{Found, Imports};
use crate::machine::Query;
use crate::messages::{Excerpt, Severity};
use crate::term::{Cell, atoms};
use knave_syntax::{ReadOptions, Reader};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

#[derive(Clone, Debug)]
pub struct Settings {
    /// The most memory, in bytes, that terms and stacks may take.
    pub stack_limit: usize,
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// An exception, with its term as text.
    Raised(String),
    Halted(i32),
    Interrupted,
}

/// How a goal that is run as a program ended. What went wrong has been reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Succeeded,
    Failed,
    Raised,
    Halted(i32),
    Interrupted,
}

/// Each named variable of a query, and its value as text.
pub type Answer = Vec<(String, String)>;

pub struct Session {
    machine: Box<Machine>,
}

impl Session {
    pub fn new(settings: Settings) -> std::io::Result<Session> {
        Ok(Session { machine: Machine::bare(settings)? })
    }

    /// Setting this flag, from any thread, stops what is running.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        self.machine.limits.interrupt.clone()
    }

    /// Limits what runs from now on, by throwing `time_limit_exceeded` once.
    pub fn limit_time(&mut self, time: Option<Duration>) {
        self.machine.limits.deadline = time.and_then(|time| Instant::now().checked_add(time));
    }

    /// Limits what runs from now on, by throwing `inference_limit_exceeded` once.
    pub fn limit_inferences(&mut self, count: Option<u64>) {
        let made = self.machine.inferences();
        self.machine.limit_inferences(count.map(|count| made.saturating_add(count)));
    }

    /// Writes out what every stream still holds. Dropping the session does too, but cannot tell
    /// of a failure.
    pub fn flush(&mut self) -> std::io::Result<()> {
        self.machine.state.streams.flush_all()
    }

    /// How many errors have been reported so far.
    pub fn errors(&self) -> usize {
        self.machine.state.loader.errors
    }

    /// How many warnings have been reported so far.
    pub fn warnings(&self) -> usize {
        self.machine.state.messages.warnings
    }

    /// Loads a file into `user`. Errors, a missing file among them, are reported and counted.
    pub fn load_file(&mut self, path: &Path) -> Ending {
        self.report(|machine| {
            let missing = || Error::existence("source_sink", path.to_string_lossy().into_owned());
            let found = Found::file(path).ok_or_else(missing)?;
            machine.load(found, atoms::USER, true, &Imports::ALL).map(|_| true)
        })
    }

    /// Loads text as if it were a file with this name.
    pub fn load_text(&mut self, name: &str, text: &str) -> Ending {
        let found = Found::Text { name: name.to_owned(), text: text.to_owned() };
        self.report(|machine| machine.load(found, atoms::USER, true, &Imports::ALL).map(|_| true))
    }

    /// Runs a goal once.
    pub fn run_goal(&mut self, text: &str) -> Ending {
        self.with_goal(text, |machine, goal, _| machine.run_as_program(goal))
    }

    /// Runs the goals that at_halt/1 has been given, and forgets them.
    pub fn run_halt_goals(&mut self) {
        while let Some(goal) = self.machine.state.dialogue.halt_goals.pop_front() {
            self.report(|machine| {
                let goal = goal.load(&mut machine.heap);
                machine.run_as_program(goal)
            });
        }
    }

    /// Reads a goal and hands it to `work` with its named variables, or shows its syntax error.
    fn with_goal(
        &mut self,
        text: &str,
        work: impl FnOnce(&mut Machine, Cell, &[(String, Cell)]) -> Result<bool>,
    ) -> Ending {
        let database = &self.machine.database;
        let options =
            ReadOptions { full_stop_optional: true, ..database.module(atoms::USER).read_options };
        let error =
            Reader::new().read(text, &mut 0, &database.operators(atoms::USER), options).err();
        if let Some(error) = error {
            let excerpt = Excerpt::of_text(text, error.span);
            let ending = self
                .report(|machine| machine.report_error_in(error.into(), excerpt).map(|()| false));
            return if ending == Ending::Failed { Ending::Raised } else { ending };
        }
        self.report(|machine| {
            let (goal, names) = machine.parse(atoms::USER, text)?;
            let goal = machine.traced_if_wanted(goal);
            work(machine, goal, &names)
        })
    }

    /// Runs the goal of `initialization(Goal, main)`, if a file has given one.
    pub fn run_declared_main(&mut self) -> Option<Ending> {
        let goal = self.machine.state.loader.main.take()?;
        Some(self.report(|machine| {
            let goal = goal.load(&mut machine.heap);
            machine.run_as_program(goal)
        }))
    }

    /// Loads a file and runs its main goal once, whether or not the file starts that itself. After
    /// a load error it does not run.
    pub fn run_program(&mut self, path: &Path) -> Ending {
        let errors = self.errors();
        self.machine.state.loader.is_running_main = true;
        let loaded = self.load_file(path);
        self.machine.state.loader.is_running_main = false;
        match loaded {
            Ending::Succeeded | Ending::Halted(0) if self.errors() > errors => Ending::Raised,
            Ending::Succeeded if self.machine.main_was_called() => loaded,
            Ending::Succeeded => self.run_declared_main().unwrap_or_else(|| self.run_goal("main")),
            _ => loaded,
        }
    }

    fn report(&mut self, work: impl FnOnce(&mut Machine) -> Result<bool>) -> Ending {
        let ending = self.machine.scratch(|machine| match work(machine) {
            Ok(true) => Ok(Ending::Succeeded),
            Ok(false) => Ok(Ending::Failed),
            Err(error) => machine.report_error(error, None).map(|()| Ending::Raised),
        });
        ending.unwrap_or_else(|error| match *error.0 {
            Fault::Halt(status) => Ending::Halted(status),
            Fault::Interrupted => Ending::Interrupted,
            _ => Ending::Raised,
        })
    }

    /// Starts a query, whose answers are found as they are asked for.
    pub fn query(&mut self, text: &str) -> std::result::Result<OpenQuery<'_>, Stop> {
        let machine = &mut *self.machine;
        // The outer query is never run. Closing it frees the text's terms.
        let scope = machine.open_query(Cell::TRUE);
        match machine.parse(atoms::USER, text) {
            Ok((goal, names)) => {
                Ok(OpenQuery { queries: Some([machine.open_query(goal), scope]), machine, names })
            }
            Err(error) => {
                let stop = machine.stop(error);
                let _ = machine.close_query(scope, false);
                Err(stop)
            }
        }
    }
}

pub struct OpenQuery<'a> {
    machine: &'a mut Machine,
    /// Innermost first.
    queries: Option<[Query; 2]>,
    names: Vec<(String, Cell)>,
}

impl Iterator for OpenQuery<'_> {
    type Item = std::result::Result<Answer, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let value = |machine: &Machine, (name, value): &(String, Cell)| {
            (name.clone(), machine.show(*value, &self.names))
        };
        match self.machine.next_answer(&mut self.queries.as_mut()?[0]) {
            Ok(true) => {
                Some(Ok(self.names.iter().map(|named| value(self.machine, named)).collect()))
            }
            Ok(false) => None,
            Err(error) => Some(Err(self.machine.stop(error))),
        }
    }
}

impl Drop for OpenQuery<'_> {
    fn drop(&mut self) {
        for query in self.queries.take().into_iter().flatten().filter(|_| !std::thread::panicking())
        {
            // There is no one left to tell of an error in a cleanup goal.
            let _ = self.machine.close_query(query, false);
        }
    }
}

impl Machine {
    /// Runs a goal once, and warns if it fails.
    fn run_as_program(&mut self, goal: Cell) -> Result<bool> {
        if self.once(goal)? {
            return Ok(true);
        }
        let kind = self.term("goal", &[]);
        let message = self.term("goal_failed", &[goal, kind]);
        self.report(Severity::Warning, message, None).map(|()| false)
    }

    fn stop(&mut self, error: Error) -> Stop {
        self.end_unwinding();
        match self.error_term(error).map_err(|error| *error.0) {
            Ok(ball) => Stop::Raised(self.show(ball, &[])),
            Err(Fault::Halt(status)) => Stop::Halted(status),
            Err(_) => Stop::Interrupted,
        }
    }
}
