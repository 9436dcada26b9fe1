//! Chooses the players and the numbers of games that the designer has left open.
//!
//! Cost is reckoned in states made, never in time, and from trial games with fixed seeds. So a game
//! gets the same plan on any machine and for any seed, and no result decides when to stop.

use super::Study;
use crate::bout::{self, Bout, Summary};
use crate::crew;
use crate::error::Result;
use crate::players::{Budget, Player, Strategy};
use crate::rules::{Rules, State};
use rand::{RngExt, SeedableRng};

/// About how many states each part of a study may make.
const WORK: f64 = 4e6;
/// How many times that it may make, if fewer games than are wanted would fit.
const OVERRUN: f64 = 5.0;
const FEWEST_GAMES: f64 = 20.0;
/// How many games are wanted, and how many are enough.
const GAMES: (f64, f64) = (100.0, 1000.0);
/// Skill has a larger effect than a seat, and shows in fewer games.
const SKILL_GAMES: (f64, f64) = (20.0, 200.0);
/// For each seat, where the players would otherwise play much the same game every time.
const RANDOM_MOVES: u64 = 2;
const TRIAL_GAMES: usize = 2;
const RANDOM: Player = Player::Strategy(Strategy::Random);

/// The games of a study.
pub struct Plan {
    pub(super) main: Batch,
    /// There is none if the main games have players that differ, or if it would cost too much.
    pub(super) skill: Option<Batch>,
    pub(super) first_moves: Option<Batch>,
    /// Random games, which reach endings that good players avoid.
    pub(super) sample: Vec<Summary>,
}

/// Games in which the players take each seat in turn.
#[derive(Clone)]
pub(super) struct Batch {
    pub players: Vec<Player>,
    pub games: usize,
    pub random_moves: u64,
    seats: usize,
    /// Whether the legal first moves are made in turn, whatever the player would choose.
    tries_openings: bool,
}

/// What random games show of a game's size.
struct Size {
    moves: f64,
    branching: f64,
}

impl Plan {
    pub fn games(&self) -> usize {
        let others = self.skill.iter().chain(&self.first_moves);
        self.main.games + others.map(|batch| batch.games).sum::<usize>()
    }
}

impl Study {
    pub fn plan(&self, rules: &mut Rules, start: &State) -> Result<Plan> {
        let sample = bout::sample(rules, start, self.most_moves)?;
        let (size, seats) = (Size::of(&sample), bout::most_seats(&sample));
        // A game for one compares its players in games of their own.
        if let Some(spare) = self.players.get(seats)
            && seats > 1
            && sample.iter().all(|game| game.ending.is_some())
            && let Some(fullest) = sample.iter().find(|game| game.seats.len() == seats)
        {
            return Err(bout::no_side_for(spare, fullest.seats.iter().map(|it| &it.0)));
        }
        let players = match self.players[..] {
            [] if self.budget != Budget::default() => vec![Player::Strategy(Strategy::MonteCarlo)],
            [] => vec![size.player(rules, WORK / GAMES.0 / size.moves)?.unwrap_or(RANDOM)],
            _ => self.players.clone(),
        };
        bout::check_players(&players)?;
        // Alpha-beta is random only between equal moves, and one game is no sample.
        let repeats_itself = self.players.is_empty()
            && matches!(players[..], [Player::Budgeted(Strategy::AlphaBeta, _)]);
        let random_moves = if repeats_itself {
            (RANDOM_MOVES * seats as u64).min((size.moves / 4.0).ceil() as u64)
        } else {
            0
        };
        let mut main = Batch { players, games: 0, random_moves, seats, tries_openings: false };
        main.games = match self.games {
            Some(games) => games,
            None => self.affordable(rules, start, &main, GAMES)?,
        };

        let rivals = match bout::distinct(&main.players)[..] {
            [weak @ Player::Strategy(Strategy::Random | Strategy::First)] => {
                // Only one seat thinks. If nothing else will do, this part may cost more.
                let nodes = WORK / SKILL_GAMES.0 / size.moves * seats as f64;
                let strong = size.player(rules, nodes)?.or(size.player(rules, OVERRUN * nodes)?);
                strong.map(|strong| vec![strong, weak.clone()])
            }
            [strong] => Some(vec![strong.clone(), RANDOM]),
            _ => None,
        };
        let mut skill = rivals.map(|players| Batch { players, random_moves: 0, ..main.clone() });
        if let Some(batch) = &mut skill {
            let games = self.affordable(rules, start, batch, SKILL_GAMES)?.min(main.games);
            batch.games = games.next_multiple_of(batch.cycle());
        }

        let choices = sample.iter().flat_map(|game| &game.opening).map(|it| it.choices).max();
        let first_moves = choices.map(|choices| Batch {
            games: main.games.next_multiple_of(choices * main.cycle()),
            tries_openings: true,
            ..main.clone()
        });
        Ok(Plan { main, skill, first_moves, sample })
    }

