//! `knave` with no command, which takes its arguments as swipl does.

use super::options::Common;
use super::output::Outcome;
use super::prompt::{self, Language};
use clap::{Args, Subcommand, ValueEnum, ValueHint};
use knave_api::shell::{Ending, Shell};
use std::path::Path;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// Run GOAL after loading; exit 1 if it fails and 2 if it raises an error
    #[arg(short = 'g', value_name = "GOAL", allow_hyphen_values = true)]
    goals: Vec<String>,
    /// Run GOAL in place of the prompt
    #[arg(short = 't', value_name = "GOAL", allow_hyphen_values = true)]
    toplevel: Option<String>,
    /// Load FILE
    #[arg(short = 's', value_name = "FILE", value_hint = ValueHint::FilePath)]
    scripts: Vec<String>,
    /// Load FILE, but do not run what `initialization(Goal, main)` declares
    #[arg(short = 'l', value_name = "FILE", value_hint = ValueHint::FilePath)]
    libraries: Vec<String>,
    /// Load FILE first, unless it is `none`
    #[arg(short = 'f', value_name = "FILE", value_hint = ValueHint::FilePath)]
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
    #[arg(value_name = "FILE", trailing_var_arg = true, value_hint = ValueHint::FilePath)]
    rest: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum Reaction {
    /// Only the message
    Print,
    /// Exit 1 at the end, in place of 0
    Status,
    /// Exit 1 as soon as the file with the fault is loaded
    Halt,
}

pub fn run(options: &Options) -> Outcome {
    let (files, arguments) = options.files_and_arguments();
    if let Some(word) = files.first().filter(|word| is_misplaced_command(word)) {
        let advice = format!("options go after the command, as in `knave {word} OPTIONS ...`");
        return Err(format!("there is no file `{word}`; {advice}").into());
    }
    super::program::with_shell(options.common.engine(arguments)?, |shell| {
        match load_and_run(shell, &files, options) {
            Ending::Succeeded | Ending::Halted(0) if options.objects(shell, Reaction::Status) => {
                Ending::Failed
            }
            ending => ending,
        }
    })
}

fn is_misplaced_command(word: &str) -> bool {
    let is_file = |extension| Path::new(word).with_extension(extension).is_file();
    super::Command::has_subcommand(word) && !["", "pl", "prolog"].into_iter().any(is_file)
}

/// Loads the files, and runs the `-g` goals, a declared main goal and the `-t` goal or the prompt.
fn load_and_run(shell: &mut Shell, files: &[&str], options: &Options) -> Ending {
    for file in files {
        match shell.load_file(Path::new(file)) {
            Ending::Succeeded if !options.objects(shell, Reaction::Halt) => {}
            Ending::Succeeded | Ending::Raised => return Ending::Failed,
            ending => return ending,
        }
    }
    for goal in &options.goals {
        match shell.run_goal(goal) {
            Ending::Succeeded => {}
            ending => return ending,
        }
    }
    let main = options.libraries.is_empty().then(|| shell.run_declared_main());
    main.flatten().unwrap_or_else(|| match options.toplevel.as_deref() {
        None | Some("prolog") => {
            let console = prompt::open(shell, Language::PROLOG, options.common.quiet);
            shell.run_prompt(console)
        }
        Some(goal) => shell.run_goal(goal),
    })
}

impl Options {
    /// As in swipl, the first word is a file, and so are those after it that end in `.pl`. All that
    /// follows a `--` is arguments.
    fn files_and_arguments(&self) -> (Vec<&str>, &[String]) {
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
    fn objects(&self, shell: &Shell, reaction: Reaction) -> bool {
        self.on_error >= reaction && shell.errors() > 0
            || self.on_warning >= reaction && shell.warnings() > 0
    }
}
