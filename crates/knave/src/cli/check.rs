//! `knave check`. The work is done by `library(laws/check)`.

use super::inspection::{Outcome, inspect, tell};
use super::options::{Common, duration};
use clap::{Args, value_parser};
use knave::{Engine, Query, Term, ToTerm};
use std::io::Write;
use std::time::Duration;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// A file, or the name of a shipped rule file
    #[arg(value_name = "FILE|NAME")]
    rules: String,
    /// Try each law on at most N cases
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..))]
    cases: u64,
    /// Try a game's protocol on at most N states
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    states: u64,
    /// Give each law at most this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    /// Take a case that needs more inferences than this for endless
    #[arg(long, value_name = "N", default_value_t = 10_000_000, value_parser = value_parser!(u64).range(1..1 << 50))]
    inferences: u64,
}

static LINT: Query<str> =
    Query::new(&["Scope"], "use_module(library(laws/check), []), law_check:lint_program(Scope)");

static REPORTS: Query<(&str, u64, Term), (String, String)> = Query::new(
    &["Scope", "States", "Bounds"],
    "law_check:law_report(Scope, States, Bounds, Verdict, Text)",
);

pub fn run(options: &Options) -> i32 {
    inspect(&options.common, &options.rules, |engine, is_file| {
        check(engine, if is_file { "files" } else { "libraries" }, options)
    })
}

fn check(engine: &mut Engine, scope: &'static str, options: &Options) -> Outcome {
    engine.holds(&LINT, scope)?;
    tell(&engine.take_error_output());

    let time = options.time.map_or(Term::atom("none"), |time| Term::Float(time.as_secs_f64()));
    let bounds = vec![options.cases.to_term(), time, options.inferences.to_term()];
    let input = (scope, options.states, Term::compound("bounds", bounds));
    let (mut output, mut laws, mut broken) = (std::io::stdout(), 0, 0);
    for report in engine.answers(&REPORTS, &input) {
        let (verdict, text) = report?;
        (laws, broken) = (laws + 1, broken + usize::from(verdict == "broken"));
        output.write_all(text.as_bytes())?;
    }
    if laws == 0 {
        writeln!(output, "There are no laws. State one as a fact law(Name, Given, Claim).")?;
    }
    Ok(i32::from(broken > 0))
}
