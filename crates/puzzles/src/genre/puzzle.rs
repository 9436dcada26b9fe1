//! The questions that a puzzle answers, each a query on the library.
//!
//! The library posts constraints to ask about them, and does not always solve them. Those queries are
//! `conditional`, so that the engine does not try to.

use super::plainly;
use super::step::Step;
use crate::input::BadInput;
use crate::picture::{Cell, Picture};
use crate::sheet::{Layout, Sheet};
use knave_api::{Engine, Error, FromTerm, Packed, Query, ToTerm};
use serde::Serialize;
use std::time::Duration;

/// It belongs to the genre that an engine has loaded.
#[derive(Clone, Debug, PartialEq, FromTerm, ToTerm)]
#[knave(crate = "knave_api", transparent)]
pub struct Puzzle(Packed);

#[derive(Clone, Debug, PartialEq, FromTerm, ToTerm)]
#[knave(crate = "knave_api", transparent)]
pub struct Solution(Packed);

/// Rules that no solution obeys all of.
#[derive(Clone, Debug, PartialEq, FromTerm, Serialize)]
#[knave(crate = "knave_api")]
pub struct Clash {
    pub rules: Vec<String>,
    /// The clues that they name.
    pub clues: Vec<Cell>,
    /// False if time ran out before each was shown to be needed.
    #[serde(rename = "minimal")]
    pub is_minimal: bool,
}

/// The answer of a query that has one unless the genre is faulty.
pub(super) fn found<T>(answer: Result<Option<T>, Error>) -> Result<T, BadInput> {
    let faulty = || BadInput::new("the genre's rule file fails here; `knave check` may say why");
    answer.map_err(plainly)?.ok_or_else(faulty)
}

impl Puzzle {
    /// The first `limit` solutions. Two tell whether there is only one.
    pub fn solutions(&self, engine: &mut Engine, limit: usize) -> Result<Vec<Solution>, BadInput> {
        static SOLUTIONS: Query<(&Puzzle, usize), Vec<Solution>> =
            Query::new(&["Puzzle", "Limit"], "puzzle_search:solutions(Puzzle, Limit, Solutions)")
                .conditional();
        found(engine.first(&SOLUTIONS, &(self, limit)))
    }

    /// The number of solutions, or `limit` if there are that many.
    pub fn count(&self, engine: &mut Engine, limit: Option<u64>) -> Result<u64, BadInput> {
        static COUNT: Query<(&Puzzle, Option<u64>), u64> =
            Query::new(&["Puzzle", "Limit"], "puzzle_search:solution_count(Puzzle, Limit, Count)")
                .conditional();
        found(engine.first(&COUNT, &(self, limit)))
    }

    /// Why there is no solution, unless `patience` is too short to find out.
    pub fn clash(
        &self,
        engine: &mut Engine,
        patience: Duration,
    ) -> Result<Option<Clash>, BadInput> {
        static CLASH: Query<(&Puzzle, f64), Clash> = Query::new(
            &["Puzzle", "Seconds"],
            "use_module(library(puzzle_words), []), puzzle_words:worded_clash(Puzzle, Seconds, Clash)",
        ).conditional();
        engine.first(&CLASH, &(self, patience.as_secs_f64())).map_err(plainly)
    }

    /// About the first `limit` steps, of a puzzle that has a solution. They stop early if it has
    /// several. If `is_checked`, a search of its own confirms each.
    pub fn steps(
        &self,
        engine: &mut Engine,
        limit: u32,
        is_checked: bool,
    ) -> Result<Vec<Step>, BadInput> {
        static STEPS: Query<(&Puzzle, u32, bool), Vec<Step>> = Query::new(
            &["Puzzle", "Limit", "IsChecked"],
            "use_module(library(puzzle_words), []),
             puzzle_words:worded_steps(Puzzle, Limit, IsChecked, Steps)",
        )
        .conditional();
        found(engine.first(&STEPS, &(self, limit, is_checked)))
    }

    /// The cells at which two solutions differ.
    pub fn differences(
        &self,
        engine: &mut Engine,
        first: &Solution,
        second: &Solution,
    ) -> Result<Vec<Cell>, BadInput> {
        static DIFFERENCES: Query<(&Puzzle, &Solution, &Solution), Vec<Cell>> = Query::new(
            &["Puzzle", "First", "Second"],
            "use_module(library(puzzle_figures), []),
             puzzle_figures:differences(Puzzle, First, Second, Cells)",
        );
        found(engine.first(&DIFFERENCES, &(self, first, second)))
    }

    pub fn picture(
        &self,
        engine: &mut Engine,
        solution: Option<&Solution>,
    ) -> Result<Picture, BadInput> {
        static PICTURE: Query<(&Puzzle, Option<&Solution>), Picture> = Query::new(
            &["Puzzle", "Solution"],
            "( Solution = some(_Marks) -> true ; _Marks = [] ),
             use_module(library(puzzle_figures), []), puzzle_figures:picture(Puzzle, _Marks, Picture)",
        );
        found(engine.first(&PICTURE, &(self, solution)))
    }

    pub fn sheet(&self, engine: &mut Engine) -> Result<Sheet, BadInput> {
        static SHEET: Query<Puzzle, Sheet> =
            Query::new(&["Puzzle"], "puzzle_text:puzzle_sheet(Puzzle, Sheet)");
        found(engine.first(&SHEET, self))
    }

    /// In the collection's notation.
    pub fn text(&self, engine: &mut Engine, layout: &Layout) -> Result<String, BadInput> {
        Ok(self.sheet(engine)?.text(layout))
    }

    /// In the collection's notation.
    pub fn solution_text(
        &self,
        engine: &mut Engine,
        solution: &Solution,
    ) -> Result<String, BadInput> {
        static TEXT: Query<(&Puzzle, &Solution), String> = Query::new(
            &["Puzzle", "Solution"],
            "use_module(library(puzzle_solutions), []),
             puzzle_solutions:solution_text(Puzzle, Solution, Text)",
        );
        found(engine.first(&TEXT, &(self, solution)))
    }

    /// The number that follows its size, in a genre that has one.
    pub fn setting(&self, engine: &mut Engine) -> Result<Option<u32>, BadInput> {
        static SETTING: Query<Puzzle, Option<u32>> =
            Query::new(&["Puzzle"], "arg(3, Puzzle, Setting)");
        found(engine.first(&SETTING, self))
    }

    /// Its address at puzz.link, if that site can show it.
    pub fn address(&self, engine: &mut Engine) -> Result<Option<String>, BadInput> {
        static ADDRESS: Query<Puzzle, String> =
            Query::new(&["Puzzle"], "puzzle_text:puzzle_address(Puzzle, Address)");
        engine.first(&ADDRESS, self).map_err(plainly)
    }
}
