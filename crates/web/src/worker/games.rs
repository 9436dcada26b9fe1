//! Any game. Each job plays the moves again from the start, so the rules may change between two.

use super::outcome::Outcome;
use super::picture::{board, hand, offered};
use crate::protocol::Program;
use crate::protocol::games::{Game, Job, Sitting};
use knave_api::{Engine, Packed, Query, inspection};
use knave_games::{
    Audience, Budget, Forecast, Game as _, GameResult, Player, Record, Rules, Side, Standing,
    State, Step, Strategy,
};
use serde_json::json;
use sha2::{Digest, Sha256};
use std::time::Duration;

const THINKING: Budget =
    Budget { depth: None, time: Some(Duration::from_secs(1)), nodes: Some(60_000) };
/// No term is written with this at its start.
const SEAL: char = '%';

pub fn perform(engine: Engine, job: Job) -> Outcome {
    match job {
        Job::Position(sitting) => position(engine, &sitting),
        Job::Advice { game, player } => advice(engine, &game, &player),
        Job::Reach { program } => reach(engine, &program),
    }
}

/// Until its viewer is alone, a position with secrets has nothing in it to see.
fn position(engine: Engine, Sitting { game, people, alone }: &Sitting) -> Outcome {
    let rules = &mut rules(engine, &game.program)?;
    let record = replay(rules, game)?;
    let sides = record.roll_call(rules);
    let audience = Audience::of(rules, &record, &sides, people.as_deref().unwrap_or(&[true]))?;
    let confidant = audience.confidant().map(ToString::to_string);
    let is_covered = confidant.is_some() && confidant != *alone;
    let excluded = names(&audience.excluded);
    let audience = if is_covered { Audience::default() } else { audience };
    let (turn, ending) = match record.standing() {
        Standing::Turn(side) => (Some(side.to_string()), None),
        Standing::Ended(ending) => (None, Some(ending.to_string())),
        Standing::Chance => (None, None),
    };
    let losers: Vec<String> = match record.standing() {
        Standing::Ended(ending) => {
            let has_lost = |side: &&Side| match &ending.verdict {
                GameResult::Win(winner) => winner != *side,
                verdict => *verdict == GameResult::Loss,
            };
            record.sides().iter().filter(has_lost).map(ToString::to_string).collect()
        }
        _ => Vec::new(),
    };
    let played = audience.log(rules, &record, 0)?.into_iter().filter_map(|ply| {
        ply.side.map(|side| json!({ "side": side.to_string(), "text": ply.text }))
    });
    let scene = audience.scene(rules, &record)?;
    let picture = &scene.picture;
    let is_text = picture.board.is_none() && picture.hands.is_empty();
    Ok(json!({
        "board": picture.board.as_ref().map(|it| board(it, scene.previous.as_ref())),
        "hands": picture.hands.iter().map(hand).collect::<Vec<_>>(),
        "text": is_text.then(|| audience.position_text(rules, &record)).transpose()?,
        "caption": picture.caption,
        "turn": turn,
        "ending": ending,
        "losers": losers,
        "played": played.collect::<Vec<_>>(),
        "choices": scene.choices.iter().map(offered).collect::<Vec<_>>(),
        "sides": names(&sides),
        "confidant": confidant,
        "excluded": excluded,
        "covered": is_covered,
        "choice_kept_from": names(&scene.choice_is_kept_from),
        "strategies": Strategy::NAMES.map(|(name, _)| name),
        "explorable": picture.board.is_some() && rules.defines("piece_move", 3)?,
    }))
}

fn names(sides: &[Side]) -> Vec<String> {
    sides.iter().map(ToString::to_string).collect()
}

fn advice(engine: Engine, game: &Game, player: &str) -> Outcome {
    let rules = &mut rules(engine, &game.program)?;
    let (record, player) = (replay(rules, game)?, Player::named(player, rules)?);
    let advice = record.advice(rules, &player, THINKING)?;
    if rules.has_views() && player != Player::Human {
        return Ok(json!({ "move": sealed(&record, &advice.step.action), "forecast": null }));
    }
    // A guess is on the scale of the rules' own estimate/3, which tells a player nothing.
    let forecast = advice.forecast.filter(|forecast| !matches!(forecast, Forecast::Guess(_)));
    let forecast = forecast.map(|forecast| forecast.to_string());
    Ok(json!({ "move": advice.step.action.to_string(), "forecast": forecast }))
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

/// It stops at the first move that the rules no longer allow.
fn replay(rules: &mut Rules, game: &Game) -> Outcome<Record> {
    let start: State = rules.start()?;
    let mut record = Record::new(rules, start, game.seed.into())?;
    for term in &game.moves {
        let Standing::Turn(_) = record.standing() else { break };
        let is_meant = |step: &Step<Rules>| match term.starts_with(SEAL) {
            true => sealed(&record, &step.action) == *term,
            false => step.action.to_string() == *term,
        };
        let Some(step) = rules.steps(record.state())?.into_iter().find(is_meant) else { break };
        record.play(rules, step)?;
    }
    Ok(record)
}

/// The page keeps the computer's moves, and must not be able to read a secret one.
fn sealed(record: &Record, action: &Packed) -> String {
    let digest = Sha256::digest(format!("{} {} {action}", record.seed(), record.plies().len()));
    digest[..8].iter().fold(SEAL.to_string(), |text, byte| text + &format!("{byte:02x}"))
}
