//! Text between quotes, and the escapes in it.

use super::error::{SyntaxError, UNCLOSED_QUOTE};
use super::lexer::{Lexer, Token};
use super::options::Quotes;
use super::tree::{Shape, Text};
use crate::characters::is_layout;
use crate::source::Span;

impl Lexer<'_> {
    /// Reads up to the closing `quote`. The text is copied only if it holds an escape.
    pub(super) fn quoted(&mut self, quote: u8) -> Result<Token, SyntaxError> {
        let bytes = self.text.as_bytes();
        let backslash = if self.options.character_escapes { b'\\' } else { quote };
        let copy_start = self.storage.copied.len();
        let mut first_error = None;
        loop {
            let from = self.offset;
            let special = bytes[from..].iter().position(|&byte| byte == quote || byte == backslash);
            let Some(length) = special else { return Err(self.unclosed(quote)) };
            let plain = Span::new(from, from + length);
            self.offset = plain.end + 1;
            let closes = bytes[plain.end] == quote && self.peek() != Some(quote);
            if closes && from == self.start + 1 {
                self.content = Text::Source(plain);
                return Ok(Token::Quoted(quote));
            }
            self.storage.copied.push_str(&self.text[plain.range()]);
            if closes {
                self.content = Text::Copied(Span::new(copy_start, self.storage.copied.len()));
                return first_error.map_or(Ok(Token::Quoted(quote)), Err);
            } else if bytes[plain.end] == quote {
                self.storage.copied.push(quote.into());
                self.offset += 1;
            } else if self.options.iso && self.peek() == Some(b'\n') {
                self.offset += 1;
            } else {
                match escape(self.text, &mut self.offset) {
                    Ok(character) => self.storage.copied.extend(character),
                    Err(error) => first_error = first_error.or(Some(error)),
                }
            }
        }
    }

    /// What the last token, between double quotes or back quotes, stands for.
    pub(super) fn quoted_text(&self, quote: u8) -> Shape {
        match if quote == b'"' { self.options.double_quotes } else { self.options.back_quotes } {
            Quotes::Codes => Shape::Codes(self.content),
            Quotes::Chars => Shape::Chars(self.content),
            Quotes::Atom => Shape::Atom(self.content),
            Quotes::String => Shape::String(self.content),
        }
    }

    fn unclosed(&mut self, quote: u8) -> SyntaxError {
        self.offset = self.text.len();
        let quote = char::from(quote);
        let message = format!("this {quote} is never closed");
        SyntaxError::new(UNCLOSED_QUOTE, Span::new(self.start, self.start + 1), message)
            .with_argument(quote)
    }
}

/// Reads the escape whose backslash is just before `offset`. Some stand for no character.
pub(super) fn escape(text: &str, offset: &mut usize) -> Result<Option<char>, SyntaxError> {
    let start = *offset - 1;
    let Some(letter) = text[*offset..].chars().next() else { return Ok(None) };
    *offset += letter.len_utf8();
    let rest = &text[*offset..];
    let mut skip = |wanted: fn(char) -> bool| {
        *offset += rest.len() - rest.trim_start_matches(wanted).len();
        Ok(None)
    };
    Ok(Some(match letter {
        'a' => '\x07',
        'b' => '\x08',
        'e' => '\x1b',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        's' => ' ',
        't' => '\t',
        'v' => '\x0b',
        '\\' | '\'' | '"' | '`' => letter,
        'c' | '\r' => return skip(is_layout),
        '\n' => return skip(|next| is_layout(next) && next != '\n'),
        '0'..='7' => {
            *offset -= 1;
            open_code(text, start, offset, 8)?
        }
        'x' if rest.starts_with(|next: char| next.is_ascii_hexdigit()) => {
            open_code(text, start, offset, 16)?
        }
        'u' => fixed_code(text, start, offset, 4)?,
        'U' => fixed_code(text, start, offset, 8)?,
        _ => {
            let message = format!("`\\{letter}` is not an escape; write `\\\\` for a backslash");
            let span = Span::new(start, *offset);
            return Err(
                SyntaxError::new("undefined_char_escape", span, message).with_argument(letter)
            );
        }
    }))
}

/// Any number of digits, which a backslash may close.
fn open_code(
    text: &str,
    start: usize,
    offset: &mut usize,
    radix: u32,
) -> Result<char, SyntaxError> {
    let rest = &text[*offset..];
    let length = rest.find(|next: char| !next.is_digit(radix)).unwrap_or(rest.len());
    *offset += length + usize::from(rest[length..].starts_with('\\'));
    character(&rest[..length], radix, Span::new(start, *offset))
}

fn fixed_code(
    text: &str,
    start: usize,
    offset: &mut usize,
    length: usize,
) -> Result<char, SyntaxError> {
    let rest = &text[*offset..];
    let found = rest.bytes().take(length).take_while(u8::is_ascii_hexdigit).count();
    *offset += found;
    let span = Span::new(start, *offset);
    if found < length {
        let message = format!("this escape needs exactly {length} hexadecimal digits");
        return Err(SyntaxError::new("Illegal \\u or \\U sequence", span, message));
    }
    character(&rest[..length], 16, span)
}

fn character(digits: &str, radix: u32, span: Span) -> Result<char, SyntaxError> {
    u32::from_str_radix(digits, radix).ok().and_then(char::from_u32).ok_or_else(|| {
        SyntaxError::new("Illegal character code", span, "no Unicode character has this code")
    })
}
