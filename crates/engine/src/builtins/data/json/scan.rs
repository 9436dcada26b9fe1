//! Reads one JSON value to a row of tokens, and not a character more.

use super::WORDS;
use crate::error::{Error, Part};
use crate::machine::Machine;
use crate::stream::{Input, Position};
use knave_number::Number;
use std::io;

/// In postfix order: an array or an object follows its members.
pub enum Token {
    /// With its length in [`Scanned::text`], which holds the strings and keys one after another.
    String(usize),
    Key(usize),
    Number(Number),
    /// A place in [`WORDS`].
    Constant(usize),
    /// With the number of its members.
    Array(usize),
    Object(usize),
}

#[derive(Default)]
pub struct Scanned {
    pub tokens: Vec<Token>,
    pub text: String,
}

pub enum Failure {
    /// The input ended before a value began.
    Empty,
    Stream(io::Error),
    Syntax(Box<(Part, String, Position)>),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Stream(error)
    }
}

impl Failure {
    pub fn error(self, m: &Machine, file: Option<String>) -> Error {
        let file = file.map(|name| format!(" of {name}")).unwrap_or_default();
        match self {
            Failure::Empty => Error::of("syntax_error", [json("unexpected_end_of_file")])
                .because(format!("expected a JSON value, found the end{file}")),
            // Text that is in memory can fail only by its size.
            Failure::Stream(_) => m.too_much_text(),
            Failure::Syntax(fault) => {
                let (what, words, Position { line, column, .. }) = *fault;
                Error::of("syntax_error", [what])
                    .because(format!("{words}, at line {line}, column {}{file}", column + 1))
            }
        }
    }
}

fn json(what: impl Into<Part>) -> Part {
    Part::Compound("json", vec![what.into()])
}

type Result<T> = std::result::Result<T, Failure>;

struct Scanner<'a> {
    input: &'a mut Input,
    scanned: Scanned,
    limit: usize,
}

/// The result may take about `limit` bytes.
pub fn scan(input: &mut Input, limit: usize) -> Result<Scanned> {
    let mut scanner = Scanner { input, scanned: Scanned::default(), limit };
    scanner.take('\u{FEFF}')?;
    if scanner.next()?.is_none() {
        return Err(Failure::Empty);
    }
    scanner.value()?;
    Ok(scanner.scanned)
}

