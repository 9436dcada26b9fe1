//! A designer's questions, answered from many games: is a seat ahead, does skill pay, and does the
//! first move matter? Every answer holds only for the players that gave it.

mod chart;
mod contest;
mod plan;
mod statistics;
mod verdict;

pub use contest::{Contest, Entry, Gap};
pub use plan::Plan;
pub use statistics::{Estimate, Share};

use crate::bout::{self, Summary};
use crate::error::{Error, Result};
use crate::players::{Budget, Player, Random};
use crate::record::{GameResult, Record, Standing};
use crate::rules::{Rules, Side, State};
use contest::Parts;
use rand::{RngExt, SeedableRng};
use statistics::{Mean, range};
use std::collections::BTreeMap;

pub struct Study {
    /// Players that differ take each seat in turn. With none, one is chosen to suit the game.
    pub players: Vec<Player>,
    /// For the players that have none of their own.
    pub budget: Budget,
    /// With no number, one is chosen from what the games cost.
    pub games: Option<usize>,
    pub seed: u64,
    pub threads: usize,
    /// A game is left unfinished after this many moves by the players.
    pub most_moves: u64,
}

#[derive(Debug, PartialEq)]
pub struct Report {
    /// Each once.
    pub players: Vec<Player>,
    /// How many moves at the start of each game were random, and not the players' own.
    pub random_moves: u64,
    /// The sides, in the order in which they first moved.
    pub seats: Contest,
    /// The wins of whoever moved first, if that was not always the same side.
    pub starter: Option<Share>,
    pub draws: Share,
    /// In a game for one.
    pub losses: Share,
    pub unfinished: Share,
    pub length: Length,
    /// The mean number of legal moves at a player's turn.
    pub branching: f64,
    /// Whether the scores say more than who won, as in poker.
    pub has_stakes: bool,
    /// Whether one side's gain was always the others' loss.
    pub has_fixed_total: bool,
    /// The players of `skill`, in the order of its entries.
    pub rivals: Vec<Player>,
    /// None if the game is too large for a player that thinks.
    pub skill: Option<Contest>,
    /// The moves of the first turn that has a choice, as they went for the side that made them.
    pub first_moves: Option<Contest>,
    /// Whether chance decides which of those are legal. They then have no gaps.
    pub first_moves_vary: bool,
}

/// In moves by the players.
#[derive(Debug, PartialEq)]
pub struct Length {
    pub mean: Estimate,
    pub shortest: u64,
    pub median: u64,
    pub longest: u64,
    /// How many games had each length.
    pub games: BTreeMap<u64, usize>,
}

impl Study {
    /// Plays the games of a plan, and calls `progress` after each.
    pub fn run(
        &self,
        rules: &mut Rules,
        start: &State,
        plan: &Plan,
        progress: impl Fn() + Sync,
    ) -> Result<Report> {
        let seeds: [u64; 3] = Random::seed_from_u64(self.seed).random();
        let games = self.play_batch(rules, start, &plan.main, seeds[0], &progress)?;
        let Some(length) = Length::of(&games, &plan.sample).filter(|length| length.longest > 0)
        else {
            return Err(Error::Refused(match Record::new(rules, start.clone(), 0)?.standing() {
                Standing::Ended(ending) => format!("the game is over before any move: {ending}"),
                _ => "no move was made, so there is nothing to measure".to_owned(),
            }));
        };
        let mut play = |batch: &Option<_>, seed| match batch {
            Some(batch) => self.play_batch(rules, start, batch, seed, &progress),
            None => Ok(Vec::new()),
        };
        let (duels, openings) = (play(&plan.skill, seeds[1])?, play(&plan.first_moves, seeds[2])?);
        let all = [&games, &duels, &openings, &plan.sample].into_iter().flatten();
        let scores = all.clone().flat_map(|game| &game.ending).map(|ending| &ending.scores.0);
        let span = range(scores.clone().flatten().map(|it| it.1));
        let totals = scores.filter(|it| it.len() > 1).map(|it| it.iter().map(|it| it.1).sum());
        let (least_total, most_total) = range(totals);
        let rivals = &plan.skill.as_ref().unwrap_or(&plan.main).players;
        let skill = by_player(if plan.skill.is_some() { &duels } else { &games }, span, rivals);
        let mut first_moves = by_first_move(&openings, span);
        let mut made = openings.iter().flat_map(|game| &game.opening);
        let first_moves_vary = made.any(|opening| opening.choices != first_moves.entries.len());
        if first_moves_vary {
            (first_moves.by_wins, first_moves.by_score) = (None, None);
        }

        let share = |holds: &dyn Fn(&Summary) -> bool| {
            Share::new(games.iter().filter(|game| holds(game)).count(), games.len())
        };
        let ends_in = |result: GameResult| {
            share(&|game| game.ending.as_ref().is_some_and(|ending| ending.verdict == result))
        };
        let total = |field: fn(&Summary) -> u64| games.iter().map(field).sum::<u64>() as f64;
        Ok(Report {
            players: bout::distinct(&plan.main.players).into_iter().cloned().collect(),
            random_moves: plan.main.random_moves,
            seats: by_seat(&games, span),
            starter: (sides(games.iter().flat_map(starter)).len() > 1)
                .then(|| share(&|game| starter(game).is_some_and(|side| game.is_won_by(side)))),
            draws: ends_in(GameResult::Draw),
            losses: ends_in(GameResult::Loss),
            unfinished: share(&|game| game.ending.is_none()),
            length,
            branching: total(|game| game.choices) / total(|game| game.moves),
            has_stakes: has_stakes(all),
            has_fixed_total: most_total - least_total <= 1e-9 * (span.1 - span.0).max(0.0),
            rivals: bout::distinct(rivals).into_iter().cloned().collect(),
            skill: Some(skill).filter(|skill| skill.entries.len() > 1),
            first_moves: Some(first_moves).filter(|it| !it.entries.is_empty()),
            first_moves_vary,
        })
    }
}

