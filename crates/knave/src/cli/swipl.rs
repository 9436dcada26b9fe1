//! `knave` with no command, which takes its arguments as swipl does.

use super::options::{Common, set_flag};
use super::output::Outcome;
use super::prompt::{self, Language};
use clap::{Args, Subcommand, ValueHint};
use knave_api::shell::{Ending, Shell};
use std::ffi::OsString;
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
    /// What an error message leads to: nothing, status 1 at the end, or status 1 at once
    #[arg(long, value_name = "REACTION", value_parser = REACTIONS)]
    on_error: Option<String>,
    /// The same for a warning
    #[arg(long, value_name = "REACTION", value_parser = REACTIONS)]
    on_warning: Option<String>,
    /// Set the flag optimise, under which library(debug) drops assertions
    #[arg(short = 'O')]
    optimise: bool,
    #[arg(long, hide = true)]
    tty: Option<bool>,
    #[arg(long, hide = true)]
    signals: Option<bool>,
    #[arg(long = "no-quiet", hide = true, overrides_with = "quiet")]
    _no_quiet: bool,
    #[arg(short = 'F', hide = true, value_name = "FILE", value_parser = site_file)]
    _site_file: Option<()>,
    /// Files to load, and then arguments for the program's argv flag
    #[arg(value_name = "FILE", trailing_var_arg = true, value_hint = ValueHint::FilePath)]
    rest: Vec<String>,
}

const REACTIONS: [&str; 3] = ["print", "status", "halt"];

fn site_file(name: &str) -> Result<(), &'static str> {
    let advice = "knave has no site files, so only `none` is taken; load the file with -f";
    if name == "none" { Ok(()) } else { Err(advice) }
}

pub fn run(options: &Options) -> Outcome {
    let (files, arguments) = options.files_and_arguments();
    if let Some(word) = files.first().filter(|word| is_misplaced_command(word)) {
        let advice = format!("options go after the command, as in `knave {word} OPTIONS ...`");
        return Err(format!("`{word}` is a command, and {advice}").into());
    }
    if options.signals == Some(false) {
        super::signals::leave_alone();
    }
    let mut engine = options.common.engine(arguments)?;
    for (flag, value) in [
        ("on_error", options.on_error.as_deref()),
        ("on_warning", options.on_warning.as_deref()),
        ("optimise", options.optimise.then_some("true")),
        ("tty_control", (options.tty == Some(false)).then_some("false")),
    ] {
        value.map(|value| set_flag(&mut engine, flag, value)).transpose()?;
    }
    super::program::with_shell(engine, |shell| load_and_run(shell, &files, options))
}

fn is_misplaced_command(word: &str) -> bool {
    super::Command::has_subcommand(word) && !is_source(word)
}

fn is_source(word: &str) -> bool {
    let is_file = |extension| Path::new(word).with_extension(extension).is_file();
    ["", "pl", "prolog"].into_iter().any(is_file)
}

/// Loads the files, and runs the `-g` goals, a declared main goal and the `-t` goal or the prompt.
fn load_and_run(shell: &mut Shell, files: &[&str], options: &Options) -> Ending {
    for file in files {
        match shell.load_file(Path::new(file)) {
            Ending::Succeeded => {}
            Ending::Raised => return Ending::Failed,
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
            let may_edit = options.tty != Some(false);
            let console = prompt::open(shell, Language::PROLOG, options.common.quiet, may_edit);
            shell.run_prompt(console)
        }
        Some(goal) => shell.run_goal(goal),
    })
}

impl Options {
    /// As in swipl, the first word is a file, and so are those after it that end in `.pl` or
    /// `.prolog`. All that follows a `--` is arguments.
    fn files_and_arguments(&self) -> (Vec<&str>, &[String]) {
        // clap drops a `--` that comes before the first word.
        let has_no_file =
            std::env::args_os().rev().nth(self.rest.len()).is_some_and(|it| it == "--");
        let is_file = |&(at, word): &(usize, &String)| {
            at == 0 || word.ends_with(".pl") || word.ends_with(".prolog")
        };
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

    /// The words from `help` on, if that is the first after the options and names no file.
    pub fn help_request(&self) -> Option<impl Iterator<Item = OsString>> {
        let is_asked = self.files_and_arguments().0 == ["help"] && !is_source("help");
        (is_asked && self.rest.first()? == "help").then(|| self.rest.iter().map(OsString::from))
    }
}
