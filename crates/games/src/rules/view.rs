//! What there is to see, and to do: the same for a terminal as for a page.

use super::fault::{blame, misfit, required};
use super::{Rules, State, pair, words};
use crate::error::Result;
use knave_api::{Packed, Query, Term};

/// The most columns, or rows, of a board.
const WIDEST: i64 = 100;

/// Counted from 1 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardPlace {
    pub column: u16,
    pub row: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub columns: u16,
    pub rows: u16,
    pub style: BoardStyle,
    pub pieces: Vec<Piece>,
}

impl Board {
    pub fn piece(&self, place: BoardPlace) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.place == place)
    }

    pub fn column_label(&self, column: u16) -> Option<String> {
        match self.style {
            BoardStyle::Checkered => ('a'..='z').nth(usize::from(column) - 1).map(String::from),
            BoardStyle::Holes => Some(column.to_string()),
            BoardStyle::Lines | BoardStyle::Tiles => None,
        }
    }

    pub fn row_label(&self, row: u16) -> Option<String> {
        (self.style == BoardStyle::Checkered).then(|| (self.rows + 1 - row).to_string())
    }

    fn has(&self, gesture: &Gesture) -> bool {
        let has = |place: BoardPlace| place.column <= self.columns && place.row <= self.rows;
        match *gesture {
            Gesture::Click(place) => has(place),
            Gesture::Drag(from, to) => has(from) && has(to),
            Gesture::Column(column) => column <= self.columns,
            Gesture::Key(_) => true,
        }
    }

    /// Every place, by rows.
    pub fn places(&self) -> impl Iterator<Item = BoardPlace> + use<> {
        let columns = self.columns;
        (1..=self.rows)
            .flat_map(move |row| (1..=columns).map(move |column| BoardPlace { column, row }))
    }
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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub place: BoardPlace,
    /// As cell/3 has it.
    pub name: String,
    pub glyph: String,
    /// A name such as `red`, or `#rrggbb`.
    pub colour: Option<String>,
}

