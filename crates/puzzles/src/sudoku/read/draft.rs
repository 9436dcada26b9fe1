//! A puzzle's cells as any form gives them, and the checks that make a [`Puzzle`] of them.

use super::keys;
use super::row::Row;
use crate::input::{BadInput, Header};
use crate::sudoku::grid::Grid;
use crate::sudoku::shape::{BoxShape, Options};
use crate::sudoku::symbols::{Cell, Symbols};
use crate::sudoku::{Puzzle, SIZES};
use crate::wording::{counted, quoted};

/// A square of cells whose symbols have not been looked at.
pub(super) struct Draft {
    pub cells: Vec<Cell>,
    /// The line of each row, or just of the first.
    pub lines: Vec<u64>,
    /// The rules that its text gives.
    pub own: Options,
}

impl Draft {
    /// A whole puzzle on one line.
    pub(super) fn of_line(row: Row) -> Result<Self, BadInput> {
        if row.is_prose {
            let text = quoted(row.text.trim());
            return Err(BadInput::at(row.line, format!("{text} is not a puzzle")));
        }
        if row.has_several {
            let message = "the line has more than one puzzle; put each on a line of its own";
            return Err(BadInput::at(row.line, message));
        }
        let mut cells = row.cells;
        let is_square = |count: usize| count.isqrt().pow(2) == count;
        while !is_square(cells.len()) && cells.pop_if(|cell| *cell == Cell::Void).is_some() {}
        Draft::of_cells(row.line, cells)
    }

    /// The puzzle in one column of a table, with the rules that other columns give it.
    pub(super) fn of_record(row: &Row, header: &Header, column: usize) -> Result<Self, BadInput> {
        let fields = header.fields(&row.text, |at| at == column);
        let Some(field) = fields.get(column).filter(|field| !field.is_empty()) else {
            let name = quoted(&header.names[column]);
            return Err(BadInput::at(row.line, format!("the column {name} is empty")));
        };
        let mut draft = Draft::of_line(Row::of_field(row.line, field))?;
        let entries = header.names.iter().map(String::as_str).zip(fields).enumerate();
        let others = entries.filter(|&(at, _)| at != column).map(|(_, entry)| entry);
        let obeyed = keys::obey(others, &mut draft.own);
        obeyed.map(|()| draft).map_err(|bad| BadInput::at(row.line, bad.message))
    }

    pub(super) fn of_cells(line: u64, cells: Vec<Cell>) -> Result<Self, BadInput> {
        let sizes = SIZES.filter(|&size| BoxShape::usual(size).is_some());
        let nearest = sizes.min_by_key(|size| cells.len().abs_diff(size * size)).unwrap_or(9);
        if cells.len().isqrt().pow(2) != cells.len() || cells.len() < 16 {
            let (found, needed) = (counted(cells.len(), "cell"), nearest * nearest);
            let message =
                format!("the puzzle has {found}, but a {nearest}x{nearest} one has {needed}");
            return Err(BadInput::at(line, message));
        }
        Ok(Draft { cells, lines: vec![line], own: Options::default() })
    }

    /// Rows, each with its line, of which there should be `size` with `size` cells.
    pub(super) fn of_rows(rows: Vec<(u64, Vec<Cell>)>, size: usize) -> Result<Self, BadInput> {
        if let Some((number, (line, cells))) = (1..).zip(&rows).find(|(_, it)| it.1.len() != size) {
            return Err(wrong_length(*line, number, cells.len(), size));
        }
        let (lines, rows): (Vec<u64>, Vec<_>) = rows.into_iter().unzip();
        if rows.len() != size || size == 0 {
            let (height, width) = (counted(rows.len(), "row"), counted(size, "cell"));
            let message = format!("the grid has {height} of {width}, so it is not square");
            return Err(BadInput { line: lines.first().copied(), message });
        }
        Ok(Draft { cells: rows.concat(), lines, own: Options::default() })
    }

    pub(super) fn finished(mut self, options: &Options) -> Result<Puzzle, BadInput> {
        let (size, first_line) = (self.cells.len().isqrt(), self.lines[0]);
        let rules = options.rules(size, &self.own).map_err(|bad| bad.or_at(first_line))?;
        // Among digits and other marks for an empty cell, an `x` is more likely a slip.
        let cross = Cell::from_character('x');
        let is_digit_or_cross = |cell: &Cell| matches!(cell, Cell::Number(1..)) || *cell == cross;
        if size <= 9 && self.cells.iter().all(is_digit_or_cross) {
            self.cells.iter_mut().filter(|cell| **cell == cross).for_each(|it| *it = Cell::Blank);
        }
        let symbols = options
            .symbols
            .or(self.own.symbols)
            .map_or_else(|| Symbols::infer(&self.cells, size), Ok);
        let symbols = symbols.map_err(|bad| bad.or_at(first_line))?;
        let value = |(at, cell): (usize, &Cell)| {
            symbols.value(cell, size).ok_or_else(|| {
                let (row, column) = (at / size + 1, at % size + 1);
                let (least, most) = (symbols.show(1), symbols.show(size as u8));
                BadInput::at(
                    *self.lines.get(row - 1).unwrap_or(&first_line),
                    format!("row {row}, column {column} is {cell}, but values run from {least} to {most}"),
                )
            })
        };
        let values = self.cells.iter().enumerate().map(value).collect::<Result<_, _>>()?;
        let givens = Grid::new(values).expect("a draft is square, and its values are in range");
        Ok(Puzzle { givens, rules, symbols })
    }
}

pub(super) fn wrong_length(line: u64, row: usize, length: usize, size: usize) -> BadInput {
    BadInput::at(line, format!("row {row} has {}, and needs {size}", counted(length, "cell")))
}