impl Length {
    /// The sample shows how much lengths can differ, which a few games may not.
    fn of(games: &[Summary], sample: &[Summary]) -> Option<Length> {
        let mut lengths: Vec<_> = games.iter().map(|game| game.moves).collect();
        lengths.sort_unstable();
        let numbers = lengths.iter().map(|&moves| moves as f64);
        let span = range(games.iter().chain(sample).map(|game| game.moves as f64));
        Some(Length {
            mean: Mean::of(numbers, span)?.estimate(),
            shortest: lengths[0],
            median: lengths[lengths.len() / 2],
            longest: lengths[lengths.len() - 1],
            games: lengths.chunk_by(u64::eq).map(|same| (same[0], same.len())).collect(),
        })
    }
}

fn starter(game: &Summary) -> Option<&Side> {
    game.seats.first().map(|(side, _)| side)
}

/// Each once, in order.
fn sides<'a>(all: impl Iterator<Item = &'a Side>) -> Vec<&'a Side> {
    all.fold(Vec::new(), |mut sides, side| {
        sides.extend((!sides.contains(&side)).then_some(side));
        sides
    })
}

fn by_seat(games: &[Summary], span: (f64, f64)) -> Contest {
    let sides = sides(games.iter().flat_map(|game| &game.seats).map(|it| &it.0));
    let in_all = |side| (0..games.len()).map(|game| (game, vec![side])).collect();
    Contest::new(
        games,
        span,
        sides.into_iter().map(|side| (side.to_string(), in_all(side))).collect(),
    )
}

fn by_player(games: &[Summary], span: (f64, f64), players: &[Player]) -> Contest {
    let parts = |player: &Player| -> Parts {
        let held = games.iter().map(|game| game.sides_of(player)).enumerate();
        held.filter(|(_, sides)| !sides.is_empty()).collect()
    };
    let entrants = bout::distinct(players).into_iter().map(|it| (it.to_string(), parts(it)));
    Contest::new(games, span, entrants.collect())
}

fn by_first_move(games: &[Summary], span: (f64, f64)) -> Contest {
    let (mut entrants, mut numbers) = (Vec::<(String, Parts)>::new(), BTreeMap::new());
    for (game, summary) in games.iter().enumerate() {
        let Some(opening) = &summary.opening else { continue };
        let number = *numbers.entry(&opening.text).or_insert_with(|| {
            entrants.push((opening.text.clone(), Vec::new()));
            entrants.len() - 1
        });
        entrants[number].1.push((game, vec![&opening.side]));
    }
    Contest::new(games, span, entrants)
}

/// Whether the same result came with different scores.
fn has_stakes<'a>(mut games: impl Iterator<Item = &'a Summary>) -> bool {
    let mut usual = BTreeMap::new();
    games.any(|game| {
        game.ending.iter().any(|ending| {
            ending.scores.0.iter().any(|(side, score)| {
                let result = (ending.verdict == GameResult::Draw, game.is_won_by(side));
                usual.entry(result).or_insert(*score) != score
            })
        })
    })
}
