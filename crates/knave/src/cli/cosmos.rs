//! `knave cosmos`, which takes the flags of the language's own implementation.

use super::options::Common;
use super::terminal::Language;
use knave::shell::{AnswerFormat, Ending, Shell};
use std::path::PathBuf;

/// Run a Cosmos program or goal, or open the Cosmos prompt
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  knave cosmos -l examples/tictactoe\n  knave cosmos -q '21=weeks*7'"
)]
#[command(mut_arg("quiet", |quiet| quiet.short(None)))]
pub struct Args {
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

pub fn run(args: &Args) -> i32 {
    if args.version {
        println!("knave {}", env!("CARGO_PKG_VERSION"));
        return 0;
    }
    super::with_shell(args.common.settings(&args.arguments), |shell| match &args.compile {
        Some(file) => shell.print_cosmos_translation(file),
        None => run_in(shell, args),
    })
}

fn run_in(shell: &mut Shell, args: &Args) -> Ending {
    let files: Vec<_> = args.load.iter().chain(&args.file).collect();
    let is_interactive = args.interactive || files.is_empty() && args.query.is_none();
    let keep = is_interactive || args.query.is_some();
    let mut endings = files.into_iter().map(|file| shell.run_cosmos(file, keep));
    if let Some(ending) = endings.find(|&ending| ending != Ending::Succeeded) {
        return ending;
    }
    let answered = args
        .query
        .as_ref()
        .map(|goal| shell.print_cosmos_answers(goal, AnswerFormat::Prompt, None));
    match answered {
        Some(ending @ Ending::Halted(_)) => ending,
        _ if is_interactive => {
            let console = super::open_console(shell, Language::COSMOS, args.common.quiet);
            shell.run_cosmos_prompt(console)
        }
        _ => answered.unwrap_or(Ending::Succeeded),
    }
}

/// `knave query`, for a Cosmos file.
pub fn query(
    shell: &mut Shell,
    file: &str,
    goal: &str,
    format: AnswerFormat,
    limit: Option<u64>,
) -> Ending {
    match shell.run_cosmos(file.as_ref(), true) {
        Ending::Succeeded => shell.print_cosmos_answers(goal, format, limit),
        ending => ending,
    }
}
