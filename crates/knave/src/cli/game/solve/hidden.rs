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
/// A longer name gets a line of its own, so that it does not push every row's moves off the screen.
const LONGEST_BESIDE: usize = 50;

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
    // What is left of a value of zero is only error.
    let is_noise = |value: f64| value.abs() < exploitability.min(0.00005);
    let values: Vec<_> = values.iter().map(|&it| if is_noise(it) { 0.0 } else { it }).collect();
    let mut lines = vec![
        format!("values: {}", listed(sides, &values, 4)),
        format!("exploitability: {}", number(*exploitability, 6)),
        format!("method: CFR+, {iterations} iterations over {positions} positions"),
    ];
    lines.extend(notes(equilibrium).into_iter().map(|note| format!("note: {note}")));
    let mut rows = Vec::new();
    for (side, decisions) in strategies {
        // A side that has one move has nothing to decide.
        let mut choices: Vec<_> = decisions.iter().filter(|it| it.moves.len() > 1).collect();
        choices.sort_by_key(|it| it.reach < LEAST_PRINTED);
        if !choices.is_empty() {
            let headings =
                vec![format!("{side} sees"), "in games".to_owned(), "and plays".to_owned()];
            rows.extend([Vec::new(), headings]);
            rows.extend(choices.into_iter().flat_map(rows_of));
        }
    }
    lines.extend(table::lines(&rows));
    Ok(writeln!(Output, "{}", lines.join("\n"))?)
}

fn rows_of(decision: &Decision) -> Vec<Vec<String>> {
    let percent = |probability: f64| format!("{:.1}%", 100.0 * probability);
    let least = LEAST_PRINTED.min(0.5 / decision.moves.len() as f64);
    let likely = decision.moves.iter().filter(|(_, probability)| *probability >= least);
    let moves: Vec<_> = likely.map(|(text, it)| format!("{text} {}", percent(*it))).collect();
    let row = |name| vec![name, format!("{:>6}", percent(decision.reach)), moves.join(", ")];
    let name = decision.name.clone();
    if name.chars().count() > LONGEST_BESIDE {
        vec![vec![name], row(String::new())]
    } else {
        vec![row(name)]
    }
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
