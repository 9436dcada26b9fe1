//! A game in progress: a seed, and the moves so far.
//!
//! Every random number comes from the seed and the number of the ply. So a seed and the players'
//! moves are a saved game, and taking a move back does not throw the dice again.
//! People keep those, so how the numbers are drawn must never change: `saved_games.rs` in the
//! command line's tests holds some.

mod seen;

use crate::error::{Error, Result};
use crate::game::{Game, Scores, Status, Step};
use crate::players::{History, Player, Random, roll};
use crate::rules::{Choice, Rules, Side, State};
use knave_api::Packed;
use rand::{RngExt, SeedableRng};
use std::fmt;

/// Chance that moves more often than this in a row is taken never to stop.
const LONGEST_RUN_OF_CHANCE: usize = 100_000;

#[derive(Clone)]
pub struct Record {
    seed: u64,
    /// Every state but the present, with the move that was made from it.
    past: Vec<(Stage, Ply)>,
    present: Stage,
    history: History<State>,
    /// In the order of their first turns.
    sides: Vec<Side>,
    /// The position that a list of moves set up, as it was written there.
    pub(crate) set_up: Option<String>,
}

#[derive(Clone)]
struct Stage {
    state: State,
    position: State,
    standing: Standing,
    /// The move that was last made from it.
    action: Option<Packed>,
}

#[derive(Clone, Debug)]
pub struct Ply {
    /// None for a move of chance.
    pub side: Option<Side>,
    pub text: String,
}

impl Ply {
    /// Stands for a move that a side could not see.
    pub const UNSEEN: &str = "(hidden)";
}

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Turn(Side),
    /// A record never rests here: chance moves as soon as it may.
    Chance,
    Ended(Ending),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub verdict: GameResult,
    pub scores: Scores<Side>,
    /// The rule that drew the game, if over/2 did not end it.
    pub rule: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GameResult {
    Win(Side),
    Draw,
    /// Only in a game for one.
    Loss,
}

impl Record {
    pub fn new(rules: &mut Rules, state: State, seed: u64) -> Result<Record> {
        let mut history = History::default();
        let present = Stage::enter(rules, state, &mut history)?;
        let mut record =
            Record { seed, past: Vec::new(), present, history, sides: Vec::new(), set_up: None };
        record.settle(rules)?;
        Ok(record)
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn state(&self) -> &State {
        &self.present.state
    }

    pub fn history(&self) -> &History<State> {
        &self.history
    }

    pub fn standing(&self) -> &Standing {
        &self.present.standing
    }

    pub fn plies(&self) -> impl DoubleEndedIterator<Item = &Ply> + ExactSizeIterator {
        self.past.iter().map(|(_, ply)| ply)
    }

    /// The state before the last move that a side made.
    pub fn previous_state(&self) -> Option<&State> {
        self.past.iter().rfind(|(_, ply)| ply.side.is_some()).map(|(stage, _)| &stage.state)
    }

    /// The sides that have had a turn, in order.
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// Who plays a side. The first player takes the first side to move, and so on; the last takes
    /// all that are left.
    pub fn player<'a>(&self, side: &Side, players: &'a [Player]) -> &'a Player {
        let seat = self.sides.iter().position(|known| known == side);
        seat.and_then(|seat| players.get(seat)).or(players.last()).unwrap_or(&Player::Human)
    }

    /// The legal moves, of which there are none once the game has ended.
    pub fn choices(&self, rules: &mut Rules) -> Result<Vec<Choice>> {
        match self.standing() {
            Standing::Turn(_) => rules.choices(self.state()),
            _ => Ok(Vec::new()),
        }
    }

    /// Makes a legal move, and then any moves of chance.
    pub fn play(&mut self, rules: &mut Rules, step: Step<Rules>) -> Result<()> {
        let side = self.side_to_move()?.clone();
        self.push(rules, Some(side), step)?;
        self.settle(rules)
    }

    /// Makes a move as it was typed. If that is refused, nothing has changed.
    pub fn play_text(&mut self, rules: &mut Rules, typed: &str) -> Result<()> {
        self.side_to_move()?;
        let step = Choice::named(&self.choices(rules)?, typed)?.step.clone();
        self.play(rules, step)
    }

    /// Takes back the last move that a human made, and all since. Says whether there was one.
    pub fn undo(&mut self, players: &[Player]) -> bool {
        let is_human = |side| *self.player(side, players) == Player::Human;
        let last = self.past.iter().rposition(|(_, ply)| ply.side.as_ref().is_some_and(is_human));
        let Some(last) = last else { return false };
        self.rewind(last);
        true
    }

    /// Takes back all but the first `plies`, after which it must have been a side's turn.
    pub fn rewind(&mut self, plies: usize) {
        for (stage, _) in self.past.drain(plies..).rev() {
            let undone = std::mem::replace(&mut self.present, stage);
            self.history.entry(undone.position).and_modify(|times| *times -= 1);
        }
        let Record { sides, past, present, .. } = self;
        sides.retain(|side| {
            let mut stages = past.iter().map(|(stage, _)| stage).chain([&*present]);
            stages.any(|stage| matches!(&stage.standing, Standing::Turn(mover) if mover == side))
        });
    }

    /// A game that starts from here, with the same seats. Unlike a clone it costs the same at any length.
    pub(crate) fn without_past(&self) -> Record {
        let (seed, present, sides) = (self.seed, self.present.clone(), self.sides.clone());
        Record { seed, past: Vec::new(), present, history: History::default(), sides, set_up: None }
    }

    pub(crate) fn side_to_move(&self) -> Result<&Side> {
        match self.standing() {
            Standing::Turn(side) => Ok(side),
            Standing::Chance => Err(Error::Refused("it is the turn of chance".to_owned())),
            Standing::Ended(ending) => Err(Error::Refused(format!("the game is over: {ending}"))),
        }
    }

    fn random(&self) -> Random {
        let base: u64 = Random::seed_from_u64(self.seed).random();
        Random::seed_from_u64(base ^ self.past.len() as u64)
    }

    fn push(&mut self, rules: &mut Rules, side: Option<Side>, step: Step<Rules>) -> Result<()> {
        let text = rules.move_text(self.state(), &step.action)?;
        let next = Stage::enter(rules, step.next, &mut self.history)?;
        self.present.action = Some(step.action);
        self.past.push((std::mem::replace(&mut self.present, next), Ply { side, text }));
        Ok(())
    }

    /// Lets chance move until it is a side's turn, and seats that side.
    fn settle(&mut self, rules: &mut Rules) -> Result<()> {
        for _ in 0..LONGEST_RUN_OF_CHANCE {
            match &self.present.standing {
                Standing::Chance => {
                    let mut steps = rules.steps(self.state())?;
                    let index = roll(&rules.weights(self.state(), &steps)?, &mut self.random())?;
                    self.push(rules, None, steps.swap_remove(index))?;
                }
                Standing::Turn(side) if !self.sides.contains(side) => self.sides.push(side.clone()),
                _ => return Ok(()),
            }
        }
        let problem = format!("has given chance {LONGEST_RUN_OF_CHANCE} turns in a row");
        Err(Error::fault("turn/2", Some(self.state()), &problem))
    }
}

