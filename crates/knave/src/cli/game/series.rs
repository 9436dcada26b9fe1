//! `knave game match`.

use super::json::{self, Object};
use super::progress;
use super::setup::{Setup, Thinking, players, warn_of_caveats};
use crate::cli::options::Threads;
use crate::cli::output::{Output, Result};
use clap::{Args, value_parser};
use knave_games::{Player, Series, SideTally, Tally};
use serde::Serialize;
use std::io::Write;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    setup: Setup,
    /// In the order in which they first move: first, random, alphabeta, expectimax, mcts, ismcts,
    /// or the name of a predicate from a state to a move. A budget may follow, as in mcts:1000,
    /// mcts:50ms or alphabeta:4ply
    #[arg(long, value_name = "A,B", value_delimiter = ',', required = true)]
    players: Vec<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// After each game, move every player up a seat, and give the results by player too
    #[arg(long)]
    swap: bool,
    #[command(flatten)]
    thinking: Thinking,
    /// Leave a game unfinished after N moves
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_moves: u64,
    /// End a game for one as soon as it is won, as when 2048 is made
    #[arg(long)]
    until_goal: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result {
    let (mut rules, start) = options.setup.load()?;
    let series = Series {
        players: players(&options.players, &mut rules)?,
        budget: options.thinking.budget(),
        games: options.games as usize,
        seed: options.thinking.seed_or_random(),
        threads: options.threads.count().get(),
        most_moves: options.max_moves,
        stops_at_goal: options.until_goal,
    };
    let bar = progress::of_games(series.games)?;
    let tally = if options.swap {
        series.play_swapping(&mut rules, &start, || bar.inc(1))
    } else {
        series.play(&mut rules, &start, || bar.inc(1))
    };
    bar.finish_and_clear();
    warn_of_caveats(&rules);
    if options.json {
        return json::print(&as_json(&series, &tally?, options.swap));
    }
    Ok(writeln!(Output, "{}", as_text(&series, &tally?, options.swap))?)
}

/// As it is in the first game.
fn seating<'a>(
    series: &'a Series,
    tally: &'a Tally,
) -> impl Iterator<Item = (&'a SideTally, &'a Player)> {
    let rest = series.players.last().into_iter().cycle();
    tally.sides.iter().zip(series.players.iter().chain(rest))
}

#[derive(Serialize)]
struct Answer {
    games: usize,
    wins: Object<usize>,
    draws: usize,
    losses: usize,
    unfinished: usize,
    mean_scores: Object<f64>,
    players: Object<String>,
    moves: u64,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    wins_by_player: Option<Object<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_scores_by_player: Option<Object<f64>>,
}

fn as_json(series: &Series, tally: &Tally, has_swapped: bool) -> Answer {
    let players = || tally.players.iter().map(|it| (it.player.to_string(), it));
    let sides = || tally.sides.iter();
    Answer {
        games: tally.games,
        wins: sides().map(|it| (it.side.to_string(), it.wins)).collect(),
        draws: tally.draws,
        losses: tally.losses,
        unfinished: tally.unfinished,
        mean_scores: sides()
            .filter_map(|it| Some((it.side.to_string(), it.mean_score()?)))
            .collect(),
        players: seating(series, tally)
            .map(|(it, player)| (it.side.to_string(), player.to_string()))
            .collect(),
        moves: tally.moves,
        seed: series.seed,
        wins_by_player: has_swapped.then(|| players().map(|(name, it)| (name, it.wins)).collect()),
        mean_scores_by_player: has_swapped
            .then(|| players().filter_map(|(name, it)| Some((name, it.mean_score()?))).collect()),
    }
}

fn as_text(series: &Series, tally: &Tally, has_swapped: bool) -> String {
    let mut lines = vec![format!("games: {}", tally.games)];
    let players = if has_swapped { &tally.players[..] } else { &[] };
    lines.extend(players.iter().map(|it| format!("wins for {}: {}", it.player, it.wins)));
    for (side, player) in seating(series, tally) {
        let seated = if has_swapped { String::new() } else { format!(" ({player})") };
        lines.push(format!("wins for {}{seated}: {}", side.side, side.wins));
    }
    lines.push(format!("draws: {}", tally.draws));
    lines.extend((tally.losses > 0).then(|| format!("losses: {}", tally.losses)));
    lines.extend((tally.unfinished > 0).then(|| format!("unfinished: {}", tally.unfinished)));
    let by_player = players.iter().map(|it| (it.player.to_string(), it.mean_score()));
    let by_side = tally.sides.iter().map(|it| (it.side.to_string(), it.mean_score()));
    for (name, mean) in by_player.chain(by_side) {
        lines.extend(mean.map(|mean| format!("mean score of {name}: {mean:.2}")));
    }
    lines.push(format!("moves: {}\nseed: {}", tally.moves, series.seed));
    lines.join("\n")
}
