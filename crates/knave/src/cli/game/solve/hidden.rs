//! How the solution of a hidden game is printed.

use super::{by_side, listed, number};
use crate::cli::game::json::{self, Object};
use crate::cli::game::table;
use crate::cli::output::{Output, Result};
use knave_games::solve::{Decision, Equilibrium};
use serde::Serialize;
use std::io::Write;

/// A move that is less likely than this would print as 0%, and is left out.
const LEAST_PRINTED: f64 = 0.0005;

#[derive(Serialize)]
struct Answer {
    values: Object<f64>,
    exploitability: f64,
    converged: bool,
    iterations: u64,
    method: &'static str,
    notes: Vec<String>,
    positions: usize,
    strategy: Object<Object<Object<f64>>>,
}

pub fn print(equilibrium: &Equilibrium, as_json: bool) -> Result {
    let Equilibrium { sides, values, exploitability, iterations, positions, .. } = equilibrium;
    let strategies = sides.iter().zip(&equilibrium.strategies);
    if as_json {
        let entry = |it: &Decision| (it.name.clone(), it.moves.iter().cloned().collect());
        let strategy =
            strategies.map(|(side, it)| (side.to_string(), it.iter().map(entry).collect()));
        return json::print(&Answer {
            values: by_side(sides, values),
            exploitability: *exploitability,
            converged: *exploitability < equilibrium.target,
            iterations: *iterations,
            method: "CFR+",
            notes: notes(equilibrium),
            positions: *positions,
            strategy: strategy.collect(),
        });
    }
    let mut lines = vec![
        format!("values: {}", listed(sides, values, 4)),
        format!("exploitability: {}", number(*exploitability, 6)),
        format!("method: CFR+, {iterations} iterations over {positions} positions"),
    ];
    lines.extend(notes(equilibrium).into_iter().map(|note| format!("note: {note}")));
    let mut rows = Vec::new();
    for (side, decisions) in strategies {
        // A side that has one move has nothing to decide.
        let choices: Vec<_> = decisions.iter().filter(|it| it.moves.len() > 1).map(row).collect();
        if !choices.is_empty() {
            let headings =
                vec![format!("{side} sees"), "in games".to_owned(), "and plays".to_owned()];
            rows.extend([Vec::new(), headings].into_iter().chain(choices));
        }
    }
    lines.extend(table::lines(&rows));
    Ok(writeln!(Output, "{}", lines.join("\n"))?)
}

fn row(decision: &Decision) -> Vec<String> {
    let percent = |probability: f64| format!("{:.1}%", 100.0 * probability);
    let least = LEAST_PRINTED.min(0.5 / decision.moves.len() as f64);
    let likely = decision.moves.iter().filter(|(_, probability)| *probability >= least);
    let moves: Vec<_> = likely.map(|(text, it)| format!("{text} {}", percent(*it))).collect();
    vec![decision.name.clone(), format!("{:>6}", percent(decision.reach)), moves.join(", ")]
}

fn notes(equilibrium: &Equilibrium) -> Vec<String> {
    let target = equilibrium.target;
    let short = (equilibrium.exploitability >= target).then(|| {
        format!(
            "it stopped before exploitability was under {target}, so this is not yet an equilibrium"
        )
    });
    let general = (!equilibrium.is_pure_conflict).then(|| {
        "this is not a game for two whose scores have a fixed total, so CFR+ need not converge, and \
         other equilibria may have other values"
            .to_owned()
    });
    short.into_iter().chain(general).collect()
}
