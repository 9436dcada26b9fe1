//! Sudoku. The page knows a cell by its index, counting by rows from 0.

use super::outcome::Outcome;
use crate::protocol::sudoku::{Job, Level, Shape, Sheet};
use knave_api::Engine;
use knave_puzzles::sudoku::{
    BoxShape, Cage, Difficulty, Effect, Grid, GridPlace, Group, Options, Puzzle, Reader, Regions,
    Rule, Step, Symbols, load,
};
use serde_json::{Value, json};
use std::time::Duration;

/// How long to spend on leaving innocent givens out of a clash.
const PATIENCE: Duration = Duration::from_secs(5);
/// The most steps that a hint takes to reach a value.
const LONGEST_HINT: usize = 40;
/// The most rows of a grid that is also solved with its boxes lying the other way.
const LARGEST_TURNED: usize = 15;

pub fn perform(engine: &mut Engine, job: Job) -> Outcome {
    match job {
        Job::Read { text, diagonals } => read(engine, &text, diagonals),
        Job::Make { shape, level, seed } => make(engine, &shape, level, seed),
        Job::Review { sheet, edited } => review(engine, &sheet, edited),
        Job::Solve(sheet) => solve(engine, &sheet),
        Job::Hint(sheet) => hint(engine, &sheet),
    }
}

fn read(engine: &mut Engine, text: &str, diagonals: bool) -> Outcome {
    let mut reader = Reader::new(text.as_bytes(), Options { diagonals, ..Options::default() });
    let mut puzzle = reader.next().ok_or("there is no puzzle in this text")??;
    shape_of(&puzzle)?;
    // A line of digits does not say which way its boxes lie, but the givens do.
    let mut is_turned = false;
    if let Some(other) = turned(&puzzle) {
        load(engine)?;
        let count = puzzle.count(engine, Some(2))?;
        is_turned = count != 1 && matches!((count, other.count(engine, Some(2))?), (0, 2) | (_, 1));
        if is_turned {
            puzzle = other;
        }
    }
    Ok(json!({
        "grid": puzzle.givens,
        "shape": shape_of(&puzzle)?,
        "renumbered": puzzle.symbols.show(puzzle.givens.size() as u8) != puzzle.givens.size().to_string(),
        "more": reader.next().is_some(),
        "turned": is_turned,
    }))
}

/// The same puzzle with tall boxes for wide ones or the reverse, if it is small enough to try both.
fn turned(puzzle: &Puzzle) -> Option<Puzzle> {
    let [width, height] = boxes(puzzle).filter(|[height, width]| height != width)?;
    let turn = |rule: &Rule| match rule {
        Rule::Boxes(_) => Rule::Boxes(BoxShape { height, width }),
        other => other.clone(),
    };
    let rules = puzzle.rules.iter().map(turn).collect();
    (puzzle.givens.size() <= LARGEST_TURNED).then(|| Puzzle { rules, ..puzzle.clone() })
}

fn make(engine: &mut Engine, shape: &Shape, level: Level, seed: u32) -> Outcome {
    let difficulty = match level {
        Level::Easy => Difficulty::Easy,
        Level::Medium => Difficulty::Medium,
        Level::Hard => Difficulty::Hard,
        Level::Expert => Difficulty::Expert,
    };
    load(engine)?;
    let made = Puzzle::generate(engine, shape.rules()?, shape.size, difficulty, seed.into())?;
    let puzzle = made.ok_or("hundreds of tries made no puzzle so hard at this size")?;
    Ok(json!({ "grid": puzzle.givens, "shape": shape_of(&puzzle)? }))
}

/// The cells that are wrong at a glance.
fn review(engine: &mut Engine, sheet: &Sheet, is_edited: bool) -> Outcome {
    let (puzzle, invalid) = sheet.read()?;
    load(engine)?;
    let is_full = puzzle.givens.rows().flatten().all(|&value| value != 0);
    let is_solved = is_full && !puzzle.solutions(engine, 1)?.is_empty();
    let mut faulty = if is_edited { puzzle.conflicts(engine)? } else { puzzle.repeats(engine)? };
    // Such as a cage with the wrong sum.
    if is_full && !is_solved && faulty.is_empty() {
        faulty = puzzle.conflicts(engine)?;
    }
    Ok(json!({ "invalid": invalid, "repeated": indexes(&puzzle, faulty)?, "solved": is_solved }))
}

