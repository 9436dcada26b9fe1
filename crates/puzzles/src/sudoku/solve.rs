//! The questions that a puzzle answers, each a query on the rule files.

use super::Puzzle;
use super::grid::{Entry, Grid, GridPlace};
use super::shape::Rule;
use super::step::Step;
use super::symbols::Symbols;
use crate::libraries;
use knave_api::{Diagnostic, Engine, Error, Query, Term, ToTerm};
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

/// Givens that no solution has all of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Clash {
    pub givens: Vec<Entry>,
    /// False if time ran out before each was shown to be needed.
    #[serde(rename = "minimal")]
    pub is_minimal: bool,
}

/// The hardest kind of step that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ToTerm)]
#[knave(crate = "knave_api")]
pub enum Difficulty {
    /// Singles.
    Easy,
    /// Locked candidates.
    Medium,
    /// Pairs, triples or an X-wing.
    Hard,
    /// A contradiction.
    Expert,
}

/// Readies `engine`, which has the crate's libraries, for the methods of [`Puzzle`].
pub fn load(engine: &mut Engine) -> Result<(), Error> {
    libraries::load(engine, &["sudoku"])
}

/// Loads the file of [`Variant::Own`](super::Variant::Own) into a module called `name`, and returns
/// its warnings.
pub fn load_rule(engine: &mut Engine, name: &str, path: &Path) -> Result<Vec<Diagnostic>, Error> {
    let (module, file) = (Term::atom(name), Term::atom(&*path.to_string_lossy()));
    let directives =
        format!(":- {module}:use_module(library(clpfd)), load_files({module}:{file}, []).");
    engine.load_text(&format!("--rule {name}"), &directives)
}

impl ToTerm for Puzzle {
    fn to_term(&self) -> Term {
        Term::compound("-", vec![self.rules.to_term(), self.givens.to_term()])
    }
}

impl Puzzle {
    /// The first `limit` solutions. Two tell whether there is only one.
    pub fn solutions(&self, engine: &mut Engine, limit: usize) -> Result<Vec<Grid>, Error> {
        static SOLUTION: Query<Puzzle, Grid> =
            Query::new(&["Puzzle"], "Puzzle = _Rules-Rows, sudoku:sudoku_solution(_Rules, Rows)");
        engine.answers(&SOLUTION, self).take(limit).collect()
    }

    /// The number of solutions, or `limit` if there are that many.
    pub fn count(&self, engine: &mut Engine, limit: Option<u64>) -> Result<u64, Error> {
        static COUNT: Query<(Puzzle, Option<u64>), u64> = Query::new(
            &["Puzzle", "Limit"],
            "Puzzle = _Rules-_Rows,
             (   Limit = some(_Most)
             ->  aggregate_all(count, limit(_Most, sudoku:sudoku_solution(_Rules, _Rows)), Count)
             ;   sudoku:sudoku_count(_Rules, _Rows, Count)
             )",
        );
        Ok(engine.first(&COUNT, &(self.clone(), limit))?.unwrap_or(0))
    }

    /// The places, in order, whose value comes again in one of their groups.
    pub fn repeats(&self, engine: &mut Engine) -> Result<Vec<GridPlace>, Error> {
        static REPEATS: Query<Puzzle, GridPlace> = Query::new(
            &["Puzzle"],
            "Puzzle = _Rules-_Rows, sudoku:repeated(_Rules, _Rows, _Pair), member(Place-_, _Pair)",
        );
        let places: Result<BTreeSet<GridPlace>, Error> = engine.answers(&REPEATS, self).collect();
        Ok(places?.into_iter().collect())
    }

    /// The places, in order, of values that the constraints refuse with no search. Unlike
    /// [`Puzzle::repeats`] this follows any change to the rule file, and it can see further.
    pub fn conflicts(&self, engine: &mut Engine) -> Result<Vec<GridPlace>, Error> {
        static CONFLICTS: Query<Puzzle, Vec<GridPlace>> = Query::new(
            &["Puzzle"],
            "Puzzle = _Rules-_Rows,
             use_module(library(sudoku_conflicts), []),
             sudoku_conflicts:sudoku_conflicts(_Rules, _Rows, Places)",
        );
        Ok(engine.first(&CONFLICTS, self)?.unwrap_or_default())
    }

    /// Why there is no solution, if there is none. After `patience` it settles for more givens than
    /// are needed.
    pub fn clash(&self, engine: &mut Engine, patience: Duration) -> Result<Option<Clash>, Error> {
        static CLASH: Query<(Puzzle, f64), (Vec<Entry>, bool)> = Query::new(
            &["Puzzle", "Seconds"],
            "Puzzle = _Rules-_Rows,
             sudoku:sudoku_clash(_Rules, _Rows, Givens, [time_limit(Seconds), minimal(Minimal)])",
        );
        let found = engine.first(&CLASH, &(self.clone(), patience.as_secs_f64()))?;
        Ok(found.map(|(givens, is_minimal)| Clash { givens, is_minimal }))
    }

    /// The first `limit` steps of a solution by hand. They stop early if there are several solutions.
    pub fn steps(&self, engine: &mut Engine, limit: usize) -> Result<Vec<Step>, Error> {
        static STEP: Query<Puzzle, Step> = Query::new(
            &["Puzzle"],
            "Puzzle = _Rules-_Rows,
             use_module(library(sudoku_steps), []),
             sudoku_steps:sudoku_step(_Rules, _Rows, Step)",
        );
        engine.answers(&STEP, self).take(limit).collect()
    }

    /// A puzzle with one solution, always the same for a seed. `None` if many tries found none of
    /// that difficulty.
    pub fn generate(
        engine: &mut Engine,
        rules: Vec<Rule>,
        size: usize,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<Option<Puzzle>, Error> {
        static MADE: Query<(Vec<Rule>, usize, Difficulty, u64), Grid> = Query::new(
            &["Rules", "Size", "Level", "Seed"],
            "use_module(library(sudoku_maker), []),
             set_random(seed(Seed)),
             sudoku_maker:sudoku_puzzle(Rules, Size, Level, Rows)",
        );
        let givens = engine.first(&MADE, &(rules.clone(), size, difficulty, seed))?;
        Ok(givens.map(|givens| Puzzle { givens, rules, symbols: Symbols::Numbers }))
    }
}
