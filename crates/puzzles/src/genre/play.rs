//! A puzzle in the hands of a player or a setter: what can be marked, and what the marks come to.

use super::puzzle::found;
use super::{Puzzle, Solution, Step, plainly};
use crate::input::BadInput;
use crate::picture::{Cell, Figure};
use knave_api::{Engine, FromTerm, Query, ToTerm};
use serde::{Deserialize, Serialize};

/// A value for one answer. For most kinds, 0 is the note that nothing is there.
#[derive(Clone, Debug, PartialEq, FromTerm, ToTerm, Serialize, Deserialize)]
#[knave(crate = "knave_api")]
pub struct Mark {
    /// The name of an [`AnswerKind`].
    pub kind: String,
    /// The row and column of two cells: one cell twice, those of a side or a link, or an area's corners.
    pub place: [i32; 4],
    pub value: i64,
}

/// What can be written on a puzzle.
#[derive(Clone, Debug, FromTerm)]
#[knave(crate = "knave_api")]
pub struct Surface {
    pub kinds: Vec<AnswerKind>,
    pub spellings: Vec<Spelling>,
    /// A sentence for each rule.
    pub rules: Vec<String>,
}

/// The answers that differ only in their place.
#[derive(Clone, Debug, FromTerm, Serialize)]
#[knave(crate = "knave_api")]
pub struct AnswerKind {
    pub name: String,
    /// The word that hints use.
    pub noun: String,
    /// The functor of its look, such as `shade`.
    pub look: String,
    /// `cell`, `side`, `link` or `area`.
    pub sort: String,
    pub low: i64,
    pub high: i64,
    /// Areas are not listed.
    pub places: Vec<[i32; 4]>,
    #[serde(skip)]
    pub stamps: Vec<Stamp>,
}

/// The figures of a value, at a place from `r0c0` to so many cells down and across. A power of ten
/// stands for all numbers of its length.
#[derive(Clone, Debug, FromTerm)]
#[knave(crate = "knave_api")]
pub struct Stamp {
    pub down: i32,
    pub across: i32,
    pub value: i64,
    pub figures: Vec<Figure>,
}

/// A way to type a clue.
#[derive(Clone, Debug, FromTerm, Serialize)]
#[knave(crate = "knave_api")]
pub struct Spelling {
    /// `cell`, or a margin such as `top`.
    pub zone: String,
    /// `None` is a number.
    pub parts: Vec<Option<String>>,
    /// The least and the greatest of each number.
    pub ranges: Vec<[i64; 2]>,
    /// Its number is a list of them.
    pub list: bool,
    /// It is the one that is written, where a clue has several.
    pub usual: bool,
    /// For a usual one in a cell, how it looks at `r0c0`.
    #[serde(skip)]
    pub figures: Vec<Figure>,
}

#[derive(Clone, Debug, PartialEq, FromTerm)]
#[knave(crate = "knave_api")]
pub enum Review {
    /// The marks are a solution, if not the only one.
    Solved,
    /// Some solution agrees with them.
    Sound,
    /// The puzzle has no solution, whatever the marks.
    Impossible,
    Broken(Vec<Breach>),
    /// No rule is broken yet. If the solution is unique, these marks disagree with it; otherwise no
    /// solution has all of them.
    Slipped(Vec<Mark>, bool),
}

/// Rules that the marks do not let hold together: one, unless they share helpers.
#[derive(Clone, Debug, PartialEq, FromTerm)]
#[knave(crate = "knave_api")]
pub struct Breach {
    pub rules: Vec<String>,
    /// Those that the rules name.
    pub cells: Vec<Cell>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq, FromTerm)]
#[knave(crate = "knave_api")]
pub struct Hint {
    /// Those before the last find what it needs and nobody would mark.
    pub steps: Vec<Step>,
    /// What the last step finds.
    pub marks: Vec<Mark>,
}

type Marked<'a> = (&'a Puzzle, &'a [Mark]);

impl Puzzle {
    pub fn surface(&self, engine: &mut Engine) -> Result<Surface, BadInput> {
        static SURFACE: Query<Puzzle, Surface> = Query::new(
            &["Puzzle"],
            "use_module(library(puzzle_marks), []), puzzle_marks:surface(Puzzle, Surface)",
        )
        .conditional();
        found(engine.first(&SURFACE, self))
    }

    /// Whether the marks are a solution, with no line, shading or symbol where there is no mark.
    pub fn is_finished(&self, engine: &mut Engine, marks: &[Mark]) -> Result<bool, BadInput> {
        static IS_FINISHED: Query<Marked> = Query::new(
            &["Puzzle", "Marks"],
            "use_module(library(puzzle_review), []), puzzle_review:is_finished(Puzzle, Marks)",
        )
        .conditional();
        engine.holds(&IS_FINISHED, &(self, marks)).map_err(plainly)
    }

    pub fn review(&self, engine: &mut Engine, marks: &[Mark]) -> Result<Review, BadInput> {
        static REVIEW: Query<Marked, Review> = Query::new(
            &["Puzzle", "Marks"],
            "use_module(library(puzzle_review), []), puzzle_review:review(Puzzle, Marks, Review)",
        )
        .conditional();
        found(engine.first(&REVIEW, &(self, marks)))
    }

    /// The easiest way on from marks that are [`Review::Sound`], unless nothing more is forced.
    pub fn hint(&self, engine: &mut Engine, marks: &[Mark]) -> Result<Option<Hint>, BadInput> {
        static HINT: Query<Marked, Hint> = Query::new(
            &["Puzzle", "Marks"],
            "use_module(library(puzzle_hints), []), puzzle_hints:hint(Puzzle, Marks, Hint)",
        )
        .conditional();
        engine.first(&HINT, &(self, marks)).map_err(plainly)
    }

    pub fn marks_of(
        &self,
        engine: &mut Engine,
        solution: &Solution,
    ) -> Result<Vec<Mark>, BadInput> {
        static MARKS: Query<(&Puzzle, &Solution), Vec<Mark>> = Query::new(
            &["Puzzle", "Solution"],
            "use_module(library(puzzle_survey), []),
             puzzle_survey:solution_marks(Puzzle, Solution, Marks)",
        );
        found(engine.first(&MARKS, &(self, solution)))
    }

    /// The marks that all solutions have. Unless `is_thorough`, only those that need no search.
    pub fn forced(&self, engine: &mut Engine, is_thorough: bool) -> Result<Vec<Mark>, BadInput> {
        static FORCED: Query<(&Puzzle, bool), Vec<Mark>> = Query::new(
            &["Puzzle", "IsThorough"],
            "use_module(library(puzzle_survey), []), puzzle_survey:forced(Puzzle, IsThorough, Marks)",
        )
        .conditional();
        found(engine.first(&FORCED, &(self, is_thorough)))
    }
}
