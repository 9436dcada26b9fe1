//! What the command line accepts.

use clap::{Args, Parser, Subcommand};
use knave::Settings;

/// Logic programming for puzzles and games.
///
/// Without a command, knave takes its arguments as swipl does.
#[derive(Parser)]
#[command(name = "knave", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Example:\n  knave -q -g main -t halt puzzle.pl")]
pub struct Options {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
    /// Run GOAL after loading; exit 1 if it fails and 2 if it raises an error
    #[arg(short = 'g', value_name = "GOAL", allow_hyphen_values = true)]
    pub goals: Vec<String>,
    /// Run GOAL in place of the prompt
    #[arg(short = 't', value_name = "GOAL", allow_hyphen_values = true)]
    pub toplevel: Option<String>,
    /// Load FILE
    #[arg(short = 's', short_alias = 'l', value_name = "FILE")]
    scripts: Vec<String>,
    /// Accepted for swipl's sake: knave always optimises
    #[arg(short = 'O')]
    _optimise: bool,
    /// Files to load, and then arguments for the program's argv flag
    #[arg(value_name = "FILE", trailing_var_arg = true)]
    rest: Vec<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Load FILE and run its main/0 once; exit 1 if that fails and 2 on an error
    #[command(after_help = "Example:\n  knave run examples/sudoku.pl puzzles.txt")]
    Run {
        #[command(flatten)]
        common: Common,
        /// The program, and then its arguments
        #[arg(value_name = "FILE", required = true, trailing_var_arg = true)]
        program: Vec<String>,
    },
}

#[derive(Args)]
pub struct Common {
    /// Print no informational messages
    #[arg(short, long)]
    quiet: bool,
    /// The most memory for terms and stacks, such as 512m or 4g
    #[arg(long, alias = "stack_limit", value_name = "SIZE", default_value = "1g", value_parser = size)]
    stack_limit: usize,
    #[arg(long, hide = true)]
    no_optimise: bool,
    #[arg(long, hide = true)]
    collect_often: bool,
}

impl Common {
    pub fn settings(&self, arguments: Vec<String>) -> Settings {
        Settings {
            stack_limit: self.stack_limit,
            arguments,
            quiet: self.quiet,
            optimise: !self.no_optimise,
            collect_often: self.collect_often,
        }
    }
}

impl Options {
    /// As in swipl, the first word is a file, and so are those after it that end in `.pl`.
    pub fn files_and_arguments(&self) -> (Vec<&str>, &[String]) {
        let count = self
            .rest
            .iter()
            .enumerate()
            .take_while(|(at, word)| *at == 0 || word.ends_with(".pl"))
            .count();
        let (files, arguments) = self.rest.split_at(count);
        let arguments = if arguments.first().is_some_and(|word| word == "--") {
            &arguments[1..]
        } else {
            arguments
        };
        (self.scripts.iter().chain(files).map(String::as_str).collect(), arguments)
    }
}

fn size(text: &str) -> Result<usize, String> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let shift = match text[digits.len()..].to_lowercase().as_str() {
        "" | "b" => 0,
        "k" => 10,
        "m" => 20,
        "g" => 30,
        _ => return Err("the unit must be b, k, m or g".to_owned()),
    };
    let bytes = digits.parse::<usize>().ok().and_then(|count| count.checked_mul(1 << shift));
    bytes
        .filter(|&bytes| bytes >= 1 << 20)
        .ok_or_else(|| "expected a size of 1m or more".to_owned())
}
