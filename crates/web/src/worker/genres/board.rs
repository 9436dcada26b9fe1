//! What the page needs to draw a puzzle and to take marks on it. `assets/genres/protocol.js` has the types.

use crate::worker::outcome::Outcome;
use knave_api::Engine;
use knave_puzzles::genre::{AnswerKind, Genre, Puzzle, Spelling, Stamp, sentence};
use knave_puzzles::picture::{Cell, Figure, Paper, Picture, Shape, Symbol, Tone};
use serde_json::{Value, json};

pub fn board(engine: &mut Engine, genre: &Genre, puzzle: &Puzzle) -> Outcome {
    let surface = puzzle.surface(engine)?;
    let cell = |row, column| Cell { row, column };
    let sides = [cell(0, 1), cell(1, 0)].map(|next| vec![Figure::Side(cell(0, 0), next)]);
    let symbol = |symbol| shapes(Vec::new(), vec![Figure::Symbol(cell(0, 0), symbol)]);
    Ok(json!({
        "scene": puzzle.picture(engine, None)?.scene(),
        "kinds": surface.kinds.iter().map(kind).collect::<Vec<_>>(),
        "spellings": surface.spellings.iter().map(spelling).collect::<Vec<_>>(),
        "rules": surface.rules.iter().map(|rule| sentence(rule)).collect::<Vec<_>>(),
        "point": symbol(Symbol::Point),
        "cross": symbol(Symbol::Cross),
        "sides": sides.clone().map(|side| shapes(Vec::new(), side)),
        "walls": sides.map(|side| shapes(side, Vec::new())),
        "parameter": puzzle.setting(engine)?,
        "text": puzzle.text(engine, &genre.layout)?,
        "address": puzzle.address(engine)?,
    }))
}

fn kind(kind: &AnswerKind) -> Value {
    let is_dark =
        |figure: &Figure| matches!(figure, Figure::Fill(_) | Figure::Circle(_, Tone::Black));
    let stamp = |Stamp { down, across, value, figures }: &Stamp| {
        let drawn = json!({
            "shapes": shapes(Vec::new(), figures.clone()),
            "dark": figures.iter().any(is_dark),
        });
        (format!("{down},{across},{value}"), drawn)
    };
    let mut fields = json!(kind);
    fields["stamps"] = Value::Object(kind.stamps.iter().map(stamp).collect());
    fields
}

fn spelling(spelling: &Spelling) -> Value {
    let mut fields = json!(spelling);
    fields["shapes"] = json!(shapes(spelling.figures.clone(), Vec::new()));
    fields
}

/// Figures with no grid behind them.
fn shapes(clues: Vec<Figure>, answers: Vec<Figure>) -> Vec<Shape> {
    let highlights = Vec::new();
    Picture { rows: 0, columns: 0, paper: Paper::Plain, clues, answers, highlights }.scene().shapes
}
