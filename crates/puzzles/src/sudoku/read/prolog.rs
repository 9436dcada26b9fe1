//! A Prolog file with `board/1`, the rows, and `size/1`, the side of a box. Each is a fact, or a rule
//! that sets its argument, as in `size(X) :- X is 3, !.` The file is read and never run.

use super::draft::Draft;
use super::row::commonest;
use super::window::Window;
use crate::input::BadInput;
use crate::sudoku::shape::{BoxShape, Options};
use crate::sudoku::symbols::Cell;
use crate::wording::quoted;
use std::io::Read;

/// Reads all the rest of the file.
pub fn read(window: &mut Window<impl Read>) -> Option<Result<Draft, BadInput>> {
    window.peek(0)?;
    let mut clauses = vec![(0, String::new())];
    let mut is_comment = false;
    while let Some(row) = window.pop() {
        let mut rest = row.text.as_str();
        while let Some(character) = rest.chars().next() {
            let toggles = rest.starts_with(if is_comment { "*/" } else { "/*" });
            rest = &rest[if toggles { 2 } else { character.len_utf8() }..];
            is_comment ^= toggles;
            let (line, clause) = clauses.last_mut()?;
            match character {
                _ if toggles || is_comment || character.is_whitespace() => {}
                '%' => break,
                '.' if !rest.starts_with(char::is_numeric) => clauses.push((0, String::new())),
                _ if clause.is_empty() => (*line, *clause) = (row.line, character.into()),
                _ => clause.push(character),
            }
        }
    }
    Some(draft(&clauses))
}

/// The clauses have no layout.
fn draft(clauses: &[(u64, String)]) -> Result<Draft, BadInput> {
    let (line, board) =
        value(clauses, "board")?.ok_or_else(|| BadInput::new("the Prolog file has no board/1"))?;
    let rows = board.strip_prefix("[[").and_then(|rows| rows.strip_suffix("]]"));
    let rows = rows.ok_or_else(|| BadInput::at(line, "board/1 is not a list of lists"))?;
    let cell = |word: &str| match word {
        _ if word.starts_with('_') => Cell::Blank,
        _ => word.parse().map_or_else(|_| Cell::Other(word.into()), Cell::Number),
    };
    let rows: Vec<(u64, Vec<Cell>)> =
        rows.split("],[").map(|row| (line, row.split(',').map(cell).collect())).collect();
    let size = commonest(rows.iter().map(|(_, cells)| cells.len())).unwrap_or(0);
    let draft = Draft::of_rows(rows, size)?;
    let Some((line, side)) = value(clauses, "size")? else { return Ok(draft) };
    match side.parse::<u8>().map(usize::from) {
        Ok(side) if side == size => Ok(draft),
        Ok(side) if side * side == size => {
            let boxes = Some(BoxShape { height: side, width: side });
            Ok(Draft { own: Options { boxes, ..Options::default() }, ..draft })
        }
        _ => Err(BadInput::at(
            line,
            format!(
                "size/1 gives {} as the side of a box, but the board is {size}x{size}",
                quoted(side)
            ),
        )),
    }
}

/// The line of the only clause for `name/1`, and the text of the value that it gives.
fn value<'a>(clauses: &'a [(u64, String)], name: &str) -> Result<Option<(u64, &'a str)>, BadInput> {
    let opened = |(line, clause): &'a (u64, String)| {
        Some((*line, clause.strip_prefix(name)?.strip_prefix('(')?))
    };
    let mut found = clauses.iter().filter_map(opened);
    let Some((line, clause)) = found.next() else { return Ok(None) };
    if let Some((line, _)) = found.next() {
        return Err(BadInput::at(line, format!("{name}/1 has a second clause")));
    }
    let value = match clause.split_once("):-") {
        None => clause.strip_suffix(')'),
        Some((value, "!" | "true")) => Some(value),
        Some((variable, body)) => {
            let setting = body.trim_end_matches(",!").strip_prefix(variable);
            setting.and_then(|it| it.strip_prefix('=').or_else(|| it.strip_prefix("is")))
        }
    };
    let unknown =
        || BadInput::at(line, format!("expected `{name}(Value).` or `{name}(X) :- X = Value.`"));
    value.map(|value| Some((line, value))).ok_or_else(unknown)
}
