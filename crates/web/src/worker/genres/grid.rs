//! A puzzle as the page keeps it, and as a sheet.

use crate::protocol::genres::{Grid, Size};
use crate::worker::outcome::Outcome;
use knave_puzzles::picture::Cell;
use knave_puzzles::sheet::{Layout, MOST_LINES, Place, Sheet};

/// The page would be slow to draw more, and each cell too small to hit.
const MOST_CELLS: usize = 4096;

impl Size {
    pub(super) fn check(&self) -> Outcome<()> {
        if ![self.rows, self.columns].iter().all(|count| (1..=MOST_LINES).contains(count)) {
            Err(format!("a grid has from 1 to {MOST_LINES} rows and columns").into())
        } else if self.rows * self.columns > MOST_CELLS {
            Err(format!("the page takes {MOST_CELLS} cells at most; `knave puzzle` takes more")
                .into())
        } else {
            Ok(())
        }
    }
}

impl Grid {
    pub(super) fn of(sheet: Sheet) -> Outcome<Grid> {
        let Sheet { rows, columns, parameter, clues, regions } = sheet;
        let size = Size { rows, columns, parameter };
        size.check()?;
        let clue = |(place, word)| match place {
            Place::Top(column) => (0, column, word),
            Place::Bottom(column) => (rows + 1, column, word),
            Place::Left(row) => (row, 0, word),
            Place::Right(row) => (row, columns + 1, word),
            Place::Cell(Cell { row, column }) => (row as usize, column as usize, word),
        };
        Ok(Grid { size, clues: clues.into_iter().map(clue).collect(), regions })
    }

    /// The rules may have gained or lost their regions or their setting since the grid was made.
    pub(super) fn sheet(&self, layout: &Layout) -> Outcome<Sheet> {
        self.size.check()?;
        let Size { rows, columns, parameter } = self.size;
        let clue = |&(row, column, ref word): &(usize, usize, String)| {
            let place = match ((1..=rows).contains(&row), (1..=columns).contains(&column)) {
                (true, true) => Place::Cell(Cell { row: row as i32, column: column as i32 }),
                (false, true) if row == 0 => Place::Top(column),
                (false, true) if row == rows + 1 => Place::Bottom(column),
                (true, false) if column == 0 => Place::Left(row),
                (true, false) if column == columns + 1 => Place::Right(row),
                _ => return Err(format!("the clue at r{row}c{column} is off the grid")),
            };
            Ok((place, word.clone()))
        };
        let mut clues = self.clues.iter().map(clue).collect::<Result<Vec<_>, _>>()?;
        clues.sort();
        let regions = match layout.has_regions {
            true if self.regions.len() == rows * columns => self.regions.clone(),
            true => vec![1; rows * columns],
            false => Vec::new(),
        };
        let parameter = parameter.filter(|_| layout.parameter.is_some());
        Ok(Sheet { rows, columns, parameter, clues, regions })
    }
}