fn solve(engine: &mut Engine, sheet: &Sheet) -> Outcome {
    let puzzle = sheet.puzzle()?;
    load(engine)?;
    match &puzzle.solutions(engine, 2)?[..] {
        [] => clash(engine, &puzzle),
        [solution, ..] if solution.size() != sheet.shape.size => {
            Err("the rules give a solution of another size than the grid".into())
        }
        [solution, others @ ..] => Ok(json!({ "solution": solution, "unique": others.is_empty() })),
    }
}

/// The steps up to the first that places a value, since the player may keep no pencil marks.
fn hint(engine: &mut Engine, sheet: &Sheet) -> Outcome {
    let puzzle = sheet.puzzle()?;
    load(engine)?;
    if puzzle.solutions(engine, 1)?.is_empty() {
        return clash(engine, &puzzle);
    }
    let places = |step: &Step| matches!(step.effect, Effect::Place(_));
    let mut steps = puzzle.steps(engine, 1)?;
    if !steps.iter().any(places) {
        steps = puzzle.steps(engine, LONGEST_HINT)?;
        steps.truncate(steps.iter().position(places).map_or(1, |last| last + 1));
    }
    let steps: Outcome<Vec<Value>> = steps.iter().map(|step| described(&puzzle, step)).collect();
    Ok(json!({ "steps": steps? }))
}

fn described(puzzle: &Puzzle, step: &Step) -> Outcome {
    let (targets, value) = match &step.effect {
        Effect::Place(entry) => (vec![entry.place], Some(entry.value)),
        Effect::Remove(entries) => (entries.iter().map(|entry| entry.place).collect(), None),
    };
    let size = puzzle.givens.size();
    let is_within = |&place: &GridPlace| {
        step.groups.iter().any(|group| match *group {
            Group::Row(row) => place.row == row,
            Group::Column(column) => place.column == column,
            Group::Box(number) | Group::Region(number) => puzzle.region(place) == number,
            Group::Diagonal(1) => place.row == place.column,
            Group::Diagonal(_) => place.row + place.column == size + 1,
            Group::Cage(_, first) => cages(puzzle)
                .any(|cage| cage.places.first() == Some(&first) && cage.places.contains(&place)),
        })
    };
    Ok(json!({
        "technique": step.technique.name(),
        "conclusion": step.conclusion(puzzle.symbols),
        "reason": step.reason(puzzle.symbols),
        "value": value,
        "targets": indexes(puzzle, targets)?,
        "reasons": indexes(puzzle, step.places.iter().copied())?,
        "groups": indexes(puzzle, (0..size * size).map(|at| place(size, at)).filter(is_within))?,
    }))
}

fn clash(engine: &mut Engine, puzzle: &Puzzle) -> Outcome {
    let clash = puzzle.clash(engine, PATIENCE)?;
    let clash = clash.ok_or("the rules find no solution, and sudoku_clash/4 no reason for that")?;
    let givens = indexes(puzzle, clash.givens.iter().map(|given| given.place))?;
    let better = match turned(puzzle) {
        Some(other) if other.count(engine, Some(1))? > 0 => boxes(&other),
        _ => None,
    };
    Ok(json!({ "clash": givens, "minimal": clash.is_minimal, "boxes": better }))
}

