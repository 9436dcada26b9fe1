//! Running programs as the `knave` command does: answers, warnings and errors are printed.

use crate::engine::Engine;
use knave_engine::Input;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use knave_engine::process;
pub use knave_engine::{AnswerFormat, Console, Ending, StatusLine};

/// An engine that tells a person what happened, on standard error. The engine's
/// [`Limits`](crate::Limits) do not apply to it.
///
/// ```
/// use knave::Engine;
/// use knave_api::shell::{Ending, Shell};
///
/// let mut shell = Shell::new(Engine::new()?);
/// assert_eq!(shell.run_goal("succ(1, 2)"), Ending::Succeeded);
/// assert_eq!(shell.run_goal("halt(3)"), Ending::Halted(3));
/// # Ok::<(), knave::Error>(())
/// ```
#[derive(Debug)]
pub struct Shell(Engine);

impl Shell {
    /// A shell around an engine.
    pub fn new(engine: Engine) -> Shell {
        Shell(engine)
    }

    /// The engine inside.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.0
    }

    /// Gives long searches a place to show how far they have got, unless the engine is quiet.
    pub fn set_status_line(&mut self, line: Box<dyn StatusLine>) {
        self.0.session.set_status_line(line);
    }

    /// Loads a file. It has succeeded if it was read to its end, with or without errors.
    pub fn load_file(&mut self, path: &Path) -> Ending {
        self.0.session.load(Input::File(path))
    }

    /// Runs a goal once.
    pub fn run_goal(&mut self, goal: &str) -> Ending {
        self.0.session.run_goal(goal)
    }

    /// Loads a file and runs its `main/0` once, whether or not the file starts that itself. After
    /// a load error it does not run. Of a Cosmos file, it runs the top level.
    pub fn run_program(&mut self, path: &Path) -> Ending {
        self.0.session.run_program(path)
    }

    /// Prints the compiled form of `Name/Arity`, or of all predicates with a name.
    pub fn show_code(&mut self, predicate: &str) -> Ending {
        self.0.session.show_code(predicate)
    }

    /// Runs the goal of `initialization(Goal, main)`, if a file has given one.
    pub fn run_declared_main(&mut self) -> Option<Ending> {
        self.0.session.run_declared_main()
    }

    /// Whether anything has called a `main/0`, as a directive may have.
    pub fn main_was_called(&mut self) -> bool {
        self.0.session.main_was_called()
    }

    /// Prints a goal's answers, or the first `limit` of them. It has failed if there is none.
    pub fn print_answers(
        &mut self,
        goal: &str,
        format: AnswerFormat,
        limit: Option<u64>,
    ) -> Ending {
        self.0.session.print_answers(goal, format, limit)
    }

    /// Answers queries until the input ends or one halts. Without a console they come from standard
    /// input, and no prompt is shown.
    pub fn run_prompt(&mut self, console: Option<Box<dyn Console>>) -> Ending {
        self.0.session.run_prompt(console)
    }

    /// Runs a Cosmos file, whose `.co` may be left out. With `keep`, later Cosmos goals can use
    /// its names.
    pub fn run_cosmos(&mut self, path: &Path, keep: bool) -> Ending {
        self.0.session.run_cosmos(path, keep)
    }

    /// Prints the Prolog that a Cosmos file is compiled to.
    pub fn print_cosmos_translation(&mut self, path: &Path) -> Ending {
        self.0.session.print_cosmos_translation(path)
    }

    /// As [`Shell::print_answers`], for a goal in Cosmos. It can use the names of the Cosmos files
    /// that have been loaded.
    pub fn print_cosmos_answers(
        &mut self,
        goal: &str,
        format: AnswerFormat,
        limit: Option<u64>,
    ) -> Ending {
        self.0.session.print_cosmos_answers(goal, format, limit)
    }

    /// As [`Shell::run_prompt`], for goals in Cosmos.
    pub fn run_cosmos_prompt(&mut self, console: Option<Box<dyn Console>>) -> Ending {
        self.0.session.run_cosmos_prompt(console)
    }

    /// Runs the goals given to `at_halt/1`, and writes out what every stream still holds.
    pub fn finish(&mut self) -> std::io::Result<()> {
        self.0.session.run_halt_goals();
        self.0.session.flush()
    }

    /// Whether a write has failed that [`Shell::finish`] passed over, as it had been reported.
    pub fn has_told_of_loss(&self) -> bool {
        self.0.session.has_told_of_loss()
    }

    /// The exit status that `halt/0` would give, under the flags `on_error` and `on_warning`.
    pub fn closing_status(&mut self) -> i32 {
        self.0.session.closing_status()
    }

    /// A table, for a person, of the inferences, failures, propagations and collections so far.
    pub fn statistics(&self) -> String {
        self.0.session.statistics()
    }

    /// Starts to note where the time goes, which takes a thread and slows programs a little.
    pub fn start_profile(&mut self) -> std::io::Result<()> {
        self.0.session.start_profile()
    }

    /// Ends that, and gives tables of the predicates and constraints that took the time.
    pub fn finish_profile(&mut self) -> String {
        self.0.session.finish_profile()
    }

    /// How many errors have been reported.
    pub fn errors(&self) -> usize {
        self.0.session.errors()
    }

    /// Setting this flag, as a signal handler can, stops the goal that is running.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        self.0.session.interrupt_flag()
    }
}

/// Makes dropping an engine run the goals given to `at_halt/1`, as the end of a program does.
pub fn halt_when_dropped(engine: &mut Engine) {
    engine.session.halt_when_dropped();
}

/// As [`Shell::set_status_line`], for an engine that is in no shell.
pub fn set_status_line(engine: &mut Engine, line: Box<dyn StatusLine>) {
    engine.session.set_status_line(line);
}
