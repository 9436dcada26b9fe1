//! What a grid puzzle looks like, as figures on a grid. Rule files make these as terms, so the
//! drawing knows no genre.

mod print;
mod terminal;
mod tidy;

use knave_api::{Error, FromTerm, Term, ToTerm};
use std::fmt;

/// The term `Row-Column`, counting from 1. Those beyond the grid, such as row 0 or -1, are in its
/// margins. It shows as `r3c5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Cell {
    pub row: i32,
    pub column: i32,
}

#[derive(Clone, Debug, PartialEq, FromTerm)]
#[knave(crate = "knave_api")]
pub struct Picture {
    pub rows: usize,
    pub columns: usize,
    pub paper: Paper,
    /// Printed with the puzzle.
    pub clues: Vec<Figure>,
    /// Added by whoever solves it.
    pub answers: Vec<Figure>,
    /// Cells to point out: those of a hint, of a clash, or where two solutions differ.
    pub highlights: Vec<Cell>,
}

/// How the empty grid is ruled.
#[derive(Clone, Copy, Debug, PartialEq, FromTerm)]
#[knave(crate = "knave_api")]
pub enum Paper {
    /// Thin lines in a thick frame.
    Lines,
    /// Dashed lines in a thick frame, where the answer has lines of its own.
    Dashes,
    /// A dot at each corner.
    Dots,
    Plain,
}

/// Several may share a cell. Text on a black cell or a black circle is light.
#[derive(Clone, Debug, PartialEq, FromTerm)]
#[knave(crate = "knave_api")]
pub enum Figure {
    /// A number or a few characters, as in `12` or `2→`.
    Text(Cell, String),
    /// Solid black as a clue, and shaded as an answer, so that a clue beneath still shows.
    Fill(Cell),
    Circle(Cell, Tone),
    Square(Cell, Tone),
    Symbol(Cell, Symbol),
    /// A black cell cut along its diagonal, with text below the cut and above it. Either may be empty.
    Split(Cell, String, String),
    /// A thick line between two cells that are side by side. One may be beyond the grid.
    Side(Cell, Cell),
    /// One or two lines between the centres of two cells of a row or a column. They stop at a circle
    /// that has text.
    Link(Cell, Cell, u8),
    /// A small circle on the side between two cells.
    Dot(Cell, Cell, Tone),
    /// A letter on the side between two cells.
    Letter(Cell, Cell, String),
    /// A dashed outline, with small text in its first cell.
    Cage(Vec<Cell>, String),
    /// The bulb is in the first cell. Each cell touches the next, if only at a corner.
    Thermometer(Vec<Cell>),
    /// The circle is in the first cell, and the head in the last.
    Arrow(Vec<Cell>),
    /// A faint line through two opposite corner cells, from edge to edge of the grid.
    Diagonal(Cell, Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, FromTerm)]
#[knave(crate = "knave_api")]
pub enum Tone {
    White,
    Grey,
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq, FromTerm)]
#[knave(crate = "knave_api")]
pub enum Symbol {
    Star,
    Lamp,
    Tent,
    Tree,
    Cross,
    /// A small point, for a cell that is known to be empty.
    Point,
}

/// One puzzle of a printed document.
#[derive(Clone, Debug)]
pub struct Plate {
    pub title: String,
    /// Sentences to print with it, such as rules that the picture does not show.
    pub notes: Vec<String>,
    pub picture: Picture,
}

/// A picture as SVG elements, for a page to build. A cell is 100 units wide, and `r1c1` is centred on
/// (100, 100). Text is centred and in a font of size 100, and lines have round ends and corners.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Scene {
    /// The upper left cell, margins included.
    pub first: Cell,
    pub last: Cell,
    pub shapes: Vec<Shape>,
}

/// A `path`, or with text a `text`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Shape {
    /// A higher layer covers a lower one.
    pub layer: u8,
    pub attributes: Vec<(&'static str, String)>,
    pub text: Option<String>,
    /// For a part of a word or a symbol, the cell whose shading would turn it white.
    pub cell: Option<Cell>,
}

impl Picture {
    pub fn scene(&self) -> Scene {
        print::scene(self)
    }

    /// The puzzle as it is before anyone has started on it.
    pub fn unsolved(&self) -> Picture {
        Picture { answers: Vec::new(), highlights: Vec::new(), ..self.clone() }
    }

    /// Its lines for a terminal.
    pub fn terminal_lines(&self, has_colour: bool) -> Vec<String> {
        terminal::lines(&self.tidied(), has_colour)
    }
}

/// One picture, as an SVG document.
pub fn svg(plate: &Plate) -> String {
    print::single(plate)
}

/// An SVG document of pages: first the plates without their answers, and then with them.
pub fn booklet(title: &str, plates: &[Plate]) -> String {
    print::booklet(title, plates)
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "r{}c{}", self.row, self.column)
    }
}

impl ToTerm for Cell {
    fn to_term(&self) -> Term {
        Term::compound("-", vec![self.row.to_term(), self.column.to_term()])
    }
}

impl FromTerm for Cell {
    fn from_term(term: Term) -> Result<Self, Error> {
        let (row, column) = FromTerm::from_term(term)?;
        Ok(Cell { row, column })
    }
}