impl Piece {
    /// The red, green and blue of its colour.
    pub fn rgb(&self) -> Option<[u8; 3]> {
        let [red, green, blue, _] = csscolorparser::parse(self.colour.as_ref()?).ok()?.to_rgba8();
        Some([red, green, blue])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture {
    Click(BoardPlace),
    Drag(BoardPlace, BoardPlace),
    Column(u16),
    /// A character, or `up`, `down`, `left`, `right` or `space`.
    Key(String),
}

impl Rules {
    /// The board of a state, if the rules have one.
    pub fn board(&mut self, state: &State) -> Result<Option<Board>> {
        // The place is always known, so cell/3 need not be able to enumerate.
        static CELLS: Query<(Packed, i64, i64), (u16, u16, Term)> = Query::new(
            &["State", "Columns", "Rows"],
            "between(1, Rows, Row), between(1, Columns, Column),
             once(cell(State, Column-Row, Piece))",
        );
        static LOOK: Query<Term, (Term, Term)> = Query::new(
            &["Piece"],
            "current_predicate(piece_look/3), piece_look(Piece, Glyph, Colour)",
        );
        let Some(mut board) = self.empty_board()? else { return Ok(None) };
        let input = (state.clone(), board.columns.into(), board.rows.into());
        let answers = self.engine.all(&CELLS, &input);
        for (row, column, piece) in blame("cell/3", Some(state), answers)? {
            let answer = self.engine.first(&LOOK, &piece);
            let look = blame("piece_look/3", Some(state), answer)?;
            let wanted = "a colour: a name from CSS such as red, '#rrggbb' or none";
            let colour = match look.as_ref().map(|(_, colour)| colour) {
                None | Some(Term::Variable(_)) => None,
                Some(term) if words(term) == "none" => None,
                Some(term) => Some(
                    colour(term)
                        .ok_or_else(|| misfit("piece_look/3", Some(state), term, wanted))?,
                ),
            };
            board.pieces.push(Piece {
                place: BoardPlace { column, row },
                name: words(&piece),
                glyph: words(look.as_ref().map_or(&piece, |(glyph, _)| glyph)),
                colour,
            });
        }
        Ok(Some(board))
    }

    fn empty_board(&mut self) -> Result<Option<Board>> {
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
        let style = match words(&style).as_str() {
            "checkered" => BoardStyle::Checkered,
            "holes" => BoardStyle::Holes,
            "tiles" => BoardStyle::Tiles,
            "lines" => BoardStyle::Lines,
            _ => {
                let wanted = "a style: lines, checkered, holes or tiles";
                return Err(misfit("board/3", None, &style, wanted));
            }
        };
        Ok(Some(Board { columns: size(&columns)?, rows: size(&rows)?, style, pieces: Vec::new() }))
    }

    /// A few words to show beside the board, such as the score.
    pub fn caption(&mut self, state: &State) -> Result<Option<String>> {
        static CAPTION: Query<Packed, Term> = Query::new(
            &["State"],
            "current_predicate(state_caption/2), state_caption(State, Caption)",
        );
        let answer = self.engine.first(&CAPTION, state);
        Ok(blame("state_caption/2", Some(state), answer)?.as_ref().map(words))
    }

    pub(super) fn gestures(&mut self, state: &State, action: &Packed) -> Result<Vec<Gesture>> {
        static INPUT: Query<(Packed, Packed), Term> = Query::new(
            &["State", "Move"],
            "current_predicate(input/3), system:limit(10000, user:input(State, Move, Gesture))",
        );
        let answers = self.engine.all(&INPUT, &(state.clone(), action.clone()));
        let terms = blame("input/3", Some(state), answers)?;
        let board = self.empty_board()?;
        let read = |term| {
            let wanted = match gesture(term, board.as_ref().map(|board| board.columns)) {
                None => {
                    "click(Column-Row), drag(Column-Row, Column-Row), column(Column) or key(Key)"
                }
                Some(Gesture::Key(key)) if !is_key(&key) => {
                    "a key: a character, a number, up, down, left, right or space"
                }
                Some(gesture) if board.as_ref().is_some_and(|board| !board.has(&gesture)) => {
                    "on the board"
                }
                Some(gesture) => return Ok(gesture),
            };
            Err(misfit("input/3", Some(state), term, wanted))
        };
        terms.iter().map(read).collect()
    }
}

/// A colour as CSS writes it, so that `light_blue` is `lightblue`.
fn colour(term: &Term) -> Option<String> {
    let text = words(term).to_lowercase();
    let text = if text.contains('(') { text } else { text.replace(['_', '-', ' '], "") };
    // The parser would also take `bad` or `123` for hexadecimal digits, as no browser does.
    let lacks_hash = text.chars().all(|character| character.is_ascii_hexdigit());
    (!lacks_hash && csscolorparser::parse(&text).is_ok()).then_some(text)
}

/// A number of several digits is typed.
fn is_key(key: &str) -> bool {
    key.chars().count() == 1
        || key.parse::<u32>().is_ok()
        || matches!(key, "up" | "down" | "left" | "right" | "space")
}

fn gesture(term: &Term, columns: Option<u16>) -> Option<Gesture> {
    let place = |term| place(term, columns);
    let Term::Compound(name, arguments) = term else { return None };
    Some(match (name.as_str(), &arguments[..]) {
        ("click", [at]) => Gesture::Click(place(at)?),
        ("drag", [from, to]) => Gesture::Drag(place(from)?, place(to)?),
        ("column", [column]) => Gesture::Column(coordinate(column)?),
        ("key", [key]) if words(key) == " " => Gesture::Key("space".to_owned()),
        ("key", [key @ (Term::Atom(_) | Term::String(_) | Term::Integer(_))]) => {
            Gesture::Key(words(key))
        }
        _ => return None,
    })
}

/// From `Column-Row`, or from a square's number as library(grid) has it.
fn place(term: &Term, columns: Option<u16>) -> Option<BoardPlace> {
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

fn coordinate(term: &Term) -> Option<u16> {
    match *term {
        Term::Integer(value @ 1..=WIDEST) => Some(value as u16),
        _ => None,
    }
}
