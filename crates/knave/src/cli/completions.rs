//! `knave completions`.

use super::CommandLine;
use super::output::{Outcome, Output};
use clap::{Args, CommandFactory};
use clap_complete::Shell;
use std::io::Write;

/// Print a script that completes knave's commands and options in a shell
#[derive(Args)]
#[command(after_help = "Examples:
  knave completions bash > ~/.local/share/bash-completion/completions/knave
  knave completions zsh > ~/.zfunc/_knave
  knave completions fish > ~/.config/fish/completions/knave.fish")]
pub struct Options {
    /// The shell that will read it
    shell: Shell,
}

pub fn run(options: &Options) -> Outcome {
    // The generator panics if it cannot write, so it gets memory.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut CommandLine::command(), "knave", &mut script);
    Output.write_all(&script)?;
    Ok(0)
}
