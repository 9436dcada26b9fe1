//! The rule files that come with knave, and `knave rules`, which prints them.

use clap::Args;
use std::io::{ErrorKind, Write, stdout};

/// Each library's name and text.
pub fn shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
    knave_puzzles::RULES.iter().chain(knave_games::RULES).copied()
}

/// Print a rule file, to copy and change; with no NAME, list them
#[derive(Args)]
#[command(after_help = "Example:\n  knave rules sudoku > my_sudoku.pl")]
pub struct Arguments {
    name: Option<String>,
}

pub fn run(arguments: &Arguments) -> i32 {
    let text = match arguments.name.as_deref().map(library_name) {
        None => shipped().map(|(name, text)| format!("{name:<18}{}\n", summary(text))).collect(),
        Some(wanted) => match shipped().find(|&(name, _)| name == wanted) {
            Some((_, text)) => text.to_owned(),
            None => {
                let names: Vec<&str> = shipped().map(|(name, _)| name).collect();
                eprintln!("error: there are no rules named {wanted:?}; try {}", names.join(", "));
                return 2;
            }
        },
    };
    match stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write: {error}");
            2
        }
        _ => 0,
    }
}

/// A command's name serves for its library's.
fn library_name(name: &str) -> String {
    match name.trim_end_matches(".pl") {
        "24" => "twenty_four".to_owned(),
        name => name.replace('-', "_"),
    }
}

/// The first line of a file's opening comment.
fn summary(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_start_matches(['%', ' '])
}
