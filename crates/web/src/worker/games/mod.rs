//! Any game.

mod balance;
mod table;

use super::line::Line;
use super::outcome::Outcome;
use crate::protocol::games::{Job, Sitting};
use crate::protocol::{Event, Program};
use knave_api::{Engine, Query, inspection};
use knave_games::Rules;
use serde_json::{Value, json};
use table::Table;

pub fn perform(engine: Engine, line: &Line, job: Job) -> Outcome {
    match job {
        Job::Position(sitting) => sit(engine, line, sitting),
        Job::Reach { program } => reach(engine, &program),
        Job::Balance(survey) => {
            balance::report(&mut rules(engine, &survey.program)?, line, &survey)
        }
    }
}

fn sit(
    engine: Engine,
    line: &Line,
    Sitting { program, seed, stays, question }: Sitting,
) -> Outcome {
    if stays {
        // From here on a failure is the game's, and not the server's refusal of one more open job.
        line.send(&Event::Progress { value: Value::Null });
    }
    let mut table = Table::new(rules(engine, &program)?, seed)?;
    let mut answer = table.answer(&question)?;
    if !stays {
        return Ok(answer);
    }
    loop {
        answer = table.answer(&line.wait(answer)?)?;
    }
}

/// Where each piece can go on an empty board, by piece_move/3, which names squares by their labels.
fn reach(engine: Engine, program: &Program) -> Outcome {
    type Reach = (String, String, String, Vec<(String, String)>);
    static REACH: Query<(), Reach> = Query::new(
        &[],
        "system:distinct(Piece, user:piece_move(Piece, _, _)),
         once(piece_look(Piece, Glyph, Colour)),
         findall(_From-_To, piece_move(Piece, _From, _To), Moves)",
    );
    let piece = |(name, glyph, colour, moves): Reach| json!({ "name": name, "glyph": glyph, "colour": colour, "moves": moves });
    Ok(rules(engine, program)?.engine().all(&REACH, &())?.into_iter().map(piece).collect())
}

fn rules(mut engine: Engine, program: &Program) -> Outcome<Rules> {
    engine.capture_output();
    inspection::hold_main(&mut engine)?;
    program.load(&mut engine)?;
    Ok(Rules::new(engine)?)
}
