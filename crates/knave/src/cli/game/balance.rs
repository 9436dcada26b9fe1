//! `knave game balance`.

use super::json::{self, Object};
use super::setup::{Setup, Thinking, players, warn_of_caveats};
use super::{progress, table};
use crate::cli::options::Threads;
use crate::cli::output::{Output, Result};
use crate::cli::svg_file::SvgFile;
use clap::{Args, value_parser};
use knave_games::balance::{Contest, Entry, Estimate, Gap, Report, Share, Study};
use serde::Serialize;
use std::io::Write;
use std::path::PathBuf;

/// Of more first moves than this, only the best and the worst are printed.
const MOST_MOVES: usize = 12;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    setup: Setup,
    /// Who plays, such as random or mcts:100,mcts:10000; players that differ take each seat in turn
    /// [default: as strong as the game's size allows]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    players: Vec<String>,
    /// How many games to play for the seats, and again for the first moves [default: 20 to 1000,
    /// by what they cost]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    #[command(flatten)]
    thinking: Thinking,
    /// Leave a game unfinished after N moves
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    max_moves: u64,
    #[command(flatten)]
    threads: Threads,
    /// Also draw the results as charts, in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result {
    let svg = options.svg.as_deref().map(SvgFile::new).transpose()?;
    let (mut rules, start) = options.setup.load()?;
    let study = Study {
        players: players(&options.players, &mut rules)?,
        budget: options.thinking.budget(),
        games: options.games.map(|games| games as usize),
        seed: options.thinking.seed_or_random(),
        threads: options.threads.count().get(),
        most_moves: options.max_moves,
    };
    let spinner = progress::spinner("playing a few games to see what they cost");
    let plan = study.plan(&mut rules, &start);
    spinner.finish_and_clear();
    let plan = plan?;
    let bar = progress::of_games(plan.games())?;
    let report = study.run(&mut rules, &start, &plan, || bar.inc(1));
    bar.finish_and_clear();
    warn_of_caveats(&rules);
    let report = report?;
    // Neither is lost if the other cannot be written.
    let drawn = svg.map_or(Ok(()), |file| file.write(&report.svg(&options.setup.game)));
    if options.json {
        json::print(&Answer::new(&report, study.seed))?;
    } else {
        writeln!(Output, "{}", as_text(&report, study.seed))?;
    }
    drawn
}

fn as_text(report: &Report, seed: u64) -> String {
    let mut all = rows("seat", report.seats.entries.iter());
    let others = [
        ("who starts", report.starter),
        ("draws", Some(report.draws).filter(|it| it.count > 0 || report.seats.entries.len() > 1)),
        ("losses", Some(report.losses).filter(|it| it.count > 0)),
        ("unfinished", Some(report.unfinished).filter(|it| it.count > 0)),
    ];
    for (name, share) in others {
        let games = report.seats.games.to_string();
        all.extend(
            share.map(|it| vec![name.to_owned(), games, it.rate.as_percentage(), String::new()]),
        );
    }
    if let Some(skill) = &report.skill {
        all.push(Vec::new());
        all.extend(rows("player", skill.entries.iter()));
    }
    if let Some(moves) = &report.first_moves {
        let mut moves = rows("first move", moves.ranked().into_iter());
        if let left_out @ 2.. = moves.len().saturating_sub(MOST_MOVES + 1) {
            let first = 1 + MOST_MOVES / 2;
            moves.splice(first..first + left_out, [vec![format!("({left_out} more)")]]);
        }
        all.push(Vec::new());
        all.extend(moves);
    }
    let length = &report.length;
    let facts = [
        format!(
            "length: {} moves on average; shortest {}, median {}, longest {}",
            length.mean.as_number(),
            length.shortest,
            length.median,
            length.longest
        ),
        format!("branching: {:.1} legal moves at a turn", report.branching),
        format!("seed: {seed}"),
        "Brackets give 95% confidence intervals.".to_owned(),
    ];
    [report.verdict().join("\n"), table::lines(&all).join("\n"), facts.join("\n")].join("\n\n")
}

