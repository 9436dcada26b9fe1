//! `knave game best`.

use super::json;
use super::setup::{Opening, Setup, Thinking, warn_of_caveats};
use crate::cli::output::{Output, Result, tell};
use clap::Args;
use knave_games::{Forecast, Player, Standing};
use serde::Serialize;
use std::io::Write;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    opening: Opening,
    /// Who chooses: first, random, alphabeta, expectimax, mcts, ismcts, or a predicate's name. A budget may
    /// follow, as in mcts:1000, mcts:50ms or alphabeta:4ply
    #[arg(long, alias = "players", value_name = "NAME", default_value = "alphabeta")]
    player: String,
    #[command(flatten)]
    thinking: Thinking,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    r#move: &'a str,
    value: Option<f64>,
    exact: bool,
    result: Option<&'a str>,
    plies: Option<u32>,
    /// How many random games the value is the mean of.
    games: Option<u32>,
    line: &'a [String],
    depth: u32,
    nodes: u64,
    position: &'a str,
    /// The moves of chance that led to the position.
    dealt: &'a [&'a str],
    seed: u64,
}

pub fn run(options: &Options) -> Result {
    let (mut rules, start) = options.setup.load()?;
    let player = Player::named(&options.player, &mut rules)?;
    if player == Player::Human {
        return Err("`best` needs a player that is not human".into());
    }
    let seed = options.thinking.seed.unwrap_or(0);
    let record = options.opening.record(&mut rules, start, seed)?;
    let advice = record.advice(&mut rules, &player, options.thinking.budget())?;
    warn_of_caveats(&rules);

    let (mut line, mut state) = (Vec::new(), record.state());
    for step in std::iter::once(&advice.step).chain(&advice.sequel) {
        line.push(rules.move_text(state, &step.action)?);
        state = &step.next;
    }
    // Chance or --moves may have led away from the position that was given.
    let Standing::Turn(side) = record.standing() else { return Err("the game is over".into()) };
    let view = rules.view(record.state(), side)?;
    let position = rules.position_text(&view)?;
    let plies = record.plies_seen_by(&mut rules, side)?;
    let dealt = plies.iter().filter(|ply| ply.side.is_none()).map(|ply| ply.text.as_str());
    let dealt: Vec<&str> = dealt.collect();
    if !dealt.is_empty() && options.thinking.seed.is_none() {
        tell(format_args!(
            "note: chance dealt the position `{position}`; ask about your own with --position"
        ));
    }
    if options.json {
        let (value, result, plies, games) = match advice.forecast {
            Some(Forecast::Win { plies }) => (Some(1.0), Some("win"), Some(plies), None),
            Some(Forecast::Loss { plies }) => (Some(-1.0), Some("loss"), Some(plies), None),
            Some(Forecast::Draw) => (Some(0.0), Some("draw"), None, None),
            Some(Forecast::Exact(value) | Forecast::Guess(value)) => {
                (Some(value), None, None, None)
            }
            Some(Forecast::Sample { mean, games }) => (Some(mean), None, None, Some(games)),
            None => (None, None, None, None),
        };
        return json::print(&Answer {
            r#move: &line[0],
            value,
            exact: !matches!(
                advice.forecast,
                None | Some(Forecast::Guess(_) | Forecast::Sample { .. })
            ),
            result,
            plies,
            games,
            line: &line,
            depth: advice.depth,
            nodes: advice.nodes,
            position: &position,
            dealt: &dealt,
            seed,
        });
    }
    let value = advice.forecast.map_or("unknown".to_owned(), |forecast| forecast.to_string());
    writeln!(Output, "{}\nvalue: {value}\nline: {}", line[0], line.join(" "))?;
    writeln!(Output, "depth: {}\nnodes: {}\nposition: {position}", advice.depth, advice.nodes)?;
    if !dealt.is_empty() {
        writeln!(Output, "dealt: {} (by chance, with --seed {seed})", dealt.join(" "))?;
    }
    Ok(())
}
