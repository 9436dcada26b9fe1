//! Many games between the same players.

use crate::bout::{self, Bout, Summary};
use crate::crew;
use crate::error::{Error, Result};
use crate::players::{Budget, Player};
use crate::record::GameResult;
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
    /// Each player once, in the order in which they were named.
    pub players: Vec<PlayerTally>,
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

#[derive(Debug, PartialEq)]
pub struct PlayerTally {
    pub player: Player,
    pub wins: usize,
    total_score: f64,
    scored_seats: usize,
}

impl PlayerTally {
    /// Over all its seats in the games that were played to the end, if any was.
    pub fn mean_score(&self) -> Option<f64> {
        (self.scored_seats > 0).then(|| self.total_score / self.scored_seats as f64)
    }
}

impl Series {
    /// Plays the games, and calls `progress` after each.
    pub fn play(
        &self,
        rules: &mut Rules,
        start: &State,
        progress: impl Fn() + Sync,
    ) -> Result<Tally> {
        self.play_seated(rules, start, |_| self.players.clone(), progress)
    }

    /// The same, but after each game every player moves up a seat, and the first goes last.
    pub fn play_swapping(
        &self,
        rules: &mut Rules,
        start: &State,
        progress: impl Fn() + Sync,
    ) -> Result<Tally> {
        let seats = bout::most_seats(&bout::sample(rules, start, self.most_moves)?);
        self.play_seated(rules, start, |game| bout::rotated(&self.players, seats, game), progress)
    }

    fn play_seated(
        &self,
        rules: &mut Rules,
        start: &State,
        seating: impl Fn(usize) -> Vec<Player> + Sync,
        progress: impl Fn() + Sync,
    ) -> Result<Tally> {
        bout::check_players(&self.players)?;
        if self.stops_at_goal && !rules.defines("goal_reached", 1)? {
            let reason = "--until-goal needs a game with a goal, but there is no goal_reached/1";
            return Err(Error::Refused(reason.to_owned()));
        }
        let summaries = crew::share(rules, self.threads, self.games, |rules, index| {
            let bout = Bout {
                players: &seating(index),
                budget: self.budget,
                most_moves: self.most_moves,
                stops_at_goal: self.stops_at_goal,
                counts_choices: false,
                first_choice: None,
                random_moves: 0,
            };
            let summary = bout.play(rules, start, self.seed.wrapping_add(index as u64));
            progress();
            summary
        })?;
        let blank = |player: &Player| PlayerTally {
            player: player.clone(),
            wins: 0,
            total_score: 0.0,
            scored_seats: 0,
        };
        let players = bout::distinct(&self.players).into_iter().map(blank).collect();
        let mut tally = Tally { players, ..Tally::default() };
        summaries.into_iter().for_each(|summary| tally.add(summary));
        // The protocol has no list of sides, so only whole games show how many there are.
        match self.players.get(tally.sides.len()) {
            Some(spare) if tally.unfinished == 0 && tally.moves > tally.games as u64 => {
                Err(bout::no_side_for(spare, tally.sides.iter().map(|it| &it.side)))
            }
            _ => Ok(tally),
        }
    }
}

impl Tally {
    fn add(&mut self, summary: Summary) {
        self.games += 1;
        self.moves += summary.moves;
        for (side, player) in &summary.seats {
            self.side(side);
            for tally in self.players.iter_mut().filter(|tally| tally.player == *player) {
                tally.wins += usize::from(summary.is_won_by(side));
                tally.total_score += summary.score(side).unwrap_or(0.0);
                tally.scored_seats += usize::from(summary.score(side).is_some());
            }
        }
        let Some(ending) = summary.ending else { return self.unfinished += 1 };
        // A draw by rule lists no scores, and is worth nothing to anyone.
        let unlisted =
            summary.seats.iter().filter(|_| ending.rule.is_some()).map(|it| (&it.0, 0.0));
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
