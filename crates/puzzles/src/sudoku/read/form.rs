//! Decides from a file's first lines what form its puzzles are in.

use super::literal;
use super::row::{Row, commonest};
use super::table::{NAMES, Table};
use super::window::Window;
use crate::input::{BadInput, column, fields};
use crate::sudoku::SIZES;
use crate::sudoku::shape::wrong_size;
use crate::sudoku::symbols::Cell;
use crate::wording::quoted;
use std::io::Read;

/// Enough rows to see the largest grid with its frames.
const GLANCE: usize = 80;

pub enum Form {
    Json,
    Prolog,
    /// A puzzle on each line, perhaps in one column of a table.
    Lines {
        table: Option<Table>,
    },
    /// A row on each line. `has_dashes` if a dash is an empty cell.
    Grids {
        has_dashes: bool,
    },
    Unreadable,
}

/// Also takes away the heading of a list of puzzles.
pub fn detect(window: &mut Window<impl Read>, size: Option<usize>) -> Result<Form, BadInput> {
    let first = window.peek(0).map(|row| row.text.split_whitespace().collect::<String>());
    let starts =
        |starts: &[&str]| starts.iter().any(|it| first.iter().any(|row| row.starts_with(it)));
    let is_whole = window.peek(0).is_some_and(Row::is_whole);
    if starts(&["{", "[[", "[{", "[\"", "['"])
        || first.as_deref().and_then(literal::opening).is_some()
        || first.as_deref() == Some("[")
        || is_whole && starts(&["["])
    {
        window.expect_code();
        return Ok(Form::Json);
    } else if starts(&["size(", "board(", ":-", "/*"]) {
        window.expect_code();
        return Ok(Form::Prolog);
    }
    check_size(window)?;
    if window.is_overrun() {
        return Ok(Form::Unreadable);
    }
    if starts_with_lines(window) || has_small_puzzles(window, size)? {
        let table = take_heading(window);
        window.expect_table(table.clone());
        return Ok(Form::Lines { table });
    }
    window.expect_table(None);
    check_marks(window)?;
    // Programming contests put the size or the number of grids first.
    let is_count = |row: &Row| row.text.trim().len() <= 2 && row.text.trim().parse::<u8>().is_ok();
    if window.peek(0).is_some_and(is_count) && window.peek(1).is_some_and(|row| !is_count(row)) {
        window.pop();
    }
    let mut valued = window.ahead(GLANCE).filter(|row| !row.is_prose && !row.is_dashes);
    let has_dashes = valued.clone().all(|row| row.is_frame)
        || valued.any(|row| !row.is_frame && row.text.contains('-'));
    Ok(Form::Grids { has_dashes })
}

/// Refuses a grid whose rows are so long that each would be blamed for being a bad puzzle.
fn check_size(window: &mut Window<impl Read>) -> Result<(), BadInput> {
    let (mut first, mut height) = (None, 0);
    for distance in 0.. {
        let Some(row) = window.peek(distance) else { break };
        if (row.is_frame || row.is_dashes || row.is_prose) && distance < GLANCE + 2 * height {
            continue;
        }
        let (line, width) = *first.get_or_insert((row.line, row.cells.len()));
        if !row.is_whole() || row.cells.len() != width || height == 0 && could_be_puzzle(&row.cells)
        {
            break;
        }
        height += 1;
        if height == width {
            let is_square = window.peek(distance + 1).is_none_or(|row| !row.is_whole());
            return if is_square { Err(wrong_size(width).or_at(line)) } else { Ok(()) };
        }
    }
    Ok(())
}

/// Whether these are more likely a whole puzzle than a row of a very large one.
pub fn could_be_puzzle(cells: &[Cell]) -> bool {
    let side = cells.len().isqrt();
    let is_large = |cell: &&Cell| matches!(**cell, Cell::Number(value) if value as usize > side);
    // A slip or two leaves it a puzzle.
    side * side == cells.len()
        && SIZES.contains(&side)
        && cells.iter().filter(is_large).count() <= 2
}

