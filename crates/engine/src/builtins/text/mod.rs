//! Atoms, strings, numbers and lists of characters, all seen as text.
//!
//! Text is UTF-8, and positions count characters. Atoms and strings know whether they are ASCII,
//! and then a position costs nothing to find; in other text it costs a scan, which `landmarks`
//! keeps short in an atom, and a string's own index in a string.

mod character_types;
mod conversions;
mod joining;
mod landmarks;
mod parts;
mod tokens;

use crate::machine::prelude::*;
use crate::term::{ListEnd, StringIndex, skip_list};
use smol_str::SmolStr;

/// As an argument: an atom, a string, a number, or a list of codes or characters.
pub struct Text {
    source: Source,
    ascii: bool,
}

enum Source {
    Atom(SmolStr),
    /// In the heap, and so valid as long as a cell is.
    String(&'static str, Option<StringIndex>),
    Made(String),
}

/// As an argument: an atom, a string or a number.
pub struct Atomic(pub Text);

/// The kinds of term that text can be made into.
#[derive(Clone, Copy)]
pub enum Form {
    Atom,
    String,
    Codes,
    Chars,
}

impl std::ops::Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.source {
            Source::Atom(text) => text,
            Source::String(text, _) => text,
            Source::Made(text) => text,
        }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text { ascii: text.is_ascii(), source: Source::Made(text) }
    }
}

impl Text {
    /// The text of an atom, a string or a number. `[]` has none here: it is a list.
    #[inline(always)]
    pub fn of_atomic(m: &Machine, term: Cell) -> Option<Text> {
        let (source, ascii) = match term.view() {
            View::Atom(atoms::NIL) | View::Var | View::Compound(_) => return None,
            View::Atom(atom) => (Source::Atom(m.atoms.shared_text(atom)), m.atoms.is_ascii(atom)),
            View::String(text) => {
                (Source::String(text, term.deref().string_index()), term.is_ascii_string())
            }
            _ => (Source::Made(term.as_number()?.to_string()), true),
        };
        Some(Text { source, ascii })
    }

    /// The text of a string, a list of codes or a list of characters.
    pub fn of_list(m: &Machine, list: Cell) -> Result<Text> {
        if let View::String(text) = list.view() {
            let source = Source::String(text, list.deref().string_index());
            return Ok(Text { source, ascii: list.is_ascii_string() });
        }
        let (length, end) = skip_list(list);
        let mut text = String::with_capacity(length);
        let has_chars = list.as_cons().is_some_and(|(first, _)| as_char(m, first).is_some());
        for item in list.items().take(length) {
            text.push(if has_chars {
                as_char(m, item).ok_or_else(|| Error::expected("character", item))?
            } else {
                as_code(item).ok_or_else(|| m.not_a_code(item))?
            });
        }
        match end {
            ListEnd::Nil => Ok(text.into()),
            ListEnd::Variable(_) => Err(Error::instantiation()),
            ListEnd::Other(_) => Err(Error::wrong_type("list", list)),
        }
    }

    /// Any text; for another term, an error that says `expected`.
    pub fn of(m: &Machine, term: Cell, expected: &'static str) -> Result<Text> {
        match Text::of_atomic(m, term) {
            Some(text) => Ok(text),
            None if term.is_nil() || term.as_cons().is_some() => Text::of_list(m, term),
            None => Err(Error::expected(expected, term)),
        }
    }

    /// Any text but that of a number.
    pub fn of_words(m: &Machine, term: Cell) -> Result<Text> {
        if term.is_number() {
            Err(Error::wrong_type("text", term))
        } else {
            Text::of(m, term, "text")
        }
    }

    /// How many characters it has.
    pub fn count(&self) -> usize {
        if self.ascii {
            return self.len();
        }
        match self.source {
            Source::String(_, Some(index)) => index.characters,
            _ => {
                let (passed, bytes) = self.landmark(usize::MAX);
                passed + self[bytes..].chars().count()
            }
        }
    }

