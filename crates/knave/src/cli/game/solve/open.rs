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
    values: Option<Object<f64>>,
    result: Option<String>,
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
    result: Option<String>,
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
        Method::Pruning | Method::PruningForResult => "alpha-beta",
    };
    let values = |outcome: &Outcome| has_scores(analysis).then(|| by_side(sides, &outcome.values));
    if as_json {
        let entry = |it: &MoveValue| {
            let outcome = it.outcome.as_ref();
            let entry = Move {
                values: outcome.and_then(values),
                result: outcome.and_then(|outcome| result(analysis, outcome)),
                plies: outcome.and_then(|outcome| outcome.plies),
                probability: it.odds,
            };
            (it.text.clone(), entry)
        };
        return json::print(&Answer {
            values: values(&analysis.outcome),
            result: result(analysis, &analysis.outcome),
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
    let mut lines = Vec::new();
    if has_scores(analysis) {
        lines.push(format!("values: {}", listed(sides, &analysis.outcome.values, DIGITS)));
    }
    lines.extend(timed_result(analysis, &analysis.outcome).map(|it| format!("result: {it}")));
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

fn has_scores(analysis: &Analysis) -> bool {
    analysis.method != Method::PruningForResult
}

fn moves_table(analysis: &Analysis) -> String {
    let odds = analysis.mover.is_none().then(|| "odds".to_owned());
    let sides = analysis.sides.iter().filter(|_| has_scores(analysis)).map(ToString::to_string);
    let headings = ["move".to_owned()].into_iter().chain(odds).chain(sides).chain([String::new()]);
    let row = |it: &MoveValue| {
        let outcome = it.outcome.as_ref()?;
        let values = outcome.values.iter().filter(|_| has_scores(analysis));
        let numbers = it.odds.iter().chain(values).map(|&value| number(value, DIGITS));
        let result = timed_result(analysis, outcome).unwrap_or_default();
        Some([it.text.clone()].into_iter().chain(numbers).chain([result]).collect())
    };
    let rows = [headings.collect()].into_iter().chain(analysis.moves.iter().filter_map(row));
    table::lines(&rows.collect::<Vec<_>>()).join("\n")
}

/// With chance about, the values are only averages, and promise no result.
fn result(analysis: &Analysis, outcome: &Outcome) -> Option<String> {
    match outcome.leader() {
        _ if analysis.has_chance => None,
        Some(leader) => Some(format!("{} wins", analysis.sides[leader])),
        None if analysis.sides.len() > 1 => Some("draw".to_owned()),
        None => Some(if outcome.plies.is_some() { "ends" } else { "no end" }.to_owned()),
    }
}

fn timed_result(analysis: &Analysis, outcome: &Outcome) -> Option<String> {
    let word = if matches!(analysis.method, Method::Induction { .. }) { "in" } else { "within" };
    let when = match outcome.plies {
        None | Some(0) => String::new(),
        Some(1) => " in 1 ply".to_owned(),
        Some(plies) => format!(" {word} {plies} plies"),
    };
    Some(result(analysis, outcome)? + &when)
}

fn assumptions(analysis: &Analysis) -> Vec<&'static str> {
    let method = match analysis.method {
        Method::Induction { rests_on_ties: false } | Method::Pruning => None,
        Method::Induction { rests_on_ties: true } => Some(
            "each side plays for its own score; of equal moves it takes the worst for the others, \
             and then the first",
        ),
        Method::PruningForResult => Some(
            "each side plays only to win, or else to draw: scores are not given, since an ending \
             that the search passed over might pay more",
        ),
    };
    let endless = analysis.can_repeat && matches!(analysis.method, Method::Induction { .. });
    method.into_iter().chain(endless.then_some("endless play is a draw, worth 0 to all")).collect()
}
