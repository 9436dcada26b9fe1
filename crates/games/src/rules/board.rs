//! A board: its shape, which never changes, and what a state puts on it.
//!
//! Every board lies on a grid of columns and rows. Hexagons shear the grid into a rhombus, and a
//! graph uses only some of its places.

use super::fault::{blame, misfit, required};
use super::piece::{Colour, Piece};
use super::{Rules, State, pair, words};
use crate::error::Result;
use knave_api::{Packed, Query, Term};
use std::collections::{BTreeMap, BTreeSet};

/// The most columns, or rows, of a board.
const WIDEST: i64 = 100;

/// Counted from 1 at the top left, and ordered by rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardPlace {
    pub row: u16,
    pub column: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub columns: u16,
    pub rows: u16,
    pub style: BoardStyle,
    pub places: BTreeSet<BoardPlace>,
    /// The straight lines that join points.
    pub lines: Vec<(BoardPlace, BoardPlace)>,
    /// Whose each edge is.
    pub borders: BTreeMap<Edge, Piece>,
    pub pieces: BTreeMap<BoardPlace, Piece>,
    pub marks: BTreeMap<BoardPlace, Colour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardStyle {
    /// Lines between the squares.
    Lines,
    /// Light and dark squares, with letters and numbers as in chess.
    Checkered,
    /// An upright frame with numbered columns.
    Holes,
    /// Each piece fills its square with its colour.
    Tiles,
    /// Green squares, with letters and numbers as in Othello.
    Felt,
    /// Each row lies half a cell to the right of the one above.
    Hexagons,
    /// Pieces stand where lines cross, as in Go.
    Points,
    /// Points and lines that the rules list.
    Graph,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

impl BoardStyle {
    const NAMES: [(&str, BoardStyle); 8] = [
        ("lines", BoardStyle::Lines),
        ("checkered", BoardStyle::Checkered),
        ("holes", BoardStyle::Holes),
        ("tiles", BoardStyle::Tiles),
        ("felt", BoardStyle::Felt),
        ("hexagons", BoardStyle::Hexagons),
        ("points", BoardStyle::Points),
        ("graph", BoardStyle::Graph),
    ];

    pub fn name(self) -> &'static str {
        name_in(&BoardStyle::NAMES, self)
    }

    pub fn has_squares(self) -> bool {
        !matches!(self, BoardStyle::Hexagons | BoardStyle::Points | BoardStyle::Graph)
    }
}

impl Edge {
    const NAMES: [(&str, Edge); 4] = [
        ("top", Edge::Top),
        ("bottom", Edge::Bottom),
        ("left", Edge::Left),
        ("right", Edge::Right),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Edge::NAMES, self)
    }
}

