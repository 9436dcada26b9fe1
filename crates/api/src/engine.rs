//! An engine, and the program from which more can be made.

use crate::error::{Diagnostic, Error, Result};
use crate::linked::Linked;
use crate::settings::{Limits, Settings};
use knave_engine::{Image, Input, Prepared, Session};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// An engine's queries, by goal and then by parameters.
pub(crate) type Compiled = FxHashMap<Box<str>, Vec<(&'static [&'static str], Prepared)>>;

/// A program and a machine to run it on. It can move between threads; to run on several at once,
/// see [`Engine::program`].
///
/// ```
/// use knave::{Engine, Query};
///
/// let mut engine = Engine::new()?;
/// engine.load_text("island.pl", "lies(knave). honest(knight).")?;
/// let liars: Vec<String> = engine.all(&Query::new(&[], "lies(Who)"), &())?;
/// assert_eq!(liars, ["knave"]);
/// # Ok::<(), knave::Error>(())
/// ```
pub struct Engine {
    pub(crate) session: Session,
    pub(crate) compiled: Compiled,
    pub(crate) linked: Linked,
}

impl Engine {
    /// An engine with the built-ins and libraries, and no program.
    pub fn new() -> Result<Engine> {
        Engine::with(Settings::default())
    }

    /// As [`Engine::new`], with other settings.
    pub fn with(settings: Settings) -> Result<Engine> {
        let session = Session::new(settings.0).map_err(Error::system)?;
        Ok(Engine { session, compiled: Compiled::default(), linked: Linked::default() })
    }

    /// Loads a file, and returns its warnings. Loading it again replaces what it defined.
    pub fn load_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        self.load(Input::File(path.as_ref()))
    }

    /// Loads text as if it were a file with this name.
    pub fn load_text(&mut self, name: &str, text: &str) -> Result<Vec<Diagnostic>> {
        self.load(Input::Text { name, text })
    }

    pub(crate) fn load(&mut self, input: Input) -> Result<Vec<Diagnostic>> {
        let (reports, stop) = self.session.load_quietly(input);
        Error::unless_loaded(reports, stop)
    }

    /// Makes `library(name)` mean this text, which is read when a program first asks for it.
    ///
    /// ```
    /// let mut engine = knave::Engine::new()?;
    /// engine.add_library("coins", ":- module(coins, [side/1]). side(heads). side(tails).");
    /// engine.load_text("game.pl", ":- use_module(library(coins)). :- side(tails).")?;
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn add_library(&mut self, name: &str, text: impl Into<Cow<'static, str>>) {
        self.session.add_library(name, text.into());
    }

    /// Sets what each query and load may spend from now on.
    pub fn set_limits(&mut self, limits: Limits) {
        self.session.allow(limits.0);
    }

    /// A way for another thread to stop this engine's work.
    pub fn canceller(&self) -> Canceller {
        Canceller(self.session.interrupt_flag())
    }

    /// From now on and for good, programs reach no file, process, environment variable or standard
    /// input, and can neither raise their memory limit nor catch its error. Libraries still load,
    /// and so do the files that Rust asks for.
    ///
    /// ```
    /// let mut engine = knave::Engine::new()?;
    /// engine.enter_sandbox();
    /// assert!(engine.load_text("guest.pl", ":- shell(date).").is_err());
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn enter_sandbox(&mut self) {
        self.session.enter_sandbox();
    }

    /// From now on, programs read this as standard input. Call it after
    /// [`enter_sandbox`](Engine::enter_sandbox), which leaves them none. No limit ends a wait for it.
    ///
    /// ```
    /// let mut engine = knave::Engine::new()?;
    /// engine.set_input("knight.".as_bytes());
    /// let read: Option<String> = engine.first(&knave::Query::new(&[], "read(Term)"), &())?;
    /// assert_eq!(read.as_deref(), Some("knight"));
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn set_input(&mut self, source: impl std::io::Read + Send + 'static) {
        self.session.set_input(Box::new(source));
    }

    /// From now on, keeps what programs write to standard output and standard error. Each may grow
    /// as large as the memory limit.
    ///
    /// ```
    /// let mut engine = knave::Engine::new()?;
    /// engine.capture_output();
    /// engine.load_text("hello.pl", ":- writeln(hello).")?;
    /// assert_eq!(engine.take_output(), "hello\n");
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn capture_output(&mut self) {
        self.session.capture_output();
    }

    /// Takes the standard output that has been captured.
    pub fn take_output(&mut self) -> String {
        self.session.take_captured(true)
    }

    /// Takes the standard error that has been captured.
    pub fn take_error_output(&mut self) -> String {
        self.session.take_captured(false)
    }

    /// The program as it is now, for starting more engines.
    pub fn program(&mut self) -> Program {
        Program(Arc::new((self.session.image(), self.compiled.clone(), self.linked.clone())))
    }
}

/// A loaded program that any thread can start an engine from, with nothing read again.
///
/// Each engine shares its clauses and code, and gets its own copy of all that can change: dynamic
/// predicates, global variables, flags and operators. It has the same closures, settings, limits
/// and sandbox. Streams, captured output, tabled answers and the random state start afresh.
///
/// ```
/// use knave::{Engine, Query};
///
/// static DOUBLE: Query<i64, i64> = Query::new(&["N"], "double(N, Twice)");
///
/// let mut engine = Engine::new()?;
/// engine.load_text("rules.pl", "double(N, Twice) :- Twice is 2 * N.")?;
/// let program = engine.program();
/// let worker = std::thread::spawn(move || program.engine()?.first(&DOUBLE, &21));
/// assert_eq!(worker.join().unwrap()?, Some(42));
/// # Ok::<(), knave::Error>(())
/// ```
#[derive(Clone)]
pub struct Program(Arc<(Image, Compiled, Linked)>);

impl Program {
    /// A new engine that has this program loaded.
    pub fn engine(&self) -> Result<Engine> {
        let (image, compiled, linked) = &*self.0;
        let session = image.session().map_err(Error::system)?;
        Ok(Engine { session, compiled: compiled.clone(), linked: linked.clone() })
    }
}

/// Stops an engine's work from any thread.
///
/// ```
/// use knave::{Engine, ErrorKind, Query};
///
/// let mut engine = Engine::new()?;
/// let canceller = engine.canceller();
/// std::thread::spawn(move || canceller.cancel());
/// let endless: Query = Query::new(&[], "repeat, fail");
/// assert_eq!(engine.holds(&endless, &()).unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), knave::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Canceller(Arc<AtomicBool>);

impl Canceller {
    /// Stops the query or load that is running, or else the next one.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Takes back a request that has stopped nothing yet.
    pub fn withdraw(&self) {
        self.0.store(false, Relaxed);
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Program").finish_non_exhaustive()
    }
}
