//! `knave game count`.

use super::json::{self, Object, Whole};
use super::setup::Setup;
use crate::cli::options::Threads;
use crate::cli::output::{Output, Result};
use clap::Args;
use knave_games::count::{Census, Counter, Natural};
use knave_games::gdl::Plies;
use knave_games::{Game, Rules, State, Status};
use serde::Serialize;
use std::io::Write;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    setup: Setup,
    /// Count the sequences of exactly N plies; for chess this is perft
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Count different positions, and not the ways to them
    #[arg(long)]
    distinct: bool,
    /// Give the count after each first move, and then the whole
    #[arg(long)]
    divide: bool,
    /// Give up when there are more than N positions to remember
    #[arg(long, value_name = "N", default_value_t = 2_000_000)]
    max_positions: usize,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    total: Total<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by_move: Option<Object<Whole<'a>>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Total<'a> {
    AtDepth {
        depth: u32,
        count: Whole<'a>,
    },
    Census {
        games: Whole<'a>,
        positions: u64,
        wins: Object<Whole<'a>>,
        draws: Whole<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        losses: Option<Whole<'a>>,
    },
}

pub fn run(options: &Options) -> Result {
    let plies = if options.depth.is_some() { Plies::Unscored } else { Plies::Joint };
    let (mut rules, start) = options.setup.load_with(plies)?;
    let parts = options.divide.then(|| options.parts(&mut rules, &start)).transpose()?;
    let print = |total: Total, lines: Vec<String>| -> Result {
        if options.json {
            return json::print(&Answer { total, by_move: parts.as_deref().map(counts) });
        }
        let parts = parts.iter().flatten().map(|(by, count)| format!("{by}: {count}"));
        Ok(writeln!(Output, "{}", parts.chain(lines).collect::<Vec<_>>().join("\n"))?)
    };
    if let Some(depth) = options.depth {
        let count = match &parts {
            Some(parts) if !options.distinct => parts.iter().map(|(_, count)| count).sum(),
            _ => options.count(&mut rules, &start, Some(depth))?,
        };
        return print(Total::AtDepth { depth, count: Whole(&count) }, vec![count.to_string()]);
    }
    let census = options.counter().census(&mut rules, &start)?;
    let total = Total::Census {
        games: Whole(&census.games),
        positions: census.positions,
        wins: counts(&census.wins),
        draws: Whole(&census.draws),
        losses: (!census.losses.is_zero()).then_some(Whole(&census.losses)),
    };
    let positions = || vec![census.positions.to_string()];
    print(total, if options.distinct { positions() } else { census_lines(&census) })
}

impl Options {
    fn counter(&self) -> Counter {
        Counter { threads: self.threads.count().get(), most_positions: self.max_positions }
    }

    fn count(&self, rules: &mut Rules, state: &State, depth: Option<u32>) -> Result<Natural> {
        let counter = self.counter();
        Ok(match (depth, self.distinct) {
            (Some(depth), false) => counter.sequences(rules, state, depth)?.into(),
            (Some(depth), true) => counter.positions(rules, state, depth)?.into(),
            (None, false) => counter.census(rules, state)?.games,
            (None, true) => counter.census(rules, state)?.positions.into(),
        })
    }

    /// The count after each first move.
    fn parts(&self, rules: &mut Rules, start: &State) -> Result<Vec<(String, Natural)>> {
        let rest = self.depth.map(|depth| {
            depth.checked_sub(1).ok_or("--divide needs a first move, so --depth cannot be 0")
        });
        let rest = rest.transpose()?;
        let is_over = matches!(rules.status(start)?, Status::Over(_));
        let steps = if is_over { Vec::new() } else { rules.steps(start)? };
        let next: Vec<State> = steps.iter().map(|step| step.next.clone()).collect();
        let counts: Vec<Natural> = match rest {
            Some(depth) if !self.distinct => {
                let counts = self.counter().sequences_of_each(rules, &next, depth)?;
                counts.into_iter().map(Natural::from).collect()
            }
            _ => next.iter().map(|it| self.count(rules, it, rest)).collect::<Result<_>>()?,
        };
        let parts = steps.iter().zip(counts);
        parts.map(|(step, count)| Ok((rules.move_text(start, &step.action)?, count))).collect()
    }
}

fn counts(counts: &[(impl ToString, Natural)]) -> Object<Whole<'_>> {
    counts.iter().map(|(name, count)| (name.to_string(), Whole(count))).collect()
}

fn census_lines(census: &Census) -> Vec<String> {
    let mut lines =
        vec![format!("games: {}", census.games), format!("positions: {}", census.positions)];
    lines.extend(census.wins.iter().map(|(side, wins)| format!("wins for {side}: {wins}")));
    lines.push(format!("draws: {}", census.draws));
    lines.extend((!census.losses.is_zero()).then(|| format!("losses: {}", census.losses)));
    lines
}
