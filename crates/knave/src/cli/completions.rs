//! `knave completions`.

use super::CommandLine;
use super::output::{Outcome, Output};
use clap::{Args, Command, CommandFactory};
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
    let text = match options.shell {
        Shell::Zsh => zsh_script(),
        shell => script(shell, CommandLine::command()),
    };
    Output.write_all(text.as_bytes())?;
    Ok(0)
}

fn script(shell: Shell, mut command: Command) -> String {
    // The generator panics if it cannot write, so it gets memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "knave", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// The generator expects a command only after the files, but the first word is one or the other.
/// So it is not told of the files, and they are offered beside the commands afterwards.
fn zsh_script() -> String {
    let whole = CommandLine::command();
    let options = whole.get_arguments().filter(|argument| !argument.is_positional());
    let command = Command::new("knave")
        .version(env!("CARGO_PKG_VERSION"))
        .args(options)
        .subcommands(whole.get_subcommands().cloned());
    script(Shell::Zsh, command).replace(":: :_knave_commands\"", ":: :{_knave_commands; _files}\"")
}