/// Refuses ragged rows of values and spaces: editors trim spaces, so no column is certain.
fn check_marks(window: &mut Window<impl Read>) -> Result<(), BadInput> {
    let rows: Vec<&Row> = window.ahead(GLANCE).collect();
    let is_unmarked = |row: &&Row| row.text.chars().all(|it| matches!(it, '1'..='9' | ' '));
    let is_ragged = rows.windows(2).any(|pair| pair[0].cells.len() != pair[1].cells.len());
    match rows.iter().find(|row| row.text.contains("  ")) {
        Some(row) if is_ragged && rows.iter().all(is_unmarked) => Err(BadInput::at(
            row.line,
            format!("{} seems to have spaces for empty cells; write `.` or `0`", quoted(&row.text)),
        )),
        _ => Ok(()),
    }
}

/// Whether a line too long for a row comes before any grid. It reads no further than it must, so
/// that a pipe gets each answer as soon as it can.
fn starts_with_lines(window: &mut Window<impl Read>) -> bool {
    let mut widths = Vec::new();
    for distance in 0..GLANCE {
        let Some(row) = window.peek(distance) else { break };
        let is_rule = row.is_dashes && row.cells.len().isqrt().pow(2) != row.cells.len();
        if row.is_whole() && !is_rule {
            let width = commonest(widths.iter().copied()).unwrap_or(0);
            let height = widths.iter().filter(|&&other| other == width).count();
            // A grid may have a faulty row or two, or labels.
            return width < 4 || height < 4 || height + 2 < width;
        } else if !row.is_wordy && !row.is_void() && !row.is_frame && !row.is_dashes {
            widths.push(row.cells.len());
        }
    }
    false
}

/// Lines of 16 cells are 4x4 puzzles or the rows of a 16x16 one, and so for 36 cells and 6x6.
fn has_small_puzzles(
    window: &mut Window<impl Read>,
    size: Option<usize>,
) -> Result<bool, BadInput> {
    let rows = window.ahead(GLANCE).filter(|row| !row.is_prose && !row.is_frame && !row.is_whole());
    let width = commonest(rows.clone().map(|row| row.cells.len())).unwrap_or(0);
    let side = width.isqrt();
    if let Some(size) = size {
        return Ok(size * size == width);
    } else if !matches!(width, 16 | 36) {
        return Ok(false);
    }
    let rows: Vec<&Row> = rows.filter(|row| row.cells.len() == width).collect();
    let is_large = |cell: &Cell| cell.magnitude().is_some_and(|value| value as usize > side);
    let repeats = |row: &Row| {
        let is_value = |cell: &Cell| cell.magnitude().is_some_and(|value| value > 0);
        (0..width).any(|at| is_value(&row.cells[at]) && row.cells[..at].contains(&row.cells[at]))
    };
    let puzzles = rows.iter().filter(|row| repeats(row)).count();
    let of_grid = rows.iter().filter(|row| !repeats(row) && row.cells.iter().any(is_large)).count();
    if puzzles + of_grid == 0 && rows.len() == width {
        return Err(BadInput::at(
            rows[0].line,
            format!(
                "these {width} lines could be one {width}x{width} puzzle or {width} of {side}x{side}; \
                 say which with --size"
            ),
        ));
    }
    Ok(puzzles >= of_grid || rows.len() == 1)
}

/// Takes a header and any titles above it, and gives it with the column of puzzles. Other words stay, to
/// be reported as a bad line.
fn take_heading(window: &mut Window<impl Read>) -> Option<Table> {
    let (mut length, mut named) = (0, None);
    for distance in 0..GLANCE {
        let Some(row) = window.peek(distance) else { break };
        let (fields, lower) = (fields(&row.text), row.text.to_lowercase());
        let has_cells = !row.is_wordy && !row.is_void() && row.cells.len() >= 16;
        if has_cells || row.longest_run() >= 9 || row.is_whole() {
            break;
        }
        let place = column(&fields, NAMES);
        let is_title = fields[0].starts_with(|first: char| first.is_uppercase() || first == '[')
            && (lower.contains("sudoku") || lower.contains("puzzle"));
        if place.is_some() || row.is_prose && (is_title || fields.len() >= 16) {
            length = distance + 1;
            named = Table::under(&row.text);
        } else if !(row.is_prose || row.is_void() || row.is_wordy && row.cells.len() < 16) {
            break;
        }
    }
    for _ in 0..length {
        window.pop();
    }
    named
}
