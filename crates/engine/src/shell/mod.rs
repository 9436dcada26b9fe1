//! Running things as the command line does: what goes wrong is reported on standard error.

mod answers;
mod code;
mod cosmos;
mod prompt;

pub use answers::AnswerFormat;

use crate::console::Dialogue;
use crate::error::{Fault, Result};
use crate::load::{Found, is_cosmos};
use crate::machine::Machine;
use crate::messages::Severity;
use crate::session::{Input, Session};
use crate::stream::StatusLine;
use crate::term::Cell;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// How a goal that is run as a program ended. What went wrong has been reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Succeeded,
    Failed,
    Raised,
    Halted(i32),
    Interrupted,
}

impl Session {
    /// Writes out what every stream still holds. It is an error if any has lost text. Dropping the
    /// session does this too, and prints the error.
    pub fn flush(&mut self) -> std::io::Result<()> {
        self.machine.streams.flush_all()
    }

    /// Whether a failed write has been reported already, and so was passed over by a flush.
    pub fn has_told_of_loss(&self) -> bool {
        self.machine.streams.has_told_of_loss
    }

    /// The exit status that halt/0 would give.
    pub fn closing_status(&mut self) -> i32 {
        self.machine().scratch(|machine| Ok(machine.closing_status())).unwrap_or_default()
    }

    /// Makes dropping the session run the goals of at_halt/1, as the end of a program does.
    pub fn halt_when_dropped(&mut self) {
        self.halts_when_dropped = true;
    }

    /// Gives long searches a place to show how far they have got.
    pub fn set_status_line(&mut self, line: Box<dyn StatusLine>) {
        self.machine.streams.status.line = Some(line);
    }

    /// Stops tracing, and says whether it was on.
    pub fn stop_tracing(&mut self) -> bool {
        let was_traced = self.machine.database.is_traced;
        self.machine.database.set_traced(false);
        was_traced
    }

    /// The name and arity of all that a goal in Prolog, or in Cosmos, can call, in order.
    pub fn callable(&mut self, is_cosmos: bool) -> Vec<(String, usize)> {
        let machine = self.machine();
        let mut found = if is_cosmos {
            machine.scratch(Machine::cosmos_library).unwrap_or_default()
        } else {
            let predicates = machine.callable_predicates(crate::term::atoms::USER);
            predicates.into_iter().map(|(name, arity)| (name.to_owned(), arity)).collect()
        };
        found.sort();
        found.dedup();
        found
    }

    /// How many errors have been reported so far.
    pub fn errors(&self) -> usize {
        self.machine.loader.errors
    }

    /// Loads into `user`. Errors, a missing file among them, are reported and counted.
    pub fn load(&mut self, input: Input) -> Ending {
        self.report(|machine| machine.load_input(input))
    }

    /// Runs a goal once.
    pub fn run_goal(&mut self, text: &str) -> Ending {
        self.with_goal(text, |machine, goal, _| machine.run_as_program(goal))
    }

    /// Runs the goals that at_halt/1 has been given, and forgets them.
    pub fn run_halt_goals(&mut self) {
        // An interrupt that came during a wait has done its work, and is not meant for these.
        self.machine.limits.interrupt.store(false, Relaxed);
        self.let_threads_run();
        while let Some(goal) = self.machine.states.get_mut::<Dialogue>().halt_goals.pop_front() {
            self.report(|machine| {
                let goal = goal.load(&mut machine.heap);
                machine.run_as_program(goal)
            });
        }
    }

    /// Threads run only while the machine does, so they get a moment before it falls idle.
    pub(super) fn let_threads_run(&mut self) -> Ending {
        self.report(|machine| machine.let_threads_run(Duration::from_millis(100)).map(|()| true))
    }

    /// Reads a goal and hands it to `work` with its named variables, or shows its syntax error.
    pub(super) fn with_goal(
        &mut self,
        text: &str,
        work: impl FnOnce(&mut Machine, Cell, &[(String, Cell)]) -> Result<bool>,
    ) -> Ending {
        if let Some((error, excerpt)) = self.machine.syntax_error_in(text) {
            let ending =
                self.report(|machine| machine.report_error_in(error, excerpt).map(|()| false));
            return if ending == Ending::Failed { Ending::Raised } else { ending };
        }
        self.report(|machine| {
            let (goal, names) = machine.parse_goal(text)?;
            let goal = machine.traced_if_wanted(goal);
            work(machine, goal, &names)
        })
    }

    /// Whether anything has called a main/0.
    pub fn main_was_called(&mut self) -> bool {
        self.machine.main_was_called()
    }

    /// Runs the goal of `initialization(Goal, main)`, if a file has given one.
    pub fn run_declared_main(&mut self) -> Option<Ending> {
        let goal = self.machine.loader.main.take()?;
        Some(self.report(|machine| {
            let goal = goal.load(&mut machine.heap);
            machine.run_as_program(goal)
        }))
    }

    /// Loads a file and runs its main goal once, whether or not the file starts that itself. After
    /// a load error it does not run.
    pub fn run_program(&mut self, path: &Path) -> Ending {
        if Found::file(path).is_some_and(|found| is_cosmos(&found.name())) {
            return self.run_cosmos(path, false);
        }
        let errors = self.errors();
        self.machine.loader.is_running_main = true;
        let loaded = self.load(Input::File(path));
        self.machine.loader.is_running_main = false;
        match loaded {
            Ending::Succeeded | Ending::Halted(0) if self.errors() > errors => Ending::Raised,
            Ending::Succeeded if self.machine.main_was_called() => loaded,
            Ending::Succeeded => self.run_declared_main().unwrap_or_else(|| self.run_goal("main")),
            _ => loaded,
        }
    }

    pub(super) fn report(&mut self, work: impl FnOnce(&mut Machine) -> Result<bool>) -> Ending {
        let ending = self.machine().scratch(|machine| match work(machine) {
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
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.halts_when_dropped && !self.is_running && !std::thread::panicking() {
            self.run_halt_goals();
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
}
