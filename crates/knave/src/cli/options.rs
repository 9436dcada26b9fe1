//! What the command line accepts.

use clap::{Args, Parser, Subcommand, ValueEnum};
use knave::Settings;
use knave::shell::Shell;
use std::time::Duration;

/// Logic programming for puzzles and games.
///
/// Without a command, knave takes its arguments as swipl does: it loads the files, runs the goals,
/// and then opens the prompt.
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
    #[arg(short = 's', value_name = "FILE")]
    scripts: Vec<String>,
    /// Load FILE, but do not run what `initialization(Goal, main)` declares
    #[arg(short = 'l', value_name = "FILE")]
    pub libraries: Vec<String>,
    /// Load FILE first, unless it is `none`
    #[arg(short = 'f', value_name = "FILE")]
    first: Option<String>,
    /// What an error message leads to
    #[arg(long, alias = "on_error", value_name = "REACTION", default_value = "print")]
    on_error: Reaction,
    /// What a warning leads to
    #[arg(long, alias = "on_warning", value_name = "REACTION", default_value = "print")]
    on_warning: Reaction,
    #[arg(long = "no-tty", aliases = ["no-signals", "nosignals", "no-packs", "no-debug", "nodebug"])]
    #[arg(hide = true, action = clap::ArgAction::Count)]
    _without_effect: u8,
    /// Accepted for swipl's sake: knave always optimises
    #[arg(short = 'O')]
    _optimise: bool,
    /// Files to load, and then arguments for the program's argv flag
    #[arg(value_name = "FILE", trailing_var_arg = true)]
    rest: Vec<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a Prolog FILE's main/0 once, or a Cosmos one; exit 1 if that fails and 2 on an error
    #[command(after_help = "Example:\n  knave run examples/sudoku.pl puzzles.txt")]
    Run {
        #[command(flatten)]
        common: Common,
        /// List the predicates and constraints that took the time
        #[arg(long)]
        profile: bool,
        /// Print the counts of inferences, failures, propagations and collections
        #[arg(long)]
        stats: bool,
        /// The program, and then its arguments
        #[arg(value_name = "FILE", required = true, trailing_var_arg = true)]
        program: Vec<String>,
    },
    /// Load FILE and print the answers to GOAL; exit 1 if there are none and 2 on an error
    #[command(after_help = "Example:\n  knave query family.pl 'parent(X, ann)' --json")]
    Query {
        #[command(flatten)]
        common: Common,
        file: String,
        goal: String,
        /// Stop after N answers
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
        limit: Option<u64>,
        /// Print only how many answers there are
        #[arg(long)]
        count: bool,
        /// Print each answer as a JSON object on one line
        #[arg(long, conflicts_with = "count")]
        json: bool,
    },
    /// Load the FILEs and run their plunit tests; exit 1 if one fails and 2 on a load error
    #[command(after_help = "Example:\n  knave test puzzle.pl")]
    Test {
        #[command(flatten)]
        common: Common,
        #[arg(value_name = "FILE", required = true)]
        files: Vec<String>,
    },
    Sudoku(super::puzzles::sudoku::Arguments),
    Knights(super::puzzles::knights::Arguments),
    #[command(name = "24")]
    TwentyFour(super::puzzles::twenty_four::Arguments),
    Rules(super::rules::Arguments),
    /// Play a game: 2048, chess, connect4, tictactoe, or your own
    #[command(after_help = "Example:\n  knave play chess --players alphabeta,human --time 2s")]
    Play(super::play::Options),
    /// Count a game's positions, find its best move, or let players meet
    #[command(subcommand, after_help = "Example:\n  knave game count tictactoe")]
    Game(super::game::Command),
    Cosmos(super::cosmos::Args),
    /// Test the laws in a rule file, and look for faults in its text; exit 1 if a law is broken
    #[command(after_help = "Example:\n  knave check 2048")]
    Check(super::check::Options),
    /// Explain why GOAL has no solution, or show its proof; exit 1 if it has none
    #[command(after_help = "Example:\n  knave why zebra.pl 'houses(Street)'")]
    Why(super::why::Options),
    Web(super::web::Options),
    /// Print the reference of built-in and library predicates, as Markdown
    Reference,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Reaction {
    /// Only the message
    Print,
    /// Exit 1 at the end, in place of 0
    Status,
    /// Exit 1 as soon as the file with the fault is loaded
    Halt,
}

#[derive(Args)]
pub struct Common {
    /// Print no informational messages
    #[arg(short, long)]
    pub quiet: bool,
    /// The most memory for terms and stacks, such as 512m or 4g
    #[arg(long, alias = "stack_limit", value_name = "SIZE", default_value = "1g", value_parser = size)]
    stack_limit: usize,
    /// The most threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[arg(long, hide = true)]
    no_optimise: bool,
    #[arg(long, hide = true)]
    collect_often: bool,
}

impl Common {
    pub fn settings(&self, arguments: &[String]) -> Settings {
        Settings::default()
            .memory(self.stack_limit)
            .arguments(arguments)
            .quiet(self.quiet)
            .colour(super::wants_colour())
            .threads(self.threads.map_or(0, usize::from))
            .stress(self.no_optimise, self.collect_often)
    }
}

impl Options {
    /// As in swipl, the first word is a file, and so are those after it that end in `.pl`. All that
    /// follows a `--` is arguments.
    pub fn files_and_arguments(&self) -> (Vec<&str>, &[String]) {
        // clap drops a `--` that comes before the first word.
        let has_no_file =
            std::env::args_os().rev().nth(self.rest.len()).is_some_and(|it| it == "--");
        let is_file = |&(at, word): &(usize, &String)| at == 0 || word.ends_with(".pl");
        let count = self.rest.iter().enumerate().take_while(is_file).count();
        let (files, arguments) = match self.rest.split_at(count) {
            _ if has_no_file => (&[][..], &self.rest[..]),
            (files, [dashes, arguments @ ..]) if dashes == "--" => (files, arguments),
            parts => parts,
        };
        let first = self.first.iter().filter(|&file| file != "none");
        let files = first.chain(&self.libraries).chain(&self.scripts).chain(files);
        (files.map(String::as_str).collect(), arguments)
    }

    /// Whether a message has been printed that is to have this reaction, or a stronger one.
    pub fn objects(&self, shell: &Shell, reaction: Reaction) -> bool {
        self.on_error >= reaction && shell.errors() > 0
            || self.on_warning >= reaction && shell.warnings() > 0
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

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let (number, unit) = match text.strip_suffix("ms") {
        Some(number) => (number, 0.001),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    let seconds = number.trim().parse::<f64>().ok().map(|number| number * unit);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a time such as 50ms, 2s or 0.5")
}
