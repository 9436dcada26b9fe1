//! `knave check`. The work is done by `library(laws/check)`.

use super::inspection::{advised, load};
use super::options::{Common, duration};
use super::output::{Outcome, Output, tell_text};
use clap::{Args, ValueHint, value_parser};
use knave_api::inspection::{Bounds, Verdict, lint, try_laws};
use std::io::Write;
use std::time::Duration;

/// Test the laws in a rule file, and look for faults in its text; exit 1 if a law is broken
#[derive(Args)]
#[command(after_help = "Example:\n  knave check 2048")]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// A file, or the name of a shipped rule file
    #[arg(value_name = "FILE|NAME", value_hint = ValueHint::FilePath)]
    rules: String,
    /// Try each law on at most N cases
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..))]
    cases: u64,
    /// Try a game's protocol on at most N states
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    states: u64,
    /// Give each law at most this long, such as 50ms or 2s; a bare number is in seconds
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time: Option<Duration>,
    /// Take a case that needs more inferences than this for endless
    #[arg(long, value_name = "N", default_value_t = 10_000_000, value_parser = value_parser!(u64).range(1..1 << 50))]
    inferences: u64,
}

pub fn run(options: &Options) -> Outcome {
    let (mut engine, scope) = load(&options.common, &options.rules)?;
    lint(&mut engine, scope)?;
    tell_text(&engine.take_error_output());

    let &Options { cases, states, time, inferences, .. } = options;
    let mut verdicts = Vec::new();
    for report in try_laws(&mut engine, scope, Bounds { cases, states, time, inferences }) {
        let (verdict, text) = report.map_err(advised)?;
        verdicts.push(verdict);
        Output.write_all(text.as_bytes())?;
    }
    if verdicts.is_empty() {
        writeln!(Output, "There are no laws. State one as a fact law(Name, Given, Claim).")?;
    }
    Ok(verdicts.contains(&Verdict::Broken).into())
}
