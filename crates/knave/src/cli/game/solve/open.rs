//! How the solution of an open game is printed.

use super::{by_side, listed, number};
use crate::cli::game::json::{self, Object};
use crate::cli::game::table;
use crate::cli::output::{Output, Result};
use knave_games::solve::{Analysis, Method, MoveValue, Outcome};
use serde::Serialize;
use std::io::Write;

const DIGITS: usize = 6;

#[derive(Serialize)]
struct Answer<'a> {
    values: Object<f64>,
    plies: Option<u32>,
    turn: Option<String>,
    best_moves: Vec<&'a str>,
    moves: Object<Move>,
    method: &'a str,
    assumes: Vec<&'a str>,
    positions: usize,
    position: &'a str,
}

#[derive(Serialize)]
struct Move {
    values: Option<Object<f64>>,
    plies: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    probability: Option<f64>,
}

pub fn print(analysis: &Analysis, position: &str, as_json: bool) -> Result {
    let sides = &analysis.sides;
    let best = analysis.moves.iter().filter(|it| it.is_best).map(|it| it.text.as_str());
    let best_moves: Vec<_> = best.collect();
    let turn = match analysis.mover {
        Some(mover) => Some(sides[mover].to_string()),
        None => (!analysis.moves.is_empty()).then(|| "chance".to_owned()),
    };
    let method = match analysis.method {
        Method::Induction { .. } if analysis.can_repeat => "retrograde analysis",
        Method::Induction { .. } => "backward induction",
        Method::Pruning { .. } => "alpha-beta",
    };
    if as_json {
        let entry = |it: &MoveValue| {
            let values = it.outcome.as_ref().map(|outcome| by_side(sides, &outcome.values));
            let plies = it.outcome.as_ref().and_then(|outcome| outcome.plies);
            (it.text.clone(), Move { values, plies, probability: it.odds })
        };
        return json::print(&Answer {
            values: by_side(sides, &analysis.outcome.values),
            plies: analysis.outcome.plies,
            turn,
            best_moves,
            moves: analysis.moves.iter().map(entry).collect(),
            method,
            assumes: assumptions(analysis),
            positions: analysis.positions,
            position,
        });
    }
    let mut lines = vec![format!("values: {}", listed(sides, &analysis.outcome.values, DIGITS))];
    lines.extend(result(analysis, &analysis.outcome).map(|result| format!("result: {result}")));
    if let Some(turn) = turn {
        lines.extend(
            (!best_moves.is_empty())
                .then(|| format!("best moves for {turn}: {}", best_moves.join(", "))),
        );
        lines.extend([String::new(), moves_table(analysis), String::new()]);
    }
    let unsettled: Vec<_> = analysis
        .moves
        .iter()
        .filter(|it| it.outcome.is_none())
        .map(|it| it.text.as_str())
        .collect();
    lines.extend(
        (!unsettled.is_empty())
            .then(|| format!("not settled, but no better: {}", unsettled.join(", "))),
    );
    lines.push(format!("position: {position}"));
    lines.push(format!("method: {method}, over {} positions", analysis.positions));
    lines.extend(assumptions(analysis).into_iter().map(|it| format!("assumes: {it}")));
    Ok(writeln!(Output, "{}", lines.join("\n"))?)
}

fn moves_table(analysis: &Analysis) -> String {
    let odds = analysis.mover.is_none().then(|| "odds".to_owned());
    let sides = analysis.sides.iter().map(ToString::to_string);
    let headings = ["move".to_owned()].into_iter().chain(odds).chain(sides).chain([String::new()]);
    let row = |it: &MoveValue| {
        let outcome = it.outcome.as_ref()?;
        let numbers = it.odds.iter().chain(&outcome.values).map(|&value| number(value, DIGITS));
        let result = result(analysis, outcome).unwrap_or_default();
        Some([it.text.clone()].into_iter().chain(numbers).chain([result]).collect())
    };
    let rows = [headings.collect()].into_iter().chain(analysis.moves.iter().filter_map(row));
    table::lines(&rows.collect::<Vec<_>>()).join("\n")
}

/// With chance about, the values are only averages, and promise no result.
fn result(analysis: &Analysis, outcome: &Outcome) -> Option<String> {
    let word = if matches!(analysis.method, Method::Pruning { .. }) { "within" } else { "in" };
    let when = match outcome.plies {
        None | Some(0) => String::new(),
        Some(1) => " in 1 ply".to_owned(),
        Some(plies) => format!(" {word} {plies} plies"),
    };
    match outcome.leader() {
        _ if analysis.has_chance => None,
        Some(leader) => Some(format!("{} wins{when}", analysis.sides[leader])),
        None if analysis.sides.len() > 1 => Some("draw".to_owned()),
        None => {
            Some(if outcome.plies.is_some() { format!("ends{when}") } else { "no end".to_owned() })
        }
    }
}

fn assumptions(analysis: &Analysis) -> Vec<&'static str> {
    let method = match analysis.method {
        Method::Induction { rests_on_ties: false } => None,
        Method::Induction { rests_on_ties: true } => Some(
            "each side plays for its own score; of equal moves it takes the worst for the others, \
             and then the first",
        ),
        Method::Pruning { has_one_margin: false } => {
            Some("the two scores always have the same total, as in every ending seen")
        }
        Method::Pruning { has_one_margin: true } => {
            Some("every win has the same scores, and so has every draw, as in all the endings seen")
        }
    };
    let endless = analysis.can_repeat && matches!(analysis.method, Method::Induction { .. });
    method.into_iter().chain(endless.then_some("endless play is a draw, worth 0 to all")).collect()
}
