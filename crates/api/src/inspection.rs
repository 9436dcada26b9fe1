//! Checking a program's laws and explaining its answers, as `knave check` and `knave why` do.
//!
//! ```
//! use knave::{Engine, inspection};
//!
//! let mut engine = Engine::new()?;
//! inspection::hold_main(&mut engine)?;
//! engine.load_text("island.pl", "lies(knave). :- halt.")?;
//! let time = std::time::Duration::from_secs(5);
//! assert_eq!(inspection::explain(&mut engine, "lies(knight)", 4, time)?.0, "failed");
//! # Ok::<(), knave::Error>(())
//! ```

use crate::{Answers, Engine, Error, Limits, Query, Result, Term, ToTerm};
use std::time::Duration;

/// Whose clauses are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Those of the program's files and texts.
    Files,
    /// Also those of the libraries that were given to [`Engine::add_library`].
    Libraries,
}

/// How far each law is tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The most cases.
    pub cases: u64,
    /// The most states, for a game's protocol.
    pub states: u64,
    /// The most time.
    pub time: Option<Duration>,
    /// A case that needs more is taken to be endless.
    pub inferences: u64,
}

impl Scope {
    fn name(self) -> &'static str {
        match self {
            Scope::Files => "files",
            Scope::Libraries => "libraries",
        }
    }
}

/// From now on, loading passes over a directive that would start or end the program.
pub fn hold_main(engine: &mut Engine) -> Result<()> {
    static HOLD: Query = Query::new(&[], "'$hold_main'");
    engine.holds(&HOLD, &()).map(drop)
}

/// Warns, on `user_error`, of faults in the program's text.
pub fn lint(engine: &mut Engine, scope: Scope) -> Result<()> {
    static LINT: Query<str> = Query::new(
        &["Scope"],
        "use_module(library(laws/check), []), law_check:lint_program(Scope)",
    );
    engine.holds(&LINT, scope.name()).map(drop)
}

/// For each law as it is tried, its verdict (`holds`, `bounded` or `broken`) and a report.
pub fn try_laws(
    engine: &mut Engine,
    scope: Scope,
    bounds: Bounds,
) -> Answers<'_, (String, String)> {
    static REPORTS: Query<(&str, u64, Term), (String, String)> = Query::new(
        &["Scope", "States", "Bounds"],
        "use_module(library(laws/check), []),
         law_check:law_report(Scope, States, Bounds, Verdict, Text)",
    );
    let time = bounds.time.map_or(Term::atom("none"), |time| Term::Float(time.as_secs_f64()));
    let each = vec![bounds.cases.to_term(), time, bounds.inferences.to_term()];
    engine.answers(&REPORTS, &(scope.name(), bounds.states, Term::compound("bounds", each)))
}

/// Runs a goal once. It gives the kind of result (`proved`, `conflict`, `failed`, `raised` or
/// `unfinished`), and the explanation as text and as a JSON term. It replaces the engine's limits.
pub fn explain(
    engine: &mut Engine,
    goal: &str,
    depth: u32,
    time: Duration,
) -> Result<(String, String, Term)> {
    static EXPLANATION: Query<(&str, u32, f64), (String, String, Term)> = Query::new(
        &["Goal", "Depth", "Seconds"],
        "use_module(library(why), []), why:explained(Goal, Depth, Seconds, Kind, Text, JSON)",
    );
    engine.prepare(&Query::<(), ()>::from_text(&[], goal))?;
    // The last resort, for a program that catches the time limit and goes on.
    engine.set_limits(Limits::default().time(time.saturating_mul(4).max(Duration::from_secs(2))));
    let explanation = engine.first(&EXPLANATION, &(goal, depth, time.as_secs_f64()))?;
    explanation.ok_or_else(|| Error::unfit("no explanation was found"))
}
