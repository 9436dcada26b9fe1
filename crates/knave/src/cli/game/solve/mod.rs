//! `knave game solve`.

mod hidden;
mod open;

use super::json::Object;
use super::progress;
use super::setup::Setup;
use crate::cli::options::{Threads, duration};
use crate::cli::output::{Result, tell};
use clap::{Args, value_parser};
use knave_games::solve::{Finish, Progress, Solution, Solver};
use knave_games::{History, Ply, Record, Rules, Side, State};
use std::time::Duration;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    setup: Setup,
    /// Make these moves first, such as 'e4 e5 Nf3' or a game in PGN
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Fix what chance does between those moves [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give up when it takes more than N positions
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u32).range(1..))]
    max_positions: u32,
    /// In a hidden game, stop when exploitability is under X [default: 0.0001, or 0.001 if that is slow]
    #[arg(long, value_name = "X", value_parser = target)]
    target: Option<f64>,
    /// In a hidden game, stop after N iterations of CFR+
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    iterations: Option<u64>,
    /// In a hidden game, stop iterating after this long, such as 500ms or 60s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn target(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("expected a number that is not negative, such as 0.001")
}

pub fn run(options: &Options) -> Result {
    let (mut rules, start) = options.setup.load()?;
    let record = options.after_moves(&mut rules, &start)?;
    let no_history = History::default();
    let (start, history) =
        record.as_ref().map_or((&start, &no_history), |it| (it.state(), it.history()));
    let solver = Solver {
        threads: options.threads.count().get(),
        most_positions: options.max_positions as usize,
        finish: Finish {
            target: options.target,
            iterations: options.iterations,
            time: options.time,
        },
    };
    let spinner = progress::spinner("solving");
    let solution = solver.solve(&mut rules, start, history, &|progress| {
        spinner.set_message(match progress {
            Progress::Positions(positions) => format!("{positions} positions"),
            Progress::Iterations { iterations, exploitability } => {
                format!("exploitability {exploitability:.6} after {iterations} iterations")
            }
        });
    });
    spinner.finish_and_clear();
    match solution? {
        Solution::Open(analysis) => {
            open::print(&analysis, &rules.position_text(start)?, options.json)
        }
        Solution::Hidden(equilibrium) => {
            // Only now are the sides known that have yet to move.
            if let Some(record) = &record {
                check_no_secret(&mut rules, record, &equilibrium.sides)?;
            }
            if *start != rules.start()? {
                let position = rules.position_text(start)?;
                tell(format_args!(
                    "note: every player is taken to know that play starts from `{position}`"
                ));
            }
            hidden::print(&equilibrium, options.json)
        }
    }
}

impl Options {
    /// With no moves to make, chance has dealt nothing, and all that it may deal is solved.
    fn after_moves(&self, rules: &mut Rules, start: &State) -> Result<Option<Record>> {
        let Some(moves) = self.moves.as_deref().filter(|moves| !moves.trim().is_empty()) else {
            return Ok(None);
        };
        let record = Record::from_move_list(rules, start.clone(), self.seed.unwrap_or(0), moves)?;
        check_no_secret(rules, &record, record.sides())?;
        if self.seed.is_none() && record.plies().any(|ply| ply.side.is_none()) {
            let position = rules.position_text(record.state())?;
            tell(format_args!(
                "note: chance dealt the position `{position}`; ask about your own with --position"
            ));
        }
        Ok(Some(record))
    }
}

fn check_no_secret(rules: &mut Rules, record: &Record, sides: &[Side]) -> Result {
    for side in sides {
        let plies = record.plies_seen_by(rules, side)?;
        if rules.view(record.state(), side)? != *record.state()
            && plies.iter().any(|ply| ply.text == Ply::UNSEEN)
        {
            return Err(format!(
                "after --moves something is hidden from {side}, and to solve from there would \
                 give it away: solve the whole game, and look the position up in its table"
            )
            .into());
        }
    }
    Ok(())
}

fn by_side(sides: &[Side], values: &[f64]) -> Object<f64> {
    sides.iter().map(Side::to_string).zip(values.iter().copied()).collect()
}

/// As in `x 1, o -0.25`.
fn listed(sides: &[Side], values: &[f64], digits: usize) -> String {
    let entries =
        sides.iter().zip(values).map(|(side, &it)| format!("{side} {}", number(it, digits)));
    entries.collect::<Vec<_>>().join(", ")
}

/// With no zeros at the end, and never 0 for what is only small.
fn number(value: f64, digits: usize) -> String {
    let text = format!("{value:.digits$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "0" | "-0" if value != 0.0 => format!("{value:.1e}"),
        text => text.to_owned(),
    }
}
