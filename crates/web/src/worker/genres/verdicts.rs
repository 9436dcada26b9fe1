//! What a player is told of their marks, and a setter of their clues.

use crate::protocol::Event;
use crate::protocol::genres::Question;
use crate::worker::line::Line;
use crate::worker::outcome::Outcome;
use knave_api::{Engine, Limits};
use knave_puzzles::genre::{Breach, Hint, Mark, Puzzle, Review, Step, sentence};
use serde_json::{Value, json};
use std::time::Duration;

/// How long a set of clues that clash is trimmed.
const PATIENCE: Duration = Duration::from_secs(3);

/// How long a search goes on for all that is forced.
const SEARCH: Duration = Duration::from_secs(20);

pub fn answer(engine: &mut Engine, puzzle: &Puzzle, marks: &[Mark], question: Question) -> Outcome {
    let review = match question {
        Question::Size => return Ok(json!({ "verdict": "unknown" })),
        Question::Finished if puzzle.is_finished(engine, marks)? => Review::Solved,
        Question::Finished => return Ok(json!({ "verdict": "unfinished" })),
        Question::Check | Question::Hint => puzzle.review(engine, marks)?,
        Question::Solution => match puzzle.solutions(engine, 1)?.first() {
            Some(solution) => return with_marks("solution", puzzle.marks_of(engine, solution)?),
            None => Review::Impossible,
        },
    };
    Ok(match review {
        Review::Solved => json!({ "verdict": "solved" }),
        Review::Sound if question == Question::Check => json!({ "verdict": "sound" }),
        Review::Sound => match puzzle.hint(engine, marks)? {
            Some(found) => hint(found),
            // No step gives the size of an area that is larger than every clue.
            None if puzzle.solutions(engine, 2)?.len() == 1 => json!({ "verdict": "unexplained" }),
            None => json!({ "verdict": "stuck" }),
        },
        Review::Impossible => clash(engine, puzzle)?,
        Review::Broken(breaches) => broken(&breaches),
        Review::Slipped(marks, true) => with_marks("slipped", marks)?,
        Review::Slipped(marks, false) => with_marks("dead_end", marks)?,
    })
}

/// Tells how many solutions there are as soon as that is known. For a setter it goes on to what is forced.
pub fn survey(engine: &mut Engine, line: &Line, puzzle: &Puzzle, is_setting: bool) -> Outcome {
    let solutions = puzzle.solutions(engine, 2)?;
    let count = json!({ "verdict": (["none", "one", "several"][solutions.len()]) });
    if !is_setting {
        return Ok(count);
    }
    let tell = |survey| line.send(&Event::Progress { value: json!({ "survey": survey }) });
    match &solutions[..] {
        [] => {
            tell(count);
            clash(engine, puzzle)
        }
        [only] => with_marks("one", puzzle.marks_of(engine, only)?),
        _ => {
            let plain = json!({ "verdict": "several", "marks": puzzle.forced(engine, false)?, "partial": true });
            tell(plain.clone());
            engine.set_limits(Limits::default().time(SEARCH));
            puzzle.forced(engine, true).map_or(Ok(plain), |marks| with_marks("several", marks))
        }
    }
}

fn with_marks(verdict: &str, marks: Vec<Mark>) -> Outcome {
    Ok(json!({ "verdict": verdict, "marks": marks }))
}

fn clash(engine: &mut Engine, puzzle: &Puzzle) -> Outcome {
    let clash = puzzle.clash(engine, PATIENCE)?;
    let (rules, cells) = clash.map(|clash| (clash.rules, clash.clues)).unwrap_or_default();
    let rules: Vec<_> = rules.iter().map(|rule| sentence(rule)).collect();
    Ok(json!({ "verdict": "none", "rules": rules, "cells": cells }))
}

fn broken(breaches: &[Breach]) -> Value {
    let rules = breaches.iter().flat_map(|breach| &breach.rules);
    json!({
        "verdict": "broken",
        "together": breaches.iter().any(|breach| breach.rules.len() > 1),
        "rules": rules.map(|rule| sentence(rule)).collect::<Vec<_>>(),
        "cells": breaches.iter().flat_map(|breach| &breach.cells).collect::<Vec<_>>(),
        "marks": breaches.iter().flat_map(|breach| &breach.marks).collect::<Vec<_>>(),
    })
}

fn hint(Hint { steps, marks }: Hint) -> Value {
    let told = |step: &Step| json!({ "conclusion": step.conclusion_sentence(), "reasons": step.reasons() });
    json!({
        "verdict": "hint",
        "steps": steps.iter().map(told).collect::<Vec<_>>(),
        "cells": steps.last().map(|step| &step.clues),
        "marks": marks,
    })
}
