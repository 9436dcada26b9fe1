//! Sudoku, knights and knaves, and the 24 game.
//!
//! The solving is all in the Prolog files of `rules/`. This crate reads puzzles in the forms that
//! people have them, asks an engine, and puts its answers into words. It prints nothing.
//!
//! ```
//! use knave_puzzles::twenty_four::{self, Round};
//!
//! let mut engine = knave_api::Engine::new()?;
//! knave_puzzles::add_libraries(&mut engine);
//! twenty_four::load(&mut engine)?;
//! let round = Round::parse("3 3 8 8", Default::default())?;
//! assert_eq!(round.solutions(&mut engine, 1)?[0].to_string(), "8/(3-8/3) = 24");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod batch;
pub mod input;
pub mod knights;
pub mod sudoku;
pub mod twenty_four;
mod wording;

use knave_api::{Engine, Error};

macro_rules! rule_files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../rules/", $name, ".pl")))),*]
    };
}

/// The name and text of each library.
pub const RULES: &[(&str, &str)] = rule_files![
    "sudoku",
    "sudoku_steps",
    "sudoku_marks",
    "sudoku_maker",
    "knights",
    "knights_english",
    "knights_grammar",
    "knights_vocabulary",
    "knights_words",
    "knights_proof",
    "twenty_four",
];

/// Makes [`RULES`] available as `library(Name)`. None is read until it is used.
pub fn add_libraries(engine: &mut Engine) {
    for (name, text) in RULES {
        engine.add_library(name, *text);
    }
}

/// Loads libraries without importing them, so that they take no name from the user.
fn load(engine: &mut Engine, libraries: &[&str]) -> Result<(), Error> {
    let directive = |name: &&str| format!(":- use_module(library({name}), []).\n");
    engine.load_text(libraries[0], &libraries.iter().map(directive).collect::<String>()).map(drop)
}
