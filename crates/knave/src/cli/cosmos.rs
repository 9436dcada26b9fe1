//! `knave cosmos`, which takes the flags of the language's own implementation.

use super::options::Common;
use super::output::{Outcome, Output};
use super::prompt::{self, Language};
use clap::Args;
use knave_api::shell::{AnswerFormat, Ending, Shell};
use std::io::Write;
use std::path::PathBuf;

/// Run a Cosmos program or goal, or open the Cosmos prompt
#[derive(Args)]
#[command(after_help = "Examples:\n  knave cosmos -l tictactoe.co\n  knave cosmos -q '21=weeks*7'")]
#[command(mut_arg("quiet", |quiet| quiet.short(None)))]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// Run FILE, whose `.co` may be left out. A goal or the prompt can then use its names
    #[arg(short, long, value_name = "FILE")]
    load: Vec<PathBuf>,
    /// Print every answer to GOAL; exit 1 if there is none and 2 on an error
    #[arg(short, long, value_name = "GOAL", allow_hyphen_values = true)]
    query: Option<String>,
    /// Open the prompt afterwards, as happens when there is nothing else to do
    #[arg(short, long)]
    interactive: bool,
    /// Print the Prolog that FILE is compiled to
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["load", "query", "interactive", "file"])]
    compile: Option<PathBuf>,
    /// Print the version
    #[arg(short, long)]
    version: bool,
    /// The same as `-l FILE`
    file: Option<PathBuf>,
    /// Arguments for the program's argv flag
    #[arg(last = true)]
    arguments: Vec<String>,
}

pub fn run(options: &Options) -> Outcome {
    if options.version {
        writeln!(Output, "knave {}", env!("CARGO_PKG_VERSION"))?;
        return Ok(0);
    }
    let engine = options.common.engine(&options.arguments)?;
    super::program::with_shell(engine, |shell| match &options.compile {
        Some(file) => shell.print_cosmos_translation(file),
        None => run_in(shell, options),
    })
}

fn run_in(shell: &mut Shell, options: &Options) -> Ending {
    let files: Vec<_> = options.load.iter().chain(&options.file).collect();
    let is_interactive = options.interactive || files.is_empty() && options.query.is_none();
    let keep = is_interactive || options.query.is_some();
    let mut endings = files.into_iter().map(|file| shell.run_cosmos(file, keep));
    if let Some(ending) = endings.find(|&ending| ending != Ending::Succeeded) {
        return ending;
    }
    let answered = options
        .query
        .as_ref()
        .map(|goal| shell.print_cosmos_answers(goal, AnswerFormat::Prompt, None));
    match answered {
        Some(ending @ Ending::Halted(_)) => ending,
        _ if is_interactive => {
            let console = prompt::open(shell, Language::COSMOS, options.common.quiet, true);
            shell.run_cosmos_prompt(console)
        }
        _ => answered.unwrap_or(Ending::Succeeded),
    }
}
