//! Checking a program's laws and explaining its answers, as `knave check` and `knave why` do.
//!
//! ```
//! use knave_api::inspection::{self, Finding};
//!
//! let mut engine = knave::Engine::new()?;
//! inspection::hold_main(&mut engine)?;
//! engine.load_text("island.pl", "lies(knave). :- halt.")?;
//! let time = std::time::Duration::from_secs(5);
//! let explanation = inspection::explain(&mut engine, "lies(knight)", 4, time)?;
//! assert_eq!(explanation.finding, Finding::Failed);
//! # Ok::<(), knave::Error>(())
//! ```

use crate::engine::Engine;
use crate::error::{Diagnostic, Error, ErrorKind, Result};
use crate::query::{Answers, Query};
use crate::settings::Limits;
use crate::term::{Term, ToTerm};
use knave_macros::{FromTerm, ToTerm};
use std::path::PathBuf;
use std::time::Duration;

/// Whose clauses are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ToTerm)]
#[knave(crate = "crate")]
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

/// What came of trying a law.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromTerm, ToTerm)]
#[knave(crate = "crate")]
pub enum Verdict {
    /// It is true in every case.
    Holds,
    /// It is true in the cases before a bound was reached, or before one that could not be settled.
    Bounded,
    /// It has a counterexample, or no cases.
    Broken,
}

/// How a goal that was explained ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromTerm, ToTerm)]
#[knave(crate = "crate")]
pub enum Finding {
    /// It has a solution.
    Proved,
    /// Its constraints cannot all hold.
    Conflict,
    /// It has no solution, for another reason.
    Failed,
    /// It threw an exception.
    Raised,
    /// It succeeded with constraints pending, and there is no telling whether they can hold.
    Unsettled,
    /// Its time ran out, or it was caught in a recursion that makes no progress.
    Unfinished,
}

/// Why a goal ended as it did.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// How it ended.
    pub finding: Finding,
    /// The reason, for a person.
    pub text: String,
    /// The same, as a term that stands for JSON.
    pub json: Term,
}

/// From now on, loading passes over a directive that would start or end the program.
pub fn hold_main(engine: &mut Engine) -> Result<()> {
    static HOLD: Query = Query::new(&[], "'$hold_main'");
    engine.first(&HOLD, &())?.ok_or_else(|| failure("holding back the main goal"))
}

/// From now on, the engine loads files without running any part of them: their clauses fail, and
/// `'$skim':stand_ins/3` and `'$skim':is_declaration/1`, which the caller defines, choose among
/// their directives. Each draft is read in place of the file at its canonical path.
pub fn skim_files(engine: &mut Engine, drafts: impl IntoIterator<Item = (PathBuf, String)>) {
    engine.session.skim_files(drafts);
}

/// Stops tracing, which a directive may have started, and says whether it was on.
pub fn stop_tracing(engine: &mut Engine) -> bool {
    engine.session.stop_tracing()
}

/// The name and arity of each predicate that a goal can call, in order.
pub fn predicates(engine: &mut Engine) -> Vec<(String, usize)> {
    engine.session.callable(false)
}

/// The name and arity of each relation in the standard library of Cosmos, in order.
pub fn cosmos_relations(engine: &mut Engine) -> Vec<(String, usize)> {
    engine.session.callable(true)
}

/// Warns, on `user_error`, of faults in the program's text.
pub fn lint(engine: &mut Engine, scope: Scope) -> Result<()> {
    static LINT: Query<Scope> = Query::new(
        &["Scope"],
        "use_module(library(laws/check), []), law_check:lint_program(Scope)",
    );
    engine.first(&LINT, &scope)?.ok_or_else(|| failure("the search for faults in the text"))
}

/// The warnings of [`lint`], as values.
pub fn faults(engine: &mut Engine, scope: Scope) -> Result<Vec<Diagnostic>> {
    // Only a load keeps its messages back.
    let goal = format!("law_check:lint_program({})", scope.to_term());
    engine.load_text("<lint>", &format!(":- use_module(library(laws/check), []), {goal}."))
}

/// For each law as it is tried, its verdict and a report.
pub fn try_laws(
    engine: &mut Engine,
    scope: Scope,
    bounds: Bounds,
) -> Answers<'_, (Verdict, String)> {
    static REPORTS: Query<(Scope, u64, Term), (Verdict, String)> = Query::new(
        &["Scope", "States", "Bounds"],
        "use_module(library(laws/check), []),
         law_check:law_report(Scope, States, Bounds, Verdict, Text)",
    )
    .conditional();
    let time = bounds.time.map_or(Term::atom("none"), |time| Term::Float(time.as_secs_f64()));
    let each = vec![bounds.cases.to_term(), time, bounds.inferences.to_term()];
    engine.answers(&REPORTS, &(scope, bounds.states, Term::compound("bounds", each)))
}

/// Runs a goal once. It replaces the engine's limits.
pub fn explain(engine: &mut Engine, goal: &str, depth: u32, time: Duration) -> Result<Explanation> {
    static EXPLANATION: Query<(&str, u32, f64), (Finding, String, Term)> = Query::new(
        &["Goal", "Depth", "Seconds"],
        "use_module(library(why), []), why:explained(Goal, Depth, Seconds, Kind, Text, JSON)",
    )
    .conditional();
    engine.prepare(&Query::<(), ()>::from_text(&[], goal))?;
    // The last resort, for a program that catches the time limit and goes on.
    engine.set_limits(Limits::default().time(time.saturating_mul(4).max(Duration::from_secs(2))));
    let explanation = engine.first(&EXPLANATION, &(goal, depth, time.as_secs_f64()))?;
    let (finding, text, json) = explanation.ok_or_else(|| failure("the explanation"))?;
    Ok(Explanation { finding, text, json })
}

fn failure(work: &str) -> Error {
    Error::new(ErrorKind::Exception, format!("{work} failed before it was finished"), None)
}