/// The rules of a puzzle, as the page keeps them and sends them back in a [`Shape`].
fn shape_of(puzzle: &Puzzle) -> Outcome {
    if let Some((kind, _)) = puzzle.variants().first() {
        let name = kind.key();
        return Err(format!("this page does not have the rule `{name}`; use `knave sudoku`").into());
    }
    let size = puzzle.givens.size();
    let is_jigsaw = puzzle.rules.iter().any(|rule| matches!(rule, Rule::Jigsaw(_)));
    let regions: Vec<usize> = (0..size * size).map(|at| puzzle.region(place(size, at))).collect();
    let cage = |cage: &Cage| -> Outcome {
        Ok(json!({ "sum": cage.sum, "cells": indexes(puzzle, cage.places.iter().copied())? }))
    };
    let cages: Outcome<Vec<Value>> = cages(puzzle).map(cage).collect();
    Ok(json!({
        "size": size,
        "boxes": boxes(puzzle),
        "diagonals": puzzle.rules.contains(&Rule::Diagonals),
        "jigsaw": is_jigsaw.then_some(regions),
        "cages": cages?,
    }))
}

fn cages(puzzle: &Puzzle) -> impl Iterator<Item = &Cage> {
    puzzle.rules.iter().filter_map(|rule| match rule {
        Rule::Cage(cage) => Some(cage),
        _ => None,
    })
}

fn boxes(puzzle: &Puzzle) -> Option<[usize; 2]> {
    puzzle.rules.iter().find_map(|rule| match rule {
        Rule::Boxes(boxes) => Some([boxes.height, boxes.width]),
        _ => None,
    })
}

fn place(size: usize, index: usize) -> GridPlace {
    GridPlace { row: index / size + 1, column: index % size + 1 }
}

/// The rules may have been edited, and so may name any place.
fn indexes(puzzle: &Puzzle, places: impl IntoIterator<Item = GridPlace>) -> Outcome<Vec<usize>> {
    let size = puzzle.givens.size();
    let index = |GridPlace { row, column }| {
        if [row, column].iter().all(|number| (1..=size).contains(number)) {
            return Ok((row - 1) * size + column - 1);
        }
        Err(format!("the rules name row {row}, column {column}, which is off the grid").into())
    };
    places.into_iter().map(index).collect()
}

impl Shape {
    fn rules(&self) -> Outcome<Vec<Rule>> {
        let boxes = self
            .boxes
            .map(|(height, width)| BoxShape { height: height.into(), width: width.into() });
        let regions = self.jigsaw.as_ref().map(|numbers| {
            numbers
                .iter()
                .map(|number| number.to_string())
                .collect::<Vec<_>>()
                .join(" ")
                .parse::<Regions>()
        });
        // A size of 0 is refused below.
        let places = |cells: &[usize]| -> Vec<GridPlace> {
            cells.iter().map(|&at| place(self.size.max(1), at)).collect()
        };
        let cages = self.cages.iter().map(|it| Cage { sum: it.sum, places: places(&it.cells) });
        let options = Options {
            boxes,
            diagonals: self.diagonals,
            regions: regions.transpose()?,
            cages: cages.collect(),
            ..Options::default()
        };
        Ok(options.rules(self.size, &Options::default())?)
    }
}

impl Sheet {
    /// The puzzle without the cells that hold no value in range, and those cells.
    fn read(&self) -> Outcome<(Puzzle, Vec<usize>)> {
        let (rules, size) = (self.shape.rules()?, self.shape.size);
        let value = |text: &String| match text.trim() {
            "" => Some(0),
            text => {
                text.parse().ok().filter(|&value: &u8| (1..=size).contains(&usize::from(value)))
            }
        };
        let values: Vec<Option<u8>> = self.cells.iter().map(value).collect();
        let invalid = (0..values.len()).filter(|&at| values[at].is_none()).collect();
        let givens = Grid::new(values.into_iter().map(Option::unwrap_or_default).collect())
            .filter(|grid| grid.size() == size)
            .ok_or_else(|| format!("a {size}x{size} grid has {} cells", size * size))?;
        Ok((Puzzle { givens, rules, symbols: Symbols::Numbers }, invalid))
    }

    fn puzzle(&self) -> Outcome<Puzzle> {
        let ((puzzle, invalid), size) = (self.read()?, self.shape.size);
        let Some(&at) = invalid.first() else { return Ok(puzzle) };
        let (GridPlace { row, column }, text) = (place(size, at), &self.cells[at]);
        Err(format!("row {row}, column {column} is {text}, but values run from 1 to {size}").into())
    }
}