fn rows<'a>(heading: &str, entries: impl Iterator<Item = &'a Entry>) -> Vec<Vec<String>> {
    let row = |entry: &Entry| {
        let score = entry.mean_score.map(Estimate::as_number).unwrap_or_default();
        vec![entry.name.clone(), entry.games.to_string(), entry.wins.rate.as_percentage(), score]
    };
    let headings = [heading, "games", "wins", "mean score"].map(str::to_owned).to_vec();
    [headings].into_iter().chain(entries.map(row)).collect()
}

#[derive(Serialize)]
struct Answer {
    games: usize,
    players: Vec<String>,
    seats: Object<Showing>,
    seat_gaps: Gaps,
    #[serde(skip_serializing_if = "Option::is_none")]
    starter: Option<Count>,
    draws: Count,
    losses: Count,
    unfinished: Count,
    length: Length,
    branching: f64,
    skill: Object<Showing>,
    skill_gaps: Option<Gaps>,
    first_moves: Object<Showing>,
    first_move_gaps: Option<Gaps>,
    verdict: Vec<String>,
    seed: u64,
}

#[derive(Serialize)]
struct Showing {
    games: usize,
    wins: Count,
    score: Option<Mean>,
}

#[derive(Serialize)]
struct Count {
    count: usize,
    rate: f64,
    interval: [f64; 2],
}

#[derive(Serialize)]
struct Mean {
    mean: f64,
    interval: [f64; 2],
}

#[derive(Serialize)]
struct Length {
    #[serde(flatten)]
    mean: Mean,
    shortest: u64,
    median: u64,
    longest: u64,
}

#[derive(Serialize)]
struct Gaps {
    wins: Option<Difference>,
    score: Option<Difference>,
}

#[derive(Serialize)]
struct Difference {
    best: String,
    worst: String,
    #[serde(flatten)]
    size: Mean,
    clear: bool,
}

impl Answer {
    fn new(report: &Report, seed: u64) -> Answer {
        let knave_games::balance::Length { mean, shortest, median, longest, .. } = report.length;
        Answer {
            games: report.seats.games,
            players: report.players.iter().map(ToString::to_string).collect(),
            seats: report.seats.entries.iter().map(showing).collect(),
            seat_gaps: gaps(&report.seats),
            starter: report.starter.map(count),
            draws: count(report.draws),
            losses: count(report.losses),
            unfinished: count(report.unfinished),
            length: Length { mean: mean.into(), shortest, median, longest },
            branching: report.branching,
            skill: report.skill.iter().flat_map(|it| &it.entries).map(showing).collect(),
            skill_gaps: report.skill.as_ref().map(gaps),
            first_moves: report.first_moves.iter().flat_map(Contest::ranked).map(showing).collect(),
            first_move_gaps: report.first_moves.as_ref().map(gaps),
            verdict: report.verdict(),
            seed,
        }
    }
}

impl From<Estimate> for Mean {
    fn from(estimate: Estimate) -> Mean {
        Mean { mean: estimate.value, interval: [estimate.low, estimate.high] }
    }
}

fn count(Share { count, rate }: Share) -> Count {
    Count { count, rate: rate.value, interval: [rate.low, rate.high] }
}

fn showing(entry: &Entry) -> (String, Showing) {
    let (wins, score) = (count(entry.wins), entry.mean_score.map(Mean::from));
    (entry.name.clone(), Showing { games: entry.games, wins, score })
}

fn gaps(contest: &Contest) -> Gaps {
    let difference = |gap: Gap| Difference {
        best: contest.entries[gap.leader].name.clone(),
        worst: contest.entries[gap.trailer].name.clone(),
        size: gap.size.into(),
        clear: gap.is_clear,
    };
    Gaps { wins: contest.by_wins.map(difference), score: contest.by_score.map(difference) }
}
