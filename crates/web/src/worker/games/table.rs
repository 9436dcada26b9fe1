//! A game in progress. It is kept between questions, so a move costs the same however many came before.

use crate::protocol::games::Question;
use crate::worker::outcome::Outcome;
use crate::worker::picture::{board, hand, offered};
use knave_api::Packed;
use knave_games::{
    Audience, Budget, Forecast, Game as _, GameResult, Player, Record, Rules, Side, Standing, Step,
    Strategy,
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::time::Duration;

const THINKING: Budget =
    Budget { depth: None, time: Some(Duration::from_secs(1)), nodes: Some(60_000) };
/// No term is written with this at its start.
const SEAL: char = '%';
/// The list of moves has from this many to twice as many of the latest.
const LISTED: usize = 100;

pub struct Table {
    rules: Rules,
    record: Record,
    /// The number of the ply of each move that a side has made.
    plies: Vec<usize>,
    /// The numbers of the moves that the first side has made, by which a list counts its rounds.
    rounds: Vec<usize>,
    /// The moves as they were named for each audience, since a name can cost more than a move.
    logs: Vec<(Audience, Vec<Value>)>,
}

impl Table {
    pub fn new(mut rules: Rules, seed: u32) -> Outcome<Table> {
        let start = rules.start()?;
        let record = Record::new(&mut rules, start, seed.into())?;
        Ok(Table { rules, record, plies: Vec::new(), rounds: Vec::new(), logs: Vec::new() })
    }

    pub fn answer(&mut self, question: &Question) -> Outcome {
        // Nobody reads what the rules print, and it must not pile up.
        self.rules.engine().take_output();
        self.rules.engine().take_error_output();
        self.follow(question.kept, &question.moves)?;
        match &question.adviser {
            Some(player) => self.advice(player),
            None => self.position(question),
        }
    }

    /// It stops at the first move that the rules do not allow.
    fn follow(&mut self, kept: usize, moves: &[String]) -> Outcome<()> {
        let Table { rules, record, plies, rounds, logs } = self;
        if kept > plies.len() {
            return Ok(());
        }
        if let Some(&ply) = plies.get(kept) {
            record.rewind(ply);
            plies.truncate(kept);
            rounds.truncate(rounds.partition_point(|&it| it < kept));
            logs.iter_mut().for_each(|(_, log)| log.truncate(kept));
        }
        for term in moves {
            let Standing::Turn(side) = record.standing() else { break };
            let is_meant = |step: &Step<Rules>| match term.starts_with(SEAL) {
                true => sealed(record, &step.action) == *term,
                false => step.action.to_string() == *term,
            };
            let Some(step) = rules.steps(record.state())?.into_iter().find(is_meant) else { break };
            rounds.extend((record.sides().first() == Some(side)).then_some(plies.len()));
            plies.push(record.plies().len());
            record.play(rules, step)?;
        }
        Ok(())
    }

    /// Until its viewer is alone, a position with secrets has nothing in it to see.
    fn position(&mut self, Question { people, alone, listed_from, .. }: &Question) -> Outcome {
        let Table { rules, record, .. } = self;
        let sides = record.roll_call(rules);
        let audience = Audience::of(rules, record, &sides, people.as_deref().unwrap_or(&[true]))?;
        let confidant = audience.confidant().map(ToString::to_string);
        let is_covered = confidant.is_some() && confidant != *alone;
        let excluded = names(&audience.excluded);
        let audience = if is_covered { Audience::default() } else { audience };
        let latest = (self.plies.len() / LISTED).saturating_sub(1) * LISTED;
        let first = listed_from.unwrap_or(latest).min(latest);
        let played = self.log(&audience)?[first..].to_vec();

        let Table { rules, record, .. } = self;
        let (turn, ending) = match record.standing() {
            Standing::Turn(side) => (Some(side.to_string()), None),
            Standing::Ended(ending) => (None, Some(ending.to_string())),
            Standing::Chance => (None, None),
        };
        let scene = audience.scene(rules, record)?;
        let picture = &scene.picture;
        let is_text = picture.board.is_none() && picture.hands.is_empty();
        Ok(json!({
            "board": picture.board.as_ref().map(|it| board(it, scene.previous.as_ref())),
            "hands": picture.hands.iter().map(hand).collect::<Vec<_>>(),
            "text": is_text.then(|| audience.position_text(rules, record)).transpose()?,
            "caption": picture.caption,
            "turn": turn,
            "ending": ending,
            "losers": losers(record),
            "unlisted": first,
            "unlisted_rounds": self.rounds.partition_point(|&it| it < first),
            "played": played,
            "choices": scene.choices.iter().map(offered).collect::<Vec<_>>(),
            "sides": names(&sides),
            "confidant": confidant,
            "excluded": excluded,
            "covered": is_covered,
            "choice_kept_from": names(&scene.choice_is_kept_from),
            "strategies": Strategy::NAMES.map(|(name, _)| name),
            "explorable": picture.board.is_some() && rules.defines("piece_move", 3)?,
            "warning": rules.stray_view_warning()?,
        }))
    }

    /// Every move that a side has made, as this audience knows it.
    fn log(&mut self, audience: &Audience) -> Outcome<&[Value]> {
        let Table { rules, record, plies, logs, .. } = self;
        let index = logs.iter().position(|(known, _)| known == audience).unwrap_or_else(|| {
            logs.push((audience.clone(), Vec::new()));
            logs.len() - 1
        });
        let log = &mut logs[index].1;
        if let Some(&first) = plies.get(log.len()) {
            log.extend(audience.log(rules, record, first)?.into_iter().filter_map(|ply| {
                ply.side.map(|side| json!({ "side": side.to_string(), "text": ply.text }))
            }));
        }
        Ok(log)
    }

    fn advice(&mut self, player: &str) -> Outcome {
        let Table { rules, record, .. } = self;
        let player = Player::named(player, rules)?;
        let advice = record.advice(rules, &player, THINKING)?;
        let caveat = advice.caveat.map(|caveat| caveat.to_string());
        if rules.has_views() && player != Player::Human {
            let sealed = sealed(record, &advice.step.action);
            return Ok(json!({ "move": sealed, "forecast": null, "caveat": caveat }));
        }
        // A guess is on the scale of the rules' own estimate/3, which tells a player nothing.
        let forecast = advice.forecast.filter(|forecast| !matches!(forecast, Forecast::Guess(_)));
        let forecast = forecast.map(|forecast| forecast.to_string());
        Ok(
            json!({ "move": advice.step.action.to_string(), "forecast": forecast, "caveat": caveat }),
        )
    }
}

fn names(sides: &[Side]) -> Vec<String> {
    sides.iter().map(ToString::to_string).collect()
}

fn losers(record: &Record) -> Vec<String> {
    let Standing::Ended(ending) = record.standing() else { return Vec::new() };
    let has_lost = |side: &&Side| match &ending.verdict {
        GameResult::Win(winner) => winner != *side,
        verdict => *verdict == GameResult::Loss,
    };
    record.sides().iter().filter(has_lost).map(ToString::to_string).collect()
}

/// The page keeps the computer's moves, and must not be able to read a secret one.
fn sealed(record: &Record, action: &Packed) -> String {
    let digest = Sha256::digest(format!("{} {} {action}", record.seed(), record.plies().len()));
    digest[..8].iter().fold(SEAL.to_string(), |text, byte| text + &format!("{byte:02x}"))
}