    /// The characters and bytes before the last known place that has at most `characters` before it.
    fn landmark(&self, characters: usize) -> (usize, usize) {
        match &self.source {
            Source::Atom(text) if text.len() > landmarks::SPACING => {
                landmarks::before(text, characters)
            }
            Source::String(_, Some(index)) => index.before(characters),
            _ => (0, 0),
        }
    }

    /// The byte offset that is `characters` on from the offset `start`, if the text is that long.
    pub fn advance(&self, start: usize, characters: usize) -> Option<usize> {
        if self.ascii {
            return start.checked_add(characters).filter(|&end| end <= self.len());
        }
        // Counting characters is many times quicker than stepping through them, and as many bytes
        // as are left to go cannot hold too many.
        let (mut offset, mut left) = (start, characters);
        if start == 0 {
            let (passed, bytes) = self.landmark(characters);
            (offset, left) = (bytes, characters - passed);
        }
        while left > 0 {
            if left > self.len() - offset {
                return None;
            }
            let end = self.ceil_char_boundary(offset + left);
            left -= self[offset..end].chars().count();
            offset = end;
        }
        Some(offset)
    }
}

impl Argument for Text {
    #[inline]
    fn decode(m: &mut Machine, term: Cell) -> Result<Text> {
        Text::of(m, term, "text")
    }
}

impl Argument for Atomic {
    #[inline(always)]
    fn decode(m: &mut Machine, term: Cell) -> Result<Atomic> {
        let expected = if term.is_nil() { "atom" } else { "atomic" };
        Text::of_atomic(m, term).map(Atomic).ok_or_else(|| Error::expected(expected, term))
    }
}

impl Argument for Form {
    fn decode(m: &mut Machine, term: Cell) -> Result<Form> {
        match term.as_atom().map(|name| m.text(name)) {
            Some("atom") => Ok(Form::Atom),
            Some("string") => Ok(Form::String),
            Some("codes") => Ok(Form::Codes),
            Some("chars") => Ok(Form::Chars),
            _ => {
                Err(Error::expected("text_type", term)
                    .because("it is atom, string, codes or chars"))
            }
        }
    }
}

impl Form {
    #[inline]
    pub fn make(self, m: &mut Machine, text: &str) -> Result<Cell> {
        // A little more is left to the next collection's check.
        if text.len() > 256 {
            m.check_text_length(text.len())?;
            m.poll_if_large(text.len())?;
            let is_flat = matches!(self, Form::Atom | Form::String);
            m.reserve(if is_flat { text.len() / 8 } else { text.len() * 2 })?;
        }
        Ok(match self {
            Form::Atom => m.made_atom(text).into(),
            Form::String => m.heap.string(text),
            Form::Codes => m.codes(text, Cell::NIL),
            Form::Chars => m.chars(text, Cell::NIL),
        })
    }

    pub fn unify(self, m: &mut Machine, term: Cell, text: &str) -> Outcome {
        let made = self.make(m, text)?;
        m.unify(term, made)
    }

    /// As [`Form::unify`], but an atom, string or number need only have the same text.
    fn agree(self, m: &mut Machine, term: Cell, text: &str) -> Outcome {
        match Text::of_atomic(m, term) {
            Some(given) => Ok(*given == *text),
            None => self.unify(m, term, text),
        }
    }
}

#[inline]
fn only_char(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.as_str().is_empty())
}

/// The character that an atom of length one stands for.
#[inline]
fn as_char(m: &Machine, term: Cell) -> Option<char> {
    m.atoms.character(term.as_atom()?)
}

fn as_code(term: Cell) -> Option<char> {
    char::from_u32(term.as_small()?.try_into().ok()?)
}

fn char_atom(m: &mut Machine, character: char) -> Cell {
    m.atoms.transient(character.encode_utf8(&mut [0; 4])).into()
}

/// Case changes one character into one, so `ß` stays.
fn to_upper(character: char) -> char {
    let mut upper = character.to_uppercase();
    upper.next().filter(|_| upper.len() == 0).unwrap_or(character)
}

fn to_lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}
