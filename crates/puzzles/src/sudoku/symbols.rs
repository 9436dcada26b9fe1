//! How cells are written, and which value each stands for.

use crate::input::{BadInput, whole_number};
use crate::wording::quoted;
use std::fmt;
use std::str::FromStr;

/// A cell as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    /// A field of a table with nothing in it, which may be margin.
    Void,
    /// A mark such as `.` that can only mean an empty cell.
    Blank,
    Number(u32),
    /// Counting from 0 for `A`.
    Letter(u8),
    Other(Box<str>),
}

/// The symbols for the values 1, 2, 3 and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symbols {
    /// `1` to `36`.
    #[default]
    Numbers,
    /// `1` to `9`, and then `A`, `B` and so on.
    FromOne,
    /// `0` to `9`, and then `A`, `B` or `10`, `11` and so on. Only here is `0` a value.
    FromZero,
    /// `A` to `Z`.
    Letters,
}

impl Cell {
    pub fn from_character(character: char) -> Self {
        match character {
            '.' | '_' | '-' | '·' | '*' => Cell::Blank,
            '0'..='9' => Cell::Number(u32::from(character as u8 - b'0')),
            'a'..='z' | 'A'..='Z' => Cell::Letter(character.to_ascii_uppercase() as u8 - b'A'),
            _ => Cell::Other(character.to_string().into()),
        }
    }

    pub fn from_word(word: &str) -> Self {
        let mut characters = word.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Cell::Void,
            (Some(only), None) => Cell::from_character(only),
            _ if matches!(word, ".." | "__" | "--" | "null" | "None" | "NaN" | "nan" | "NA") => {
                Cell::Blank
            }
            _ => whole_number(word).map_or_else(|| Cell::Other(word.into()), Cell::Number),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Cell::Void | Cell::Blank)
    }

    /// Its number, reading `A` as 10.
    pub fn magnitude(&self) -> Option<u32> {
        match *self {
            Cell::Number(number) => Some(number),
            Cell::Letter(letter) => Some(u32::from(letter) + 10),
            _ => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Cell::Void | Cell::Blank => formatter.write_str("empty"),
            Cell::Number(number) => write!(formatter, "{number}"),
            Cell::Letter(letter) => write!(formatter, "`{}`", char::from(b'A' + letter)),
            Cell::Other(text) => formatter.write_str(&quoted(text)),
        }
    }
}

impl Symbols {
    /// How `value` is written.
    pub fn show(self, value: u8) -> String {
        let symbol = match self {
            Symbols::Numbers => None,
            Symbols::FromOne => char::from_digit(value.into(), 36),
            Symbols::FromZero => char::from_digit(u32::from(value).wrapping_sub(1), 36),
            Symbols::Letters => char::from_digit(u32::from(value) + 9, 36),
        };
        symbol.map_or_else(|| value.to_string(), |symbol| symbol.to_ascii_uppercase().into())
    }

    /// The value of `cell`, with 0 for an empty one, if it is in range.
    pub(super) fn value(self, cell: &Cell, size: usize) -> Option<u8> {
        let value = match (self, cell) {
            (_, Cell::Void | Cell::Blank) => 0,
            (Symbols::FromZero, _) => cell.magnitude()?.checked_add(1)?,
            (_, Cell::Number(0)) => 0,
            (Symbols::Letters, &Cell::Letter(letter)) => u32::from(letter) + 1,
            (Symbols::Numbers, &Cell::Number(number)) => number,
            (Symbols::FromOne, _) => cell.magnitude()?,
            _ => return None,
        };
        u8::try_from(value).ok().filter(|&value| usize::from(value) <= size)
    }

    /// The symbols that the cells of a grid of `size` rows are in.
    pub(super) fn infer(cells: &[Cell], size: usize) -> Result<Self, BadInput> {
        let count = |wanted: &dyn Fn(&Cell) -> bool| cells.iter().filter(|it| wanted(it)).count();
        let letters = count(&|cell| matches!(cell, Cell::Letter(_)));
        let digits = count(&|cell| matches!(cell, Cell::Number(1..)));
        if letters > 1 && digits == 0 && size <= 26 {
            return Ok(Symbols::Letters);
        } else if size <= 9 {
            return Ok(Symbols::Numbers);
        }
        // One stray letter among numbers is a slip, and should be named as one.
        let has_letters = letters > count(&|cell| matches!(cell, Cell::Number(10..)));
        let from_one = if has_letters { Symbols::FromOne } else { Symbols::Numbers };
        let has_top = count(&|cell| cell.magnitude() == Some(size as u32)) > 0;
        let zeros = count(&|cell| *cell == Cell::Number(0));
        let has_gaps = count(&Cell::is_empty) > 0;
        // No value is given more often than there are rows.
        let zero_may_be_value = zeros > 0 && (zeros <= size || has_gaps && has_letters);
        let doubt = match (zero_may_be_value, has_top) {
            (true, true) if has_gaps && has_letters => "has both `0` and",
            (_, true) => return Ok(from_one),
            (true, false) if has_letters || has_gaps => return Ok(Symbols::FromZero),
            (false, false) if has_letters && size == 36 => return Ok(Symbols::FromZero),
            (false, false) if has_letters && zeros == 0 => "has neither `0` nor",
            _ => return Ok(from_one),
        };
        let (last, top) = (from_one.show(size as u8 - 1), from_one.show(size as u8));
        Err(BadInput::new(format!(
            "the grid {doubt} `{top}`, so it is unclear whether its symbols are 0-{last} or \
             1-{top}; say which with --symbols"
        )))
    }
}

/// `numbers`, or a range: `1-G`, `0-F` or `A-P`. Only its first symbol matters.
impl FromStr for Symbols {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let is_symbol =
            |last: &str| matches!(Cell::from_word(last), Cell::Number(1..=36) | Cell::Letter(_));
        match text.split_once('-').filter(|(_, last)| is_symbol(last)) {
            None if text == "numbers" => Ok(Symbols::Numbers),
            Some(("1", last)) if last.parse::<u8>().is_ok() => Ok(Symbols::Numbers),
            Some(("1", _)) => Ok(Symbols::FromOne),
            Some(("0", _)) => Ok(Symbols::FromZero),
            Some(("A" | "a", _)) => Ok(Symbols::Letters),
            _ => Err(BadInput::new("expected a range such as 1-16, 1-G, 0-F or A-P")),
        }
    }
}