fn name_in<T: PartialEq>(names: &[(&'static str, T)], value: T) -> &'static str {
    names.iter().find(|(_, named)| *named == value).map_or("", |(name, _)| name)
}

/// The value that a term names, or a fault that lists the names.
fn named<T: Copy>(predicate: &str, kind: &str, names: &[(&str, T)], term: &Term) -> Result<T> {
    let found = names.iter().find(|(name, _)| *name == words(term));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = names.iter().map(|&(name, _)| name).collect();
        misfit(predicate, None, term, &format!("{kind}: {}", names.join(", ")))
    })
}

impl Board {
    pub fn piece(&self, place: BoardPlace) -> Option<&Piece> {
        self.pieces.get(&place)
    }

    pub fn column_label(&self, column: u16) -> Option<String> {
        // Go has no column i, which is too like j.
        let is_used = |letter: &char| *letter != 'i' || self.style != BoardStyle::Points;
        match self.style {
            BoardStyle::Holes => Some(column.to_string()),
            _ if !self.has_coordinates() => None,
            _ => ('a'..='z').filter(is_used).nth(usize::from(column) - 1).map(String::from),
        }
    }

    pub fn row_label(&self, row: u16) -> Option<String> {
        let is_from_top = matches!(self.style, BoardStyle::Felt | BoardStyle::Hexagons);
        let number = if is_from_top { row } else { self.rows + 1 - row };
        self.has_coordinates().then(|| number.to_string())
    }

    fn has_coordinates(&self) -> bool {
        match self.style {
            BoardStyle::Lines | BoardStyle::Holes | BoardStyle::Tiles => false,
            // A finer grid only says where to draw.
            BoardStyle::Graph => self.columns.max(self.rows) <= 26,
            _ => true,
        }
    }

    /// Such as `e4`, on a board with coordinates.
    pub fn place_name(&self, BoardPlace { column, row }: BoardPlace) -> Option<String> {
        Some(self.column_label(column)? + &self.row_label(row)?)
    }

    fn grid(&self) -> impl Iterator<Item = BoardPlace> + use<> {
        let columns = self.columns;
        (1..=self.rows)
            .flat_map(move |row| (1..=columns).map(move |column| BoardPlace { column, row }))
    }

    fn place_in_grid(&self, predicate: &str, term: &Term) -> Result<BoardPlace> {
        let is_inside = |it: &BoardPlace| it.column <= self.columns && it.row <= self.rows;
        let wanted = format!("on a board of {} columns and {} rows", self.columns, self.rows);
        let place = place(term, Some(self.columns)).filter(is_inside);
        place.ok_or_else(|| misfit(predicate, None, term, &wanted))
    }

    fn lines_between_neighbours(&self) -> Vec<(BoardPlace, BoardPlace)> {
        let onward = |&from: &BoardPlace| {
            let right = BoardPlace { column: from.column + 1, ..from };
            [(from, right), (from, BoardPlace { row: from.row + 1, ..from })]
        };
        self.places.iter().flat_map(onward).filter(|(_, to)| self.places.contains(to)).collect()
    }
}

impl Rules {
    /// The board of a state, if the rules have one.
    pub fn board(&mut self, state: &State) -> Result<Option<Board>> {
        type Places = Vec<(u16, u16)>;
        // The place is always known, so cell/3 need not be able to enumerate.
        static CELLS: Query<(Packed, Places), (u16, u16, Term)> = Query::new(
            &["State", "Places"],
            "system:member(Column-Row, Places), once(cell(State, Column-Row, Piece))",
        );
        let Some(mut board) = self.empty_board()? else { return Ok(None) };
        let places = board.places.iter().map(|place| (place.column, place.row)).collect();
        let answers = self.engine.all(&CELLS, &(state.clone(), places));
        for (column, row, piece) in blame("cell/3", Some(state), answers)? {
            board.pieces.insert(BoardPlace { column, row }, self.piece(state, &piece)?);
        }
        self.mark(&mut board, state)?;
        if board.style == BoardStyle::Hexagons {
            self.add_borders(&mut board, state)?;
        }
        Ok(Some(board))
    }

    fn mark(&mut self, board: &mut Board, state: &State) -> Result<()> {
        static MARKS: Query<Packed, (Term, Term)> = Query::new(
            &["State"],
            "current_predicate(board_highlight/3),
             system:limit(100000, user:board_highlight(State, Square, Colour))",
        );
        let predicate = "board_highlight/3";
        let answers = self.engine.all(&MARKS, state);
        for (square, colour) in blame(predicate, Some(state), answers)? {
            let place = place(&square, Some(board.columns)).filter(|it| board.places.contains(it));
            let place =
                place.ok_or_else(|| misfit(predicate, Some(state), &square, "on the board"))?;
            board.marks.entry(place).or_insert(Colour::read(predicate, state, &colour)?);
        }
        Ok(())
    }

    fn add_borders(&mut self, board: &mut Board, state: &State) -> Result<()> {
        static BORDERS: Query<(), (Term, Term)> = Query::new(
            &[],
            "current_predicate(board_border/2), system:limit(100, user:board_border(Edge, Piece))",
        );
        let answers = self.engine.all(&BORDERS, &());
        for (edge, piece) in blame("board_border/2", None, answers)? {
            let edge = named("board_border/2", "an edge", &Edge::NAMES, &edge)?;
            board.borders.entry(edge).or_insert(self.piece(state, &piece)?);
        }
        Ok(())
    }

    pub(super) fn empty_board(&mut self) -> Result<Option<Board>> {
        static BOARD: Query<(), (Term, Term, Term)> =
            Query::new(&[], "board(Columns, Rows, Style)");
        if !self.defines("board", 3)? {
            return Ok(None);
        }
        let answer = self.engine.first(&BOARD, &());
        let (columns, rows, style) = required("board/3", None, answer)?;
        let size = |term: &Term| {
            let wanted = format!("a size from 1 to {WIDEST}");
            coordinate(term).ok_or_else(|| misfit("board/3", None, term, &wanted))
        };
        let mut board = Board {
            style: named("board/3", "a style", &BoardStyle::NAMES, &style)?,
            columns: size(&columns)?,
            rows: size(&rows)?,
            places: BTreeSet::new(),
            lines: Vec::new(),
            borders: BTreeMap::new(),
            pieces: BTreeMap::new(),
            marks: BTreeMap::new(),
        };
        if !board.style.has_squares() {
            self.add_points(&mut board)?;
        }
        if board.style == BoardStyle::Graph {
            self.add_lines(&mut board)?;
        }
        if board.places.is_empty() {
            board.places = board.grid().collect();
        }
        if board.style == BoardStyle::Points {
            board.lines = board.lines_between_neighbours();
        }
        Ok(Some(board))
    }

    fn add_points(&mut self, board: &mut Board) -> Result<()> {
        static POINTS: Query<(), Term> = Query::new(
            &[],
            "current_predicate(board_point/1), system:limit(100000, user:board_point(Square))",
        );
        let answers = self.engine.all(&POINTS, &());
        for square in blame("board_point/1", None, answers)? {
            board.places.insert(board.place_in_grid("board_point/1", &square)?);
        }
        Ok(())
    }

    fn add_lines(&mut self, board: &mut Board) -> Result<()> {
        static LINES: Query<(), (Term, Term)> =
            Query::new(&[], "system:limit(100000, user:board_line(From, To))");
        let answers = self.engine.all(&LINES, &());
        for (from, to) in blame("board_line/2", None, answers)? {
            let from = board.place_in_grid("board_line/2", &from)?;
            let to = board.place_in_grid("board_line/2", &to)?;
            board.places.extend([from, to]);
            board.lines.push((from, to));
        }
        Ok(())
    }
}

/// From `Column-Row`, or from a square's number as library(grid) has it.
pub(super) fn place(term: &Term, columns: Option<u16>) -> Option<BoardPlace> {
    if let &Term::Integer(square @ 1..) = term {
        let (index, columns) = (u16::try_from(square - 1).ok()?, columns?);
        return Some(BoardPlace {
            column: index % columns + 1,
            row: (index / columns).checked_add(1)?,
        });
    }
    let (column, row) = pair(term)?;
    Some(BoardPlace { column: coordinate(column)?, row: coordinate(row)? })
}

pub(super) fn coordinate(term: &Term) -> Option<u16> {
    match *term {
        Term::Integer(value @ 1..=WIDEST) => Some(value as u16),
        _ => None,
    }
}
