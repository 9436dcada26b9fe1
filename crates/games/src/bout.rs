//! One game between players that are not human, played to its end and summed up.

use crate::error::{Error, Result};
use crate::game::{Scores, distinct_steps};
use crate::players::{Budget, Player, Strategy};
use crate::record::{Ending, GameResult, Record, Standing};
use crate::rules::{Rules, Side, State};

/// How many random games show a game's sides and its size.
const SAMPLE: u64 = 8;

#[derive(Clone, Copy)]
pub struct Bout<'a> {
    /// In the order in which they first move.
    pub players: &'a [Player],
    pub budget: Budget,
    pub most_moves: u64,
    pub stops_at_goal: bool,
    /// Whether to list the moves at each turn, which a match has no need of.
    pub counts_choices: bool,
    /// Makes the first real choice for its player: the move of this number, counted round.
    pub first_choice: Option<usize>,
    /// The game opens with this many moves that are random, whoever the players are.
    pub random_moves: u64,
}

/// All that is kept of a game.
#[derive(Default)]
pub struct Summary {
    /// Each side with its player: those that moved, in order, and then any that only scored.
    pub seats: Vec<(Side, Player)>,
    pub moves: u64,
    pub ending: Option<Ending>,
    /// The states that the players made while they thought.
    pub nodes: u64,
    /// The legal moves of all turns, if they were counted.
    pub choices: u64,
    pub opening: Option<Opening>,
}

/// The move that was made at the first turn with more than one.
pub struct Opening {
    pub side: Side,
    pub text: String,
    pub choices: usize,
}

impl Bout<'_> {
    pub fn play(&self, rules: &mut Rules, start: &State, seed: u64) -> Result<Summary> {
        let mut record = Record::new(rules, start.clone(), seed)?;
        let mut summary = Summary::default();
        summary.ending = loop {
            let side = match record.standing() {
                Standing::Turn(side) if summary.moves < self.most_moves => side,
                Standing::Ended(ending) => break Some(ending.clone()),
                _ => break None,
            };
            if self.stops_at_goal && rules.goal_reached(record.state())? == Some(true) {
                let verdict = GameResult::Win(side.clone());
                break Some(Ending { verdict, scores: Scores(Vec::new()), rule: None });
            }
            let mut steps = Vec::new();
            if self.counts_choices {
                steps = distinct_steps(rules, record.state())?;
                summary.choices += steps.len() as u64;
            }
            let step = match self.first_choice {
                Some(number) if steps.len() > 1 && summary.opening.is_none() => {
                    let choices = steps.len();
                    let step = steps.swap_remove(number % choices);
                    let text = rules.move_text(record.state(), &step.action)?;
                    summary.opening = Some(Opening { side: side.clone(), text, choices });
                    step
                }
                _ => {
                    let is_random = summary.moves < self.random_moves;
                    let player = if is_random {
                        &Player::Strategy(Strategy::Random)
                    } else {
                        record.player(side, self.players)
                    };
                    let advice = record.advice(rules, player, self.budget)?;
                    summary.nodes += advice.nodes;
                    advice.step
                }
            };
            record.play(rules, step)?;
            summary.moves += 1;
        };
        // A side that lost before its first turn has lost for the player who was waiting.
        let scorers = summary.ending.iter().flat_map(|it| &it.scores.0).map(|it| &it.0);
        let sides = record.sides().iter().chain(scorers.filter(|it| !record.sides().contains(it)));
        let players = self.players.iter().chain(self.players.last().into_iter().cycle());
        summary.seats = sides.cloned().zip(players.cloned()).collect();
        Ok(summary)
    }
}

impl Summary {
    pub fn sides_of(&self, player: &Player) -> Vec<&Side> {
        self.seats.iter().filter(|(_, seated)| seated == player).map(|(side, _)| side).collect()
    }

    pub fn is_won_by(&self, side: &Side) -> bool {
        matches!(&self.ending, Some(Ending { verdict: GameResult::Win(it), .. }) if it == side)
    }

    /// A draw by rule is worth nothing. A game that was stopped has no scores.
    pub fn score(&self, side: &Side) -> Option<f64> {
        let ending = self.ending.as_ref()?;
        (ending.rule.is_some() || !ending.scores.0.is_empty()).then(|| ending.scores.of(side))
    }
}

/// A few random games, which are always the same. The protocol has no list of sides, so only whole
/// games show how many there are.
pub fn sample(rules: &mut Rules, start: &State, most_moves: u64) -> Result<Vec<Summary>> {
    let bout = |seed| Bout {
        players: &[Player::Strategy(Strategy::Random)],
        budget: Budget::default(),
        most_moves,
        stops_at_goal: false,
        counts_choices: true,
        first_choice: Some(seed as usize),
        random_moves: 0,
    };
    (0..SAMPLE).map(|seed| bout(seed).play(rules, start, seed)).collect()
}

pub fn most_seats(games: &[Summary]) -> usize {
    games.iter().map(|game| game.seats.len()).max().unwrap_or(0)
}

/// Who sits where in the game of this number, if all move up a seat after each game. The last
/// player takes the seats that are left.
pub fn rotated(players: &[Player], seats: usize, game: usize) -> Vec<Player> {
    let seats = seats.max(players.len());
    let player = |seat: usize| players[((seat + game) % seats).min(players.len() - 1)].clone();
    (0..seats).map(player).collect()
}

/// Each player once, in order.
pub fn distinct(players: &[Player]) -> Vec<&Player> {
    let firsts = players.iter().enumerate().filter(|&(index, it)| !players[..index].contains(it));
    firsts.map(|(_, player)| player).collect()
}

pub fn check_players(players: &[Player]) -> Result<()> {
    if players.is_empty() || players.contains(&Player::Human) {
        return Err(Error::Refused("a match needs players that are not human".to_owned()));
    }
    Ok(())
}

pub fn no_side_for<'a>(spare: &Player, sides: impl Iterator<Item = &'a Side>) -> Error {
    let sides = sides.map(Side::to_string).collect::<Vec<_>>().join(", ");
    Error::Refused(format!("the player `{spare}` had no side to play: the game has only {sides}"))
}
