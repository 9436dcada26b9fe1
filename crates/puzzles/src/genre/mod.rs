//! Grid puzzles of any genre. A genre is a Prolog file written with `library(puzzle)`, and this module
//! asks the questions that the library answers from it.
//!
//! ```
//! use knave_puzzles::genre::Genre;
//! use knave_puzzles::sheet;
//!
//! let mut engine = knave_api::Engine::new()?;
//! knave_puzzles::add_libraries(&mut engine);
//! let (genre, _warnings) = Genre::load(&mut engine, "slitherlink")?;
//! let item = sheet::read("1 2\n3 3".as_bytes(), genre.layout.clone()).next().unwrap()?;
//! let puzzle = genre.puzzle(&mut engine, &item.form)?;
//! let solutions = puzzle.solutions(&mut engine, 2)?;
//! assert_eq!(puzzle.solution_text(&mut engine, &solutions[0])?, "1 2\nx x");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod play;
mod puzzle;
mod step;

pub use play::{AnswerKind, Breach, Hint, Mark, Review, Spelling, Stamp, Surface};
pub use puzzle::{Clash, Puzzle, Solution};
pub use step::{Fact, Grade, Step, sentence};

use crate::input::{self, BadInput};
use crate::libraries::GENRES;
use crate::sheet::{Form, Layout, Sheet};
use crate::wording::quoted;
use knave_api::{Diagnostic, Engine, Error, Query, Term};
use std::fs::File;
use std::path::Path;

/// The most cells of a puzzle that is generated. The time grows faster than their square.
pub const MOST_GENERATED: usize = 900;

pub struct Genre {
    /// As in `Star Battle`.
    pub title: String,
    /// Its rules in a sentence or two, which may be empty.
    pub summary: String,
    pub layout: Layout,
}

/// The title and the summary in a rule file's opening comment, if it starts as `% Title: summary`.
pub fn heading(text: &str) -> Option<(&str, String)> {
    let mut lines = text.lines().map_while(|line| line.strip_prefix('%')).map(str::trim);
    let (title, first) = lines.next()?.split_once(": ")?;
    let rest = lines.take_while(|line| !line.is_empty());
    let summary = [first].into_iter().chain(rest).collect::<Vec<_>>().join(" ");
    Some((title, capitalised(&summary)))
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The library throws `puzzle_error(Message)` for what is wrong with a puzzle or a genre.
fn plainly(error: Error) -> BadInput {
    match error.term().and_then(|ball| ball.arguments_of("puzzle_error", 1)) {
        Some([Term::Atom(message) | Term::String(message)]) => BadInput::new(message),
        _ => BadInput::new(error.to_string().trim_start_matches("error: ").trim_end()),
    }
}

impl Genre {
    /// Loads the shipped genre of this name, or else the rule file at that path, into an engine that has
    /// the crate's libraries and no other genre.
    pub fn load(engine: &mut Engine, name: &str) -> Result<(Genre, Vec<Diagnostic>), BadInput> {
        let plain = name.to_lowercase().replace([' ', '-', '_'], "");
        let path = Path::new(name);
        let (text, loaded) = match GENRES.iter().find(|genre| genre.0 == plain) {
            Some(&(name, text)) => (text.to_owned(), engine.load_text(name, text)),
            _ => {
                let file = File::open(path).map_err(|error| Self::unknown(name, &error))?;
                // This is only for the heading. Loading reports what is wrong with the file.
                (input::text(file).unwrap_or_default(), engine.load_file(path))
            }
        };
        let warnings = loaded.map_err(plainly)?;
        Ok((Genre::loaded(engine, name, &text)?, warnings))
    }

    /// The genre that an engine has loaded from a file of this name and text.
    pub fn loaded(engine: &mut Engine, name: &str, text: &str) -> Result<Genre, BadInput> {
        static LAYOUT: Query<(), Layout> = Query::new(
            &[],
            "use_module(library(puzzle_text), []), use_module(library(puzzle_search), []),
             puzzle_text:layout(Layout)",
        );
        let layout = engine.first(&LAYOUT, &()).map_err(plainly)?;
        let layout = layout.ok_or_else(|| BadInput::new("the genre's declarations fail"))?;
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let (title, summary) = heading(text).unwrap_or((&stem, String::new()));
        Ok(Genre { title: capitalised(title), summary, layout })
    }

    /// Whether what an engine has loaded sets out to be a genre, even if it is not yet a whole one.
    pub fn is_loaded(engine: &mut Engine) -> bool {
        static IS_GENRE: Query =
            Query::new(&[], "current_module(puzzle), clause(user:answer(_, _), _)");
        engine.holds(&IS_GENRE, &()).unwrap_or(false)
    }

    /// Whether an address has this genre's name in it, whatever its data.
    pub fn is_named_in(&self, engine: &mut Engine, address: &str) -> Result<bool, BadInput> {
        static IS_NAMED: Query<str> =
            Query::new(&["Address"], "puzzle_text:is_own_address(Address)");
        engine.holds(&IS_NAMED, address).map_err(plainly)
    }

    /// The rows and columns of a small grid that the genre allows.
    pub fn small_size(&self, engine: &mut Engine) -> Result<(usize, usize), BadInput> {
        static SIZE: Query<(), (usize, usize)> = Query::new(
            &[],
            "( puzzle_kinds:small_size(Rows, Columns) -> true ; Rows = 12, Columns = 12 )",
        );
        puzzle::found(engine.first(&SIZE, &()))
    }

    fn unknown(name: &str, error: &std::io::Error) -> BadInput {
        if name.contains(':') && name.contains(['?', 'x']) {
            return BadInput::new(
                "name the genre before the puzzle, as in `knave puzzle masyu ADDRESS`",
            );
        } else if name.contains(['/', '.']) {
            return BadInput::new(format!("cannot open {name}: {error}"));
        }
        let names: Vec<&str> = GENRES.iter().map(|genre| genre.0).collect();
        BadInput::new(format!(
            "there is no genre or file {}; try {}",
            quoted(name),
            names.join(", ")
        ))
    }

    /// The puzzle that a sheet or an address stands for.
    pub fn puzzle(&self, engine: &mut Engine, form: &Form) -> Result<Puzzle, BadInput> {
        static OF_SHEET: Query<Sheet, Puzzle> =
            Query::new(&["Sheet"], "puzzle_text:form_puzzle(sheet(Sheet), Puzzle)");
        static OF_ADDRESS: Query<str, Puzzle> =
            Query::new(&["Address"], "puzzle_text:form_puzzle(address(Address), Puzzle)");
        puzzle::found(match form {
            Form::Sheet(sheet) => engine.first(&OF_SHEET, sheet),
            Form::Address(address) => engine.first(&OF_ADDRESS, address),
        })
    }

    /// A puzzle of this grade with one solution, always the same for a seed. `None` if many tries
    /// found none.
    pub fn generate(
        &self,
        engine: &mut Engine,
        (rows, columns): (usize, usize),
        setting: Option<u32>,
        grade: Grade,
        seed: u64,
    ) -> Result<Option<Puzzle>, BadInput> {
        type Order = (usize, usize, Option<u32>, Grade, u64);
        static MADE: Query<Order, Puzzle> = Query::new(
            &["Rows", "Columns", "Setting", "Level", "Seed"],
            "use_module(library(puzzle_maker), []),
             set_random(seed(Seed)),
             puzzle_maker:new_puzzle(Rows, Columns, Setting, Level, Puzzle)",
        )
        .conditional();
        engine.first(&MADE, &(rows, columns, setting, grade, seed)).map_err(plainly)
    }
}
