//! What `knave sudoku` found, as a grid, a line or JSON.

use super::drawing::Drawing;
use super::report::Report;
use knave_puzzles::sudoku::{Clash, Effect, Grid, Puzzle, Rule, Step};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub enum Style {
    Grid { has_colour: bool },
    Line,
    Json,
}

/// What was not asked for is `None`.
pub struct Answer<'a> {
    puzzle: &'a Puzzle,
    pub solution: Option<Grid>,
    pub is_unique: Option<bool>,
    pub count: Option<u64>,
    /// The count reached its limit.
    pub is_cut_short: bool,
    pub steps: Option<Vec<Step>>,
    /// The solution must not be given away.
    pub is_hint: bool,
    pub clash: Option<Clash>,
}

impl<'a> Answer<'a> {
    pub fn new(puzzle: &'a Puzzle, solution: Option<Grid>) -> Self {
        Answer {
            puzzle,
            solution,
            is_unique: None,
            count: None,
            is_cut_short: false,
            steps: None,
            is_hint: false,
            clash: None,
        }
    }

    pub fn report(&self, style: Style) -> Report {
        let mut report = Report::new(self.solution.is_some());
        let shown = self.solution.as_ref().filter(|_| !self.is_hint);
        match style {
            Style::Json => report.say_json(self.json()),
            Style::Line => {
                self.step_lines().into_iter().for_each(|line| report.say(line));
                match (self.count, shown) {
                    (Some(count), _) => report.say(count),
                    (_, Some(solution)) => report.say(solution),
                    _ if self.solution.is_none() => report.say("no solution"),
                    _ => {}
                }
                if self.count.is_none() || self.is_cut_short || self.clash.is_some() {
                    self.remark().into_iter().for_each(|remark| report.note(remark));
                }
            }
            Style::Grid { has_colour } => {
                let grid = shown.unwrap_or(&self.puzzle.givens);
                let (drawing, steps) = (self.drawing(grid, has_colour), self.step_lines());
                let parts = if self.is_hint { [drawing, steps] } else { [steps, drawing] };
                let unsolved = self.solution.is_none().then(|| "There is no solution.".to_owned());
                let lines = parts.into_iter().flatten().chain(unsolved).chain(self.remark());
                lines.for_each(|line| report.say(line));
            }
        }
        report
    }

    /// The puzzle itself. Only JSON has its solution.
    pub fn as_new_puzzle(&self, style: Style) -> Report {
        let (mut report, givens) = (Report::new(true), &self.puzzle.givens);
        match style {
            Style::Json => report.say_json(self.json()),
            Style::Line => report.say(givens),
            Style::Grid { has_colour } => report.say(self.drawing(givens, has_colour).join("\n")),
        }
        report
    }

    fn drawing(&self, grid: &Grid, has_colour: bool) -> Vec<String> {
        let marked = self.clash.as_ref().map_or(&[][..], |clash| &clash.givens);
        Drawing { puzzle: self.puzzle, grid, marked, has_colour }.lines()
    }

    fn step_lines(&self) -> Vec<String> {
        let Some(steps) = &self.steps else { return Vec::new() };
        let symbols = self.puzzle.symbols;
        let line = |(number, step): (usize, &Step)| {
            let number = if self.is_hint { String::new() } else { format!("{number:>3}. ") };
            let name = step.technique.name();
            format!("{number}{name}: {}. {}", step.conclusion(symbols), step.reason(symbols))
        };
        let mut lines: Vec<String> = (1..).zip(steps).map(line).collect();
        let empty = self.puzzle.givens.rows().flatten().filter(|&&value| value == 0).count();
        let placed = steps.iter().filter(|step| matches!(step.effect, Effect::Place(_))).count();
        if empty == 0 {
            lines.push("The grid is already full.".to_owned());
        } else if steps.is_empty() || !self.is_hint && placed < empty {
            lines
                .push("No step follows from here, as the puzzle has several solutions.".to_owned());
        }
        lines
    }

    fn remark(&self) -> Option<String> {
        if let Some(Clash { givens, is_minimal }) = &self.clash {
            let givens: Vec<_> =
                givens.iter().map(|entry| entry.show(self.puzzle.symbols)).collect();
            let caveat = if *is_minimal { "" } else { " (time ran out, so fewer may do)" };
            return Some(match givens.is_empty() {
                true => "The rules clash even with no givens.".to_owned(),
                false => format!("These givens clash{caveat}: {}.", givens.join(", ")),
            });
        }
        Some(match (self.count, self.is_unique) {
            (Some(count), _) if self.is_cut_short => format!("Counting stopped at {count}."),
            (Some(count @ 2..), _) => format!("There are {count} solutions."),
            (Some(1), _) | (_, Some(true)) => "The solution is unique.".to_owned(),
            (_, Some(false)) => "The solution is not unique: there are others.".to_owned(),
            _ => return None,
        })
    }

    fn json(&self) -> Value {
        let Puzzle { givens, rules, symbols } = self.puzzle;
        let step = |step: &Step| {
            json!({
                "technique": step.technique.name(),
                "effect": step.effect,
                "conclusion": step.conclusion(*symbols),
                "reason": step.reason(*symbols),
                "cells": step.places,
            })
        };
        let sides = |rule: &Rule| match rule {
            Rule::Boxes(boxes) => Some([boxes.height, boxes.width]),
            _ => None,
        };
        let regions = rules.iter().find_map(|rule| match rule {
            Rule::Jigsaw(regions) => Some(regions),
            _ => None,
        });
        let cage = |rule: &Rule| match rule {
            Rule::Cage(cage) => Some(cage.to_string()),
            _ => None,
        };
        let cages: Vec<String> = rules.iter().filter_map(cage).collect();
        let mut object = json!({
            "size": givens.size(),
            "box": rules.iter().find_map(sides),
            "diagonal": rules.contains(&Rule::Diagonals).then_some(true),
            "jigsaw": regions,
            "killer": (!cages.is_empty()).then(|| cages.join("; ")),
            "puzzle": givens,
            "solution": self.solution.as_ref().filter(|_| !self.is_hint),
            "unique": self.is_unique,
            "count": self.count,
            "complete": self.count.map(|_| !self.is_cut_short),
            "steps": self.steps.as_ref().map(|steps| steps.iter().map(step).collect::<Vec<_>>()),
            "clash": self.clash,
        });
        if let Some(fields) = object.as_object_mut() {
            fields.retain(|name, value| !value.is_null() || name == "solution");
        }
        object
    }
}
