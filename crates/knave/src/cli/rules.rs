//! The rule files that come with knave, and `knave rules`, which prints them.

use super::output::{Outcome, Output};
use clap::Args;
use knave::{Engine, Settings};
use std::io::Write;
use std::path::Path;

/// Print a rule file, to copy and change; with no NAME, list them
#[derive(Args)]
#[command(after_help = "Example:\n  knave rules sudoku > my_sudoku.pl")]
pub struct Options {
    /// Such as sudoku, knights, 24 or chess
    name: Option<String>,
}

pub fn run(options: &Options) -> Outcome {
    let Some(wanted) = &options.name else {
        shipped().try_for_each(|(name, text)| writeln!(Output, "{name:<17} {}", summary(text)))?;
        return Ok(0);
    };
    let (_, text) = named(wanted.trim_end_matches(".pl")).ok_or_else(|| {
        let names: Vec<&str> = shipped().map(|(name, _)| name).collect();
        format!("there are no rules named {wanted:?}; try {}", names.join(", "))
    })?;
    Output.write_all(text.as_bytes())?;
    Ok(0)
}

/// An engine that has the shipped rule files among its libraries.
pub fn engine(settings: Settings) -> knave::Result<Engine> {
    let mut engine = Engine::with(settings)?;
    puzzles().for_each(|&(name, text)| engine.add_library(name, text));
    knave_games::add_libraries(&mut engine);
    Ok(engine)
}

/// A library's name and text. A command's name serves for its library's.
pub fn named(name: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if name == "24" { "twenty_four".to_owned() } else { name.replace('-', "_") };
    shipped().find(|&(name, _)| name == wanted)
}

/// Whether a name means a file of the user's, although a game of that name is shipped.
pub fn is_shadowed(name: &str) -> bool {
    let is_file = |ending| Path::new(name).with_extension(ending).is_file();
    knave_games::gives_way(name) && ["", "pl", "prolog", "co"].into_iter().any(is_file)
}

fn puzzles() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    knave_puzzles::GENRES.iter().chain(knave_puzzles::RULES)
}

fn shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
    puzzles().chain(knave_games::RULES).copied()
}

/// The first line of a file's opening comment.
fn summary(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_start_matches(['%', ' '])
}
