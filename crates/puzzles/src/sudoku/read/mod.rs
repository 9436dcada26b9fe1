//! Finds the puzzles in a file of any usual form.
//!
//! The first lines decide the form: JSON, Prolog, a puzzle on each line, or grids. After that the
//! reader holds no more than the puzzle at hand and a glance at the next.

mod draft;
mod form;
mod json;
mod keys;
mod literal;
mod prolog;
mod row;
mod sheet;
mod table;
mod window;

use super::Puzzle;
use super::shape::Options;
use crate::input::BadInput;
use draft::Draft;
use form::Form;
use std::io::Read;
use window::Window;

/// The puzzles of a file, in order. A bad one is an error in its place, and the rest follow.
///
/// ```
/// use knave_puzzles::sudoku::Reader;
///
/// let mut reader = Reader::new("12|..\n..|12\n--+--\n.4|..\n2.|..".as_bytes(), Default::default());
/// assert_eq!(reader.next().unwrap().unwrap().givens.to_string(), "12....12.4..2...");
/// ```
pub struct Reader<R> {
    window: Window<R>,
    options: Options,
    form: Option<Form>,
    /// The rest of a JSON list of puzzles.
    waiting: std::vec::IntoIter<Result<Draft, BadInput>>,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, options: Options) -> Self {
        let window = Window::new(source);
        Reader { window, options, form: None, waiting: Vec::new().into_iter() }
    }

    fn draft(&mut self) -> Option<Result<Draft, BadInput>> {
        let (window, size) = (&mut self.window, self.options.implied_size());
        window.start_puzzle();
        let form = match &mut self.form {
            Some(form) => form,
            unknown => match form::detect(window, size) {
                Ok(form) => unknown.insert(form),
                Err(doubt) => {
                    *unknown = Some(Form::Unreadable);
                    return Some(Err(doubt));
                }
            },
        };
        match *form {
            Form::Unreadable => None,
            Form::Prolog => prolog::read(window),
            Form::Json => self.waiting.next().or_else(|| {
                self.waiting = json::read(window)?.into_iter();
                self.waiting.next()
            }),
            Form::Grids { has_dashes } => sheet::read(window, has_dashes, size),
            Form::Lines { ref table } => {
                let row = std::iter::from_fn(|| window.pop()).find(|row| !row.is_void())?;
                Some(match table {
                    Some(table) => Draft::of_record(&row, &table.header, table.column),
                    None => Draft::of_line(row),
                })
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.draft() {
            // What was cut short is not to be blamed for it.
            Some(_)
                if self.window.is_overrun() && !matches!(self.form, Some(Form::Lines { .. })) =>
            {
                self.form = Some(Form::Unreadable);
                self.window.failure().map(Err)
            }
            Some(draft) => {
                let puzzle = draft.and_then(|draft| draft.finished(&self.options));
                Some(puzzle.map_err(|bad| self.window.explained(bad)))
            }
            None => self.window.failure().map(Err),
        }
    }
}
