//! `knave game best`.

use super::json;
use super::setup::{Opening, Setup, Thinking};
use crate::cli::output::{Output, Result};
use clap::Args;
use knave_games::{Forecast, Player};
use serde_json::Value;
use std::io::Write;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    opening: Opening,
    /// Who chooses: first, random, alphabeta, expectimax, mcts, or a predicate's name
    #[arg(long, alias = "players", value_name = "NAME", default_value = "alphabeta")]
    player: String,
    #[command(flatten)]
    thinking: Thinking,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result {
    let (mut rules, start) = options.setup.load()?;
    let player = Player::named(&options.player, &mut rules)?;
    if player == Player::Human {
        return Err("`best` needs a player that is not human".into());
    }
    let record = options.opening.record(&mut rules, start, options.thinking.seed.unwrap_or(0))?;
    let advice = record.advice(&mut rules, &player, options.thinking.budget())?;

    let (mut line, mut state) = (Vec::new(), record.state());
    for step in std::iter::once(&advice.step).chain(&advice.sequel) {
        line.push(rules.move_text(state, &step.action)?);
        state = &step.next;
    }
    // Chance or --moves may have led away from the position that was given.
    let position = rules.position_text(record.state())?;
    if options.json {
        let (value, result, plies) = match advice.forecast {
            Some(Forecast::Win { plies }) => (Some(1.0), Some("win"), Some(plies)),
            Some(Forecast::Loss { plies }) => (Some(-1.0), Some("loss"), Some(plies)),
            Some(Forecast::Draw) => (Some(0.0), Some("draw"), None),
            Some(Forecast::Exact(value) | Forecast::Guess(value)) => (Some(value), None, None),
            None => (None, None, None),
        };
        let is_exact = !matches!(advice.forecast, None | Some(Forecast::Guess(_)));
        let fields: [(_, Value); _] = [
            ("move", line[0].clone().into()),
            ("value", value.into()),
            ("exact", is_exact.into()),
            ("result", result.into()),
            ("plies", plies.into()),
            ("line", line.into()),
            ("depth", advice.depth.into()),
            ("nodes", advice.nodes.into()),
            ("position", position.into()),
        ];
        return Ok(writeln!(Output, "{}", json::object(fields))?);
    }
    let value = advice.forecast.map_or("unknown".to_owned(), |forecast| forecast.to_string());
    writeln!(Output, "{}\nvalue: {value}\nline: {}", line[0], line.join(" "))?;
    writeln!(Output, "depth: {}\nnodes: {}\nposition: {position}", advice.depth, advice.nodes)?;
    Ok(())
}
