//! `knave why`. The work is done by `library(why)`.

use super::inspection::{Outcome, inspect};
use super::options::{Common, duration};
use clap::{Args, value_parser};
use knave::{Engine, inspection};
use std::io::Write;
use std::time::Duration;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// A file, or the name of a shipped rule file
    #[arg(value_name = "FILE")]
    rules: String,
    #[arg(allow_hyphen_values = true)]
    goal: String,
    /// Show this many levels of a proof
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=300))]
    depth: u32,
    /// The most seconds for running GOAL, and again for shrinking a conflict
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = duration)]
    time: Duration,
    /// Print the explanation as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> i32 {
    inspect(&options.common, &options.rules, |engine, _| explain(engine, options))
}

fn explain(engine: &mut Engine, options: &Options) -> Outcome {
    let (kind, text, json) =
        inspection::explain(engine, &options.goal, options.depth, options.time)?;
    let text = if options.json { serde_json::to_string(&json)? + "\n" } else { text };
    std::io::stdout().write_all(text.as_bytes())?;
    Ok(match kind.as_str() {
        "proved" => 0,
        "conflict" | "failed" => 1,
        _ => 2,
    })
}