    /// How many games like these fit into the work, within limits.
    fn affordable(
        &self,
        rules: &mut Rules,
        start: &State,
        batch: &Batch,
        (wanted, most): (f64, f64),
    ) -> Result<usize> {
        let trial = Batch { games: TRIAL_GAMES, ..batch.clone() };
        let games = self.play_batch(rules, start, &trial, 0, &|| {})?;
        // The legal moves of each turn are made twice: to count them, and to choose one.
        let cost: u64 = games.iter().map(|game| game.nodes + 2 * game.choices).sum();
        let fitting = WORK * TRIAL_GAMES as f64 / cost as f64;
        let games = fitting.clamp(wanted, most).min(OVERRUN * fitting).max(FEWEST_GAMES);
        Ok(round_down(games) as usize)
    }

    /// Each game's seed is drawn from `seed`, so that near seeds share no games.
    pub(super) fn play_batch(
        &self,
        rules: &mut Rules,
        start: &State,
        batch: &Batch,
        seed: u64,
        progress: &(impl Fn() + Sync),
    ) -> Result<Vec<Summary>> {
        let mut random = crate::players::Random::seed_from_u64(seed);
        let seeds: Vec<u64> = (0..batch.games).map(|_| random.random()).collect();
        let cycle = batch.cycle();
        crew::share(rules, self.threads, batch.games, |rules, game| {
            let bout = Bout {
                players: &bout::rotated(&batch.players, batch.seats, game),
                budget: self.budget,
                most_moves: self.most_moves,
                stops_at_goal: false,
                counts_choices: true,
                first_choice: batch.tries_openings.then_some(game / cycle),
                random_moves: batch.random_moves,
            };
            let summary = bout.play(rules, start, seeds[game]);
            progress();
            summary
        })
    }
}

impl Batch {
    /// After how many games the players are back in their seats.
    fn cycle(&self) -> usize {
        if bout::distinct(&self.players).len() == 1 {
            1
        } else {
            self.seats.max(self.players.len())
        }
    }
}

impl Size {
    fn of(sample: &[Summary]) -> Size {
        let moves = sample.iter().map(|game| game.moves).sum::<u64>().max(1) as f64;
        let choices = sample.iter().map(|game| game.choices).sum::<u64>() as f64;
        Size { moves: moves / sample.len() as f64, branching: choices / moves }
    }

    /// A player that can do some good with this many nodes a move, if there is one.
    fn player(&self, rules: &mut Rules, nodes: f64) -> Result<Option<Player>> {
        // What it costs to follow each legal move with one random game, from the middle of a game.
        let round = self.branching * self.branching * self.moves / 2.0;
        if round <= nodes {
            let enough = (10.0 * round).max(1000.0);
            return Ok(Some(with_nodes(Strategy::MonteCarlo, nodes.min(enough))));
        }
        let can_search = self.branching <= nodes && rules.defines("estimate", 3)?;
        Ok(can_search.then(|| with_nodes(Strategy::AlphaBeta, nodes)))
    }
}

fn with_nodes(strategy: Strategy, nodes: f64) -> Player {
    Player::Budgeted(strategy, Budget { nodes: Some(round_down(nodes)), ..Budget::default() })
}

/// To 1, 2 or 5 times a power of ten.
fn round_down(number: f64) -> u64 {
    let whole = (number as u64).max(1);
    let power = 10_u64.pow(whole.ilog10());
    [5, 2].into_iter().find(|times| whole / power >= *times).unwrap_or(1) * power
}
