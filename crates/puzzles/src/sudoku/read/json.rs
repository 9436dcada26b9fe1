//! JSON: rows, a flat list, a string, an object that has one of those, or a list of puzzles. Several
//! values may follow one another, as in JSON Lines.

use super::draft::Draft;
use super::form::could_be_puzzle;
use super::row::{Row, commonest};
use super::table::NAMES;
use super::window::Window;
use super::{keys, literal};
use crate::input::{BadInput, Line, json, names};
use crate::sudoku::symbols::Cell;
use serde_json::Value;
use std::io::Read;

/// The puzzles of the next value: at least one, or an error.
pub fn read(window: &mut Window<impl Read>) -> Option<Vec<Result<Draft, BadInput>>> {
    let Row { line, mut text, .. } = window.pop()?;
    let (mut depth, mut last_line) = (nesting(&text), line);
    while depth > 0 && window.peek(0).is_some_and(|row| !starts_another(&text, &row.text)) {
        let row = window.pop()?;
        depth += nesting(&row.text);
        text.extend((last_line..row.line).map(|_| '\n'));
        text += &row.text;
        last_line = row.line;
    }
    Some(match json::parse(&text).or_else(|error| literal::parse(&text).ok_or(error)) {
        Ok(Value::Array(items)) if lists_puzzles(&items) => {
            items.iter().map(|item| draft(item, line)).collect()
        }
        Ok(value) => vec![draft(&value, line)],
        Err(error) => vec![Err(BadInput::of_json(&error, line))],
    })
}

/// Whether the line `next` is a value of its own, so that `text` was left unclosed.
fn starts_another(text: &str, next: &str) -> bool {
    let is_object = |text: &str| {
        let inner = text.strip_prefix('{').map(str::trim_start);
        inner.is_some_and(|inner| inner.is_empty() || inner.starts_with('"'))
    };
    let awaits_item = text.trim_end().ends_with([',', '[', ':']);
    let is_list = next.starts_with('[') && nesting(next) == 0 && !next.trim_end().ends_with(',');
    let is_puzzle = || next.starts_with("[[") || row(next, 0).is_whole();
    is_object(text) && is_object(next) || !awaits_item && is_list && is_puzzle()
}

/// How many more brackets `text` opens than it closes, outside strings.
fn nesting(text: &str) -> isize {
    let plain = text.replace("\\\\", "").replace("\\\"", "");
    let change = |character| match character {
        '[' | '{' => 1,
        ']' | '}' => -1,
        _ => 0,
    };
    plain.split('"').step_by(2).flat_map(str::chars).map(change).sum()
}

fn lists_puzzles(items: &[Value]) -> bool {
    match items.first() {
        Some(Value::Object(_)) => true,
        Some(Value::Array(inner)) if inner.first().is_some_and(Value::is_array) => true,
        // As many long lists as each has cells may be the rows of a grid that is too large.
        Some(Value::Array(inner)) => {
            let cells = || inner.iter().map(cell).collect::<Vec<_>>();
            inner.len() > 36 && (inner.len() != items.len() || could_be_puzzle(&cells()))
        }
        Some(Value::String(text)) => {
            let row = row(text, 0);
            row.is_whole() && (row.cells.len() != items.len() || could_be_puzzle(&row.cells))
        }
        _ => false,
    }
}

fn row(text: &str, number: u64) -> Row {
    let row = Row::new(Line { number, text: text.to_owned() }, false);
    row.unwrap_or_else(|| Row { line: number, ..Row::default() })
}

fn cell(value: &Value) -> Cell {
    match value {
        Value::String(text) => Cell::from_word(text.trim()),
        _ => Cell::from_word(&value.to_string()),
    }
}

fn draft(value: &Value, line: u64) -> Result<Draft, BadInput> {
    let is_row = |item: &Value| item.is_array() || item.as_str().is_some_and(|it| it.len() >= 4);
    match value {
        Value::String(text) => Draft::of_line(row(text, line)),
        Value::Array(items) if items.iter().any(is_row) => {
            let cells = |item: &Value| match item {
                Value::Array(cells) => cells.iter().map(cell).collect(),
                Value::String(text) => row(text, line).cells,
                _ => vec![cell(item)],
            };
            let rows: Vec<(u64, Vec<Cell>)> = items.iter().map(|it| (line, cells(it))).collect();
            let size = commonest(rows.iter().map(|(_, cells)| cells.len())).unwrap_or(0);
            Draft::of_rows(rows, size)
        }
        Value::Array(items) => Draft::of_cells(line, items.iter().map(cell).collect()),
        Value::Object(object) => {
            let mut named = NAMES.iter().filter_map(|&name| object.get(name));
            let puzzle = named.find(|value| !value.is_number());
            let missing = || BadInput::at(line, "the object has no `puzzle`, `board` or `grid`");
            let mut inner = draft(puzzle.ok_or_else(missing)?, line)?;
            let is_rival = |other: Draft| {
                !other
                    .cells
                    .iter()
                    .zip(&inner.cells)
                    .all(|(its, own)| its == own || is_blank(own) || is_blank(its))
            };
            if named.filter_map(|other| draft(other, line).ok()).any(is_rival) {
                return Err(BadInput::at(line, "the object has more than one puzzle; keep one"));
            }
            let obeyed = keys::obey(names::entries(value), &mut inner.own);
            obeyed.map(|()| inner).map_err(|bad| BadInput::at(line, bad.message))
        }
        _ => Err(BadInput::at(line, format!("{} is not a puzzle", cell(value)))),
    }
}

fn is_blank(cell: &Cell) -> bool {
    cell.is_empty() || *cell == Cell::Number(0)
}
