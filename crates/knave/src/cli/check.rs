//! `knave check`. The work is done by `library(laws/check)`.

use super::inspection::{Outcome, inspect, tell};
use super::options::{Common, duration};
use clap::{Args, value_parser};
use knave::Engine;
use knave::inspection::{Bounds, Scope, lint, try_laws};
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

pub fn run(options: &Options) -> i32 {
    inspect(&options.common, &options.rules, |engine, is_file| {
        check(engine, if is_file { Scope::Files } else { Scope::Libraries }, options)
    })
}

fn check(engine: &mut Engine, scope: Scope, options: &Options) -> Outcome {
    lint(engine, scope)?;
    tell(&engine.take_error_output());

    let &Options { cases, states, time, inferences, .. } = options;
    let (mut output, mut laws, mut broken) = (std::io::stdout(), 0, 0);
    for report in try_laws(engine, scope, Bounds { cases, states, time, inferences }) {
        let (verdict, text) = report?;
        (laws, broken) = (laws + 1, broken + usize::from(verdict == "broken"));
        output.write_all(text.as_bytes())?;
    }
    if laws == 0 {
        writeln!(output, "There are no laws. State one as a fact law(Name, Given, Claim).")?;
    }
    Ok(i32::from(broken > 0))
}
