//! The command line. It reaches the engine only through `knave_api`.
//!
//! A command is a variant of [`Command`], and a file with its options, its help and a `run`.

mod check;
#[cfg(unix)]
mod closed_output;
mod completions;
mod cosmos;
mod flatzinc;
mod game;
mod history;
mod inspection;
mod lsp;
mod memory;
mod options;
mod output;
mod play;
mod program;
mod prompt;
mod puzzles;
mod rules;
mod signals;
mod status;
mod svg_file;
mod swipl;
mod swipl_spelling;
mod terminal;
#[cfg(test)]
mod tests;
mod web;
mod why;

use clap::{Parser, Subcommand};
use output::{Outcome, Output};
use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

/// Logic programming for puzzles and games.
///
/// Without a command, knave takes its arguments as swipl does: it loads the files, runs the goals,
/// and then opens the prompt.
#[derive(Parser)]
#[command(
    name = "knave",
    version,
    args_conflicts_with_subcommands = true,
    args_override_self = true
)]
#[command(after_help = "Examples:\n  knave puzzle.pl\n  knave -q -g main -t halt puzzle.pl")]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    swipl: swipl::Options,
}

#[derive(Subcommand)]
enum Command {
    Run(program::Run),
    Query(program::Query),
    Test(program::Test),
    Puzzle(puzzles::genre::Arguments),
    Sudoku(puzzles::sudoku::Arguments),
    Knights(puzzles::knights::Arguments),
    #[command(name = "24")]
    TwentyFour(puzzles::twenty_four::Arguments),
    Rules(rules::Options),
    Play(play::Options),
    #[command(subcommand)]
    Game(game::Command),
    Cosmos(cosmos::Options),
    Check(check::Options),
    Why(why::Options),
    Flatzinc(flatzinc::Options),
    Web(web::Options),
    Lsp(lsp::Options),
    /// Print the reference of built-in and library predicates, as Markdown
    #[command(after_help = "Example:\n  knave reference > reference.md")]
    Reference,
    Completions(completions::Options),
}

pub fn run() -> ExitCode {
    signals::survive_size_limit();
    let outcome = swipl_spelling::standard(std::env::args_os()).and_then(run_words);
    ExitCode::from(output::finish(outcome) as u8)
}

fn run_words(words: Vec<OsString>) -> Outcome {
    CommandLine::try_parse_from(words).map_or_else(answer_for_clap, dispatch)
}

/// Prints the help, the version or a complaint. clap's own printing would hide a failure.
fn answer_for_clap(answer: clap::Error) -> Outcome {
    if answer.use_stderr() {
        let _ = answer.print();
    } else if output::takes_colour(&std::io::stdout()) {
        write!(Output, "{}", answer.render().ansi())?;
    } else {
        write!(Output, "{}", answer.render())?;
    }
    Ok(answer.exit_code())
}

fn dispatch(line: CommandLine) -> Outcome {
    let Some(command) = &line.command else {
        return match line.swipl.help_request() {
            Some(words) => run_words(["knave".into()].into_iter().chain(words).collect()),
            None => swipl::run(&line.swipl),
        };
    };
    if matches!(
        command,
        Command::Puzzle(_) | Command::Sudoku(_) | Command::Knights(_) | Command::TwentyFour(_)
    ) {
        signals::watch();
    }
    match command {
        Command::Run(options) => program::run(options),
        Command::Query(options) => program::query(options),
        Command::Test(options) => program::test(options),
        Command::Puzzle(arguments) => puzzles::genre::run(arguments),
        Command::Sudoku(arguments) => puzzles::sudoku::run(arguments),
        Command::Knights(arguments) => puzzles::knights::run(arguments),
        Command::TwentyFour(arguments) => puzzles::twenty_four::run(arguments),
        Command::Rules(options) => rules::run(options),
        Command::Play(options) => play::run(options),
        Command::Game(command) => game::run(command),
        Command::Cosmos(options) => cosmos::run(options),
        Command::Check(options) => check::run(options),
        Command::Why(options) => why::run(options),
        Command::Flatzinc(options) => flatzinc::run(options),
        Command::Web(options) => web::run(options),
        Command::Lsp(options) => lsp::run(options),
        Command::Reference => program::reference(),
        Command::Completions(options) => completions::run(options),
    }
}
