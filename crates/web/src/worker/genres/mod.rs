//! The jobs of grid puzzles. Each comes with the text of its genre, of which nothing else is known.

mod board;
mod grid;
mod verdicts;

use super::line::Line;
use super::outcome::Outcome;
use crate::protocol::genres::{Grid, Job, Size};
use crate::protocol::{Event, Program};
use knave_api::{Engine, Limits, inspection};
use knave_puzzles::genre::{Genre, Grade, MOST_GENERATED, Puzzle};
use knave_puzzles::sheet::{self, Form};
use serde_json::json;
use std::time::Duration;

/// How long something is tried that nobody has asked for.
const GLANCE: Duration = Duration::from_secs(3);

pub fn perform(engine: &mut Engine, line: &Line, job: Job) -> Outcome {
    engine.capture_output();
    inspection::hold_main(engine)?;
    match job {
        Job::Open { program, grid, setting } => open(engine, line, &program, grid, setting),
        Job::Read { program, text, others } => read(engine, &program, &text, &others),
        Job::Make { program, size, level, seed } => make(engine, &program, &size, level, seed),
        Job::Ask { program, grid, marks, question } => {
            let genre = load(engine, &program)?;
            let puzzle = puzzle(engine, &genre, &grid)?;
            verdicts::answer(engine, &puzzle, &marks, question)
        }
    }
}

fn load(engine: &mut Engine, program: &Program) -> Outcome<Genre> {
    program.load(engine)?;
    Ok(Genre::loaded(engine, &program.name, &program.text)?)
}

fn puzzle(engine: &mut Engine, genre: &Genre, grid: &Grid) -> Outcome<Puzzle> {
    Ok(genre.puzzle(engine, &Form::Sheet(grid.sheet(&genre.layout)?))?)
}

fn open(
    engine: &mut Engine,
    line: &Line,
    program: &Program,
    grid: Option<Grid>,
    is_setting: bool,
) -> Outcome {
    let genre = load(engine, program)?;
    let (rows, columns) = genre.small_size(engine)?;
    let about = json!({
        "title": genre.title,
        "summary": genre.summary,
        "parameter": genre.layout.parameter,
        "regions": genre.layout.has_regions,
        "size": Size { rows, columns, parameter: None },
    });
    line.send(&Event::Progress { value: json!({ "genre": about }) });
    let Some(grid) = grid else { return Ok(json!({ "verdict": "unknown" })) };
    let puzzle = puzzle(engine, &genre, &grid)?;
    line.send(&Event::Progress {
        value: json!({ "board": board::board(engine, &genre, &puzzle)? }),
    });
    if is_setting {
        return verdicts::survey(engine, line, &puzzle, true);
    }
    // A fault in the rules is told when the player asks something of them.
    engine.set_limits(Limits::default().time(GLANCE));
    verdicts::survey(engine, line, &puzzle, false).or(Ok(json!({ "verdict": "unknown" })))
}

fn read(engine: &mut Engine, program: &Program, text: &str, others: &[Program]) -> Outcome {
    let genre = load(engine, program)?;
    let mut items = sheet::read(text.as_bytes(), genre.layout.clone());
    let item = items.next().ok_or("there is no puzzle in this text")??;
    let refusal = match genre.puzzle(engine, &item.form) {
        Ok(puzzle) => {
            let grid = Grid::of(puzzle.sheet(engine)?)?;
            return Ok(
                json!({ "grid": grid, "title": item.title, "more": items.next().is_some() }),
            );
        }
        Err(refusal) => refusal,
    };
    if let Form::Address(address) = &item.form
        && !genre.is_named_in(engine, address)?
    {
        for other in others {
            // Under the same name, each takes the place of the last.
            let rival =
                Program { name: program.name.clone(), text: other.text.clone(), library: false };
            if let Ok(rival) = load(engine, &rival)
                && rival.is_named_in(engine, address)?
            {
                return Ok(json!({ "other": other.name }));
            }
        }
    }
    Err(refusal.into())
}

fn make(
    engine: &mut Engine,
    program: &Program,
    size: &Size,
    level: Option<Grade>,
    seed: u32,
) -> Outcome {
    size.check()?;
    let &Size { rows, columns, parameter } = size;
    if rows * columns > MOST_GENERATED {
        return Err(format!("a generated puzzle has at most {MOST_GENERATED} cells").into());
    }
    let genre = load(engine, program)?;
    let parameter = parameter.filter(|_| genre.layout.parameter.is_some());
    let grades = level.map_or(vec![Grade::Easy, Grade::Medium, Grade::Hard], |level| vec![level]);
    // A genre may have no easy puzzles, and it takes long to give up on them, so each grade first gets a glance.
    let glances = grades.iter().filter(|_| level.is_none()).map(|grade| (grade, true));
    for (&grade, is_glance) in glances.chain(grades.iter().map(|grade| (grade, false))) {
        engine.set_limits(if is_glance {
            Limits::default().time(GLANCE)
        } else {
            Limits::default()
        });
        let made = genre.generate(engine, (rows, columns), parameter, grade, seed.into());
        if let Some(puzzle) = if is_glance { made.unwrap_or(None) } else { made? } {
            return Ok(json!({ "grid": Grid::of(puzzle.sheet(engine)?)?, "title": grade.name() }));
        }
    }
    let kind = level.map_or("puzzle".into(), |level| format!("{} puzzle", level.name()));
    Err(format!("many tries made no {kind} of {columns}×{rows}: try another size or level").into())
}