impl Scanner<'_> {
    fn value(&mut self) -> Result<()> {
        // The closing bracket of each open array or object, and its members so far.
        let mut open: Vec<(char, usize)> = Vec::new();
        loop {
            self.check_size(open.len())?;
            let next = self.next()?;
            let token = match open.last() {
                Some(&(closer, members)) if next == Some(closer) => {
                    self.input.get_character()?;
                    open.pop();
                    if closer == ']' { Token::Array(members) } else { Token::Object(members) }
                }
                innermost => {
                    if let Some(('}', _)) = innermost {
                        self.key()?;
                    }
                    match self.next()? {
                        Some(opener @ ('[' | '{')) => {
                            self.input.get_character()?;
                            open.push((if opener == '[' { ']' } else { '}' }, 0));
                            continue;
                        }
                        Some('"') => Token::String(self.string()?),
                        Some('-' | '0'..='9') => Token::Number(self.number()?),
                        Some('n') => self.constant(0)?,
                        Some('t') => self.constant(1)?,
                        Some('f') => self.constant(2)?,
                        _ => return Err(self.expected("illegal_json", "a JSON value")),
                    }
                }
            };
            self.scanned.tokens.push(token);
            let Some((closer, members)) = open.last_mut() else { return Ok(()) };
            *members += 1;
            if self.next()? != Some(*closer) && !self.take(',')? {
                let what = if *closer == ']' { "illegal_array" } else { "illegal_object" };
                return Err(self.expected(what, &format!("`,` or `{closer}`")));
            }
        }
    }

    fn key(&mut self) -> Result<()> {
        if self.next()? != Some('"') {
            return Err(self.expected("illegal_json", "a key in double quotes"));
        }
        let length = self.string()?;
        self.scanned.tokens.push(Token::Key(length));
        self.next()?;
        if self.take(':')? { Ok(()) } else { Err(self.expected("illegal_json", "`:`")) }
    }

    fn constant(&mut self, place: usize) -> Result<Token> {
        let word = WORDS[place];
        for letter in word.chars() {
            if !self.take(letter)? {
                let what = Part::Compound("json_expected", vec![word.into()]);
                return Err(self.expected(what, &format!("`{word}`")));
            }
        }
        Ok(Token::Constant(place))
    }

    fn number(&mut self) -> Result<Number> {
        let (start, place) = (self.scanned.text.len(), self.input.position);
        while let Some(next @ ('0'..='9' | '-' | '+' | '.' | 'e' | 'E')) =
            self.input.peek_character()?
        {
            self.input.get_character()?;
            self.push(next)?;
        }
        let written = &self.scanned.text[start..];
        let number = match written.strip_suffix('.').unwrap_or(written) {
            small if let Ok(value) = small.parse() => Some(Number::Int(value)),
            float if float.contains(['.', 'e', 'E']) => {
                float.parse().ok().filter(|it: &f64| it.is_finite()).map(Number::Float)
            }
            large => knave_syntax::parse_number(large).ok(),
        };
        let number = number.ok_or_else(|| {
            let words = format!("`{written:.40}` is not a number that can be read");
            Failure::Syntax(Box::new(("illegal_number".into(), words, place)))
        });
        self.scanned.text.truncate(start);
        number
    }

    /// Adds a string to the text, and gives its length.
    fn string(&mut self) -> Result<usize> {
        let (start, place) = (self.scanned.text.len(), self.input.position);
        self.input.get_character()?;
        loop {
            let character = match self.input.get_character()? {
                Some('"') => return Ok(self.scanned.text.len() - start),
                Some('\\') => self.escape()?,
                Some(character) => character,
                None => {
                    let words = "a JSON string has no end".into();
                    return Err(Failure::Syntax(Box::new((json("eof_in_string"), words, place))));
                }
            };
            self.push(character)?;
        }
    }

    fn escape(&mut self) -> Result<char> {
        let character = match self.input.peek_character()? {
            Some(same @ ('"' | '\\' | '/')) => same,
            Some('b') => '\u{8}',
            Some('f') => '\u{C}',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            _ if self.take('u')? => return self.coded_character(),
            _ => return Err(self.expected("illegal_string_escape", "an escape after `\\`")),
        };
        self.input.get_character()?;
        Ok(character)
    }

    fn coded_character(&mut self) -> Result<char> {
        let first = self.code_unit()?;
        let is_paired = (0xD800..0xDC00).contains(&first) && self.take('\\')? && self.take('u')?;
        let second = if is_paired { Some(self.code_unit()?) } else { None };
        match char::decode_utf16([first].into_iter().chain(second)).next() {
            Some(Ok(character)) => Ok(character),
            _ => {
                let wanted = format!("the other half of the surrogate pair `\\u{first:04x}`");
                Err(self.expected("illegal_surrogate_pair", &wanted))
            }
        }
    }

    fn code_unit(&mut self) -> Result<u16> {
        let mut unit = 0;
        for _ in 0..4 {
            let Some(digit) = self.input.peek_character()?.and_then(|it| it.to_digit(16)) else {
                return Err(self.expected("illegal_string_escape", "a hexadecimal digit"));
            };
            self.input.get_character()?;
            unit = unit * 16 + digit as u16;
        }
        Ok(unit)
    }

    /// Passes white space, and shows what follows it.
    #[inline]
    fn next(&mut self) -> Result<Option<char>> {
        loop {
            match self.input.peek_character()? {
                Some(' ' | '\t' | '\n' | '\r') => self.input.get_character()?,
                next => return Ok(next),
            };
        }
    }

    fn take(&mut self, wanted: char) -> Result<bool> {
        Ok(self.input.peek_character()? == Some(wanted) && self.input.get_character()?.is_some())
    }

    #[inline]
    fn push(&mut self, character: char) -> Result<()> {
        self.scanned.text.push(character);
        self.check_size(0)
    }

    /// A token counts as the cell that it will be.
    #[inline]
    fn check_size(&self, depth: usize) -> Result<()> {
        let bytes = self.scanned.text.len() + 8 * (self.scanned.tokens.len() + depth);
        if bytes > self.limit { Err(io::Error::from(io::ErrorKind::OutOfMemory))? } else { Ok(()) }
    }

    #[cold]
    fn expected(&mut self, what: impl Into<Part>, wanted: &str) -> Failure {
        let found = match self.input.peek_character() {
            Ok(Some(found @ ('!'..='~' | '‘'..='”'))) => format!("`{found}`"),
            Ok(Some(found)) => format!("U+{:04X}", u32::from(found)),
            Ok(None) => "the end".into(),
            Err(error) => return error.into(),
        };
        let words = format!("expected {wanted}, found {found}");
        Failure::Syntax(Box::new((json(what), words, self.input.position)))
    }
}
