//! `knave why`. The work is done by `library(why)`.

use super::inspection::{advised, load};
use super::options::{Common, duration};
use super::output::{Outcome, Output};
use clap::{Args, ValueHint, value_parser};
use knave_api::inspection::{Explanation, Finding, explain};
use std::io::Write;
use std::time::Duration;

/// Explain why GOAL has no solution, or show its proof; exit 1 if it has none
#[derive(Args)]
#[command(after_help = "Example:\n  knave why zebra.pl 'houses(Street)'")]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// A file, or the name of a shipped rule file
    #[arg(value_name = "FILE|NAME", value_hint = ValueHint::FilePath)]
    rules: String,
    /// The Prolog goal to explain
    #[arg(allow_hyphen_values = true)]
    goal: String,
    /// Show this many levels of a proof
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=300))]
    depth: u32,
    /// The most time for running GOAL, and again for shrinking a conflict, such as 50ms or 2s
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = duration)]
    time: Duration,
    /// Print the explanation as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Outcome {
    let (mut engine, _) = load(&options.common, &options.rules)?;
    let Explanation { finding, text, json } =
        explain(&mut engine, &options.goal, options.depth, options.time).map_err(advised)?;
    let text = if options.json { serde_json::to_string(&json)? + "\n" } else { text };
    Output.write_all(text.as_bytes())?;
    Ok(match finding {
        Finding::Proved => 0,
        Finding::Conflict | Finding::Failed => 1,
        Finding::Raised | Finding::Unsettled | Finding::Unfinished => 2,
    })
}