impl Stage {
    fn enter(rules: &mut Rules, state: State, history: &mut History<State>) -> Result<Stage> {
        let position = rules.position(&state)?;
        let times = history.get(&position).map_or(1, |times| times + 1);
        let standing = match rules.status(&state)? {
            Status::Over(scores) => Standing::Ended(Ending::scored(rules, &state, scores)?),
            _ if rules.repetition_limit().is_some_and(|limit| times >= limit) => {
                Standing::Ended(Ending::drawn("repetition".to_owned()))
            }
            _ if let Some(rule) = rules.draw_rule(&state)? => Standing::Ended(Ending::drawn(rule)),
            Status::Turn(side) => Standing::Turn(side),
            Status::Chance => Standing::Chance,
        };
        history.insert(position.clone(), times);
        Ok(Stage { state, position, standing, action: None })
    }
}

impl Ending {
    pub(crate) fn scored(rules: &mut Rules, state: &State, scores: Scores<Side>) -> Result<Ending> {
        let verdict = if let [(side, score)] = &scores.0[..] {
            let has_won = rules.goal_reached(state)?.unwrap_or(*score > 0.0);
            if has_won { GameResult::Win(side.clone()) } else { GameResult::Loss }
        } else {
            let mut sides = scores.0.iter().map(|(side, _)| side);
            let leader = sides.find(|side| scores.lead(side).is_some_and(|lead| lead > 0.0));
            leader.cloned().map_or(GameResult::Draw, GameResult::Win)
        };
        Ok(Ending { verdict, scores, rule: None })
    }

    fn drawn(rule: String) -> Ending {
        Ending { verdict: GameResult::Draw, scores: Scores(Vec::new()), rule: Some(rule) }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.verdict, &self.rule, &self.scores.0[..]) {
            (_, Some(rule), _) => return write!(formatter, "draw by {rule}"),
            (GameResult::Loss, _, [(_, score)]) => {
                return write!(formatter, "lost, with a score of {score}");
            }
            (_, _, [(_, score)]) => return write!(formatter, "won, with a score of {score}"),
            (GameResult::Win(side), ..) => write!(formatter, "{side} wins")?,
            _ => formatter.write_str("draw")?,
        }
        // Scores of 1, 0 and -1 only say again who won.
        if self.scores.0.iter().any(|(_, score)| score.abs() > 1.0) {
            let scores = self.scores.0.iter().map(|(side, score)| format!("{side} {score}"));
            write!(formatter, " ({})", scores.collect::<Vec<_>>().join(", "))?;
        }
        Ok(())
    }
}
