//! Many games between the same players.

use crate::crew;
use crate::error::{Error, Result};
use crate::game::Scores;
use crate::players::{Budget, Player};
use crate::record::{Ending, GameResult, Record, Standing};
use crate::rules::{Rules, Side, State};

pub struct Series {
    /// In the order in which they first move.
    pub players: Vec<Player>,
    pub budget: Budget,
    pub games: usize,
    /// Game `n`, counted from 0, has the seed `seed + n`, on whichever thread it is played.
    pub seed: u64,
    pub threads: usize,
    /// A game is left unfinished after this many moves by the players.
    pub most_moves: u64,
    /// Ends a game for one as soon as it is won.
    pub stops_at_goal: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct Tally {
    pub games: usize,
    /// In the order in which they first moved.
    pub sides: Vec<SideTally>,
    pub draws: usize,
    /// In a game for one.
    pub losses: usize,
    pub unfinished: usize,
    /// The moves that the players made, in all.
    pub moves: u64,
}

#[derive(Debug, PartialEq)]
pub struct SideTally {
    pub side: Side,
    pub wins: usize,
    total_score: f64,
    scored_games: usize,
}

impl SideTally {
    /// Over the games that were played to the end, if any was.
    pub fn mean_score(&self) -> Option<f64> {
        (self.scored_games > 0).then(|| self.total_score / self.scored_games as f64)
    }
}

/// All that is kept of a game.
struct Summary {
    sides: Vec<Side>,
    moves: u64,
    ending: Option<Ending>,
}

impl Series {
    /// Plays the games, and calls `progress` after each.
    pub fn play(
        &self,
        rules: &mut Rules,
        start: &State,
        progress: impl Fn() + Sync,
    ) -> Result<Tally> {
        if self.players.is_empty() || self.players.contains(&Player::Human) {
            return Err(Error::Refused("a match needs players that are not human".to_owned()));
        }
        if self.stops_at_goal && !rules.defines("goal_reached", 1)? {
            let reason = "--until-goal needs a game with a goal, but there is no goal_reached/1";
            return Err(Error::Refused(reason.to_owned()));
        }
        let summaries = crew::share(rules, self.threads, self.games, |rules, index| {
            let summary = self.game(rules, start, self.seed.wrapping_add(index as u64));
            progress();
            summary
        })?;
        let mut tally = Tally::default();
        summaries.into_iter().for_each(|summary| tally.add(summary));
        // The protocol has no list of sides, so only whole games show how many there are.
        match self.players.get(tally.sides.len()) {
            Some(spare) if tally.unfinished == 0 && tally.moves > tally.games as u64 => {
                let sides = tally.sides.iter().map(|it| it.side.to_string());
                let sides = sides.collect::<Vec<_>>().join(", ");
                Err(Error::Refused(format!(
                    "the player `{spare}` had no side to play: the game has only {sides}"
                )))
            }
            _ => Ok(tally),
        }
    }

    fn game(&self, rules: &mut Rules, start: &State, seed: u64) -> Result<Summary> {
        let mut record = Record::new(rules, start.clone(), seed)?;
        let mut moves = 0;
        let ending = loop {
            let side = match record.standing() {
                Standing::Turn(side) if moves < self.most_moves => side,
                Standing::Ended(ending) => break Some(ending.clone()),
                _ => break None,
            };
            if self.stops_at_goal && rules.goal_reached(record.state())? == Some(true) {
                let verdict = GameResult::Win(side.clone());
                break Some(Ending { verdict, scores: Scores(Vec::new()), rule: None });
            }
            let player = record.player(side, &self.players);
            let advice = record.advice(rules, player, self.budget)?;
            record.play(rules, advice.step)?;
            moves += 1;
        };
        Ok(Summary { sides: record.sides().to_vec(), moves, ending })
    }
}

impl Tally {
    fn add(&mut self, summary: Summary) {
        self.games += 1;
        self.moves += summary.moves;
        summary.sides.iter().for_each(|side| _ = self.side(side));
        let Some(ending) = summary.ending else { return self.unfinished += 1 };
        // A draw by rule lists no scores, and is worth nothing to anyone.
        let unlisted = summary.sides.iter().filter(|_| ending.rule.is_some()).map(|it| (it, 0.0));
        for (side, score) in ending.scores.0.iter().map(|(it, score)| (it, *score)).chain(unlisted)
        {
            let side = self.side(side);
            side.total_score += score;
            side.scored_games += 1;
        }
        match &ending.verdict {
            GameResult::Win(side) => self.side(side).wins += 1,
            GameResult::Draw => self.draws += 1,
            GameResult::Loss => self.losses += 1,
        }
    }

    fn side(&mut self, side: &Side) -> &mut SideTally {
        let index = self.sides.iter().position(|known| known.side == *side).unwrap_or_else(|| {
            let side = side.clone();
            self.sides.push(SideTally { side, wins: 0, total_score: 0.0, scored_games: 0 });
            self.sides.len() - 1
        });
        &mut self.sides[index]
    }
}
