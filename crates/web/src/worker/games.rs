//! Any game. Each job plays the moves again from the start, so the rules may change between two.

use super::outcome::Outcome;
use crate::protocol::{Game, Program};
use knave_api::{Engine, Query, inspection};
use knave_games::{
    Board, BoardPlace, BoardStyle, Budget, Choice, Forecast, Game as _, GameResult, Gesture,
    Player, Record, Rules, Side, Standing, State, Strategy,
};
use serde_json::{Value, json};
use std::time::Duration;

const THINKING: Budget =
    Budget { depth: None, time: Some(Duration::from_secs(1)), nodes: Some(60_000) };
/// How many moves to try in order to learn who plays.
const ROLL_CALL: usize = 8;

pub fn position(engine: Engine, game: &Game) -> Outcome {
    let rules = &mut rules(engine, &game.program)?;
    let record = replay(rules, game)?;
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
    let played = record.plies().filter_map(|ply| {
        ply.side.as_ref().map(|side| json!({ "side": side.to_string(), "text": ply.text }))
    });
    let board = rules.board(record.state())?;
    let before = record.previous_state().map(|state| rules.board(state)).transpose()?.flatten();
    Ok(json!({
        "board": board.as_ref().map(|board| drawn(board, before.as_ref())),
        "text": board.is_none().then(|| rules.position_text(record.state())).transpose()?,
        "caption": rules.caption(record.state())?,
        "turn": turn,
        "ending": ending,
        "losers": losers,
        "played": played.collect::<Vec<_>>(),
        "choices": record.choices(rules)?.iter().map(offered).collect::<Vec<_>>(),
        "sides": sides(rules, record.clone()),
        "strategies": Strategy::NAMES.map(|(name, _)| name),
        "explorable": board.is_some() && rules.defines("piece_move", 3)?,
    }))
}

pub fn advice(engine: Engine, game: &Game, player: &str) -> Outcome {
    let rules = &mut rules(engine, &game.program)?;
    let (record, player) = (replay(rules, game)?, Player::named(player, rules)?);
    let advice = record.advice(rules, &player, THINKING)?;
    // A guess is on the scale of the rules' own estimate/3, which tells a player nothing.
    let forecast = advice.forecast.filter(|forecast| !matches!(forecast, Forecast::Guess(_)));
    let forecast = forecast.map(|forecast| forecast.to_string());
    Ok(json!({ "move": advice.step.action.to_string(), "forecast": forecast }))
}

/// Where each piece can go on an empty board, by piece_move/3, which names squares by their labels.
pub fn reach(engine: Engine, program: &Program) -> Outcome {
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
        let mut steps = rules.steps(record.state())?.into_iter();
        let Some(step) = steps.find(|step| step.action.to_string() == *term) else { break };
        record.play(rules, step)?;
    }
    Ok(record)
}

/// The protocol has no list of sides, so this plays on a little. A fault can wait until it is met.
fn sides(rules: &mut Rules, mut record: Record) -> Vec<String> {
    for _ in 0..ROLL_CALL {
        let Standing::Turn(_) = record.standing() else { break };
        let step = rules.steps(record.state()).ok().and_then(|mut steps| steps.pop());
        if step.is_none_or(|step| record.play(rules, step).is_err()) {
            break;
        }
    }
    record.sides().iter().map(ToString::to_string).collect()
}

fn drawn(board: &Board, before: Option<&Board>) -> Value {
    let cell = |place: BoardPlace| {
        let piece = board.piece(place);
        json!({
            "piece": piece.map(|it| json!({ "name": it.name, "glyph": it.glyph, "colour": it.colour })),
            "changed": before.is_some_and(|before| before.piece(place) != piece),
        })
    };
    json!({
        "style": match board.style {
            BoardStyle::Lines => "lines",
            BoardStyle::Checkered => "checkered",
            BoardStyle::Holes => "holes",
            BoardStyle::Tiles => "tiles",
        },
        "columns": (1..=board.columns).map(|it| board.column_label(it)).collect::<Vec<_>>(),
        "rows": (1..=board.rows).map(|it| board.row_label(it)).collect::<Vec<_>>(),
        "cells": board.places().map(cell).collect::<Vec<_>>(),
    })
}

fn offered(choice: &Choice) -> Value {
    let at = |place: &BoardPlace| format!("{}-{}", place.column, place.row);
    let gesture = |gesture: &Gesture| match gesture {
        Gesture::Click(place) => json!({ "to": at(place) }),
        Gesture::Drag(from, to) => json!({ "from": at(from), "to": at(to) }),
        Gesture::Column(column) => json!({ "column": column }),
        Gesture::Key(key) => json!({ "key": key }),
    };
    json!({
        "move": choice.step.action.to_string(),
        "text": choice.text,
        "gestures": choice.gestures.iter().map(gesture).collect::<Vec<_>>(),
    })
}
