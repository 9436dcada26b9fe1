//! Cuts text into tokens. Every call moves forward, after an error too, so that the end of a
//! malformed clause can still be found.

use super::error::SyntaxError;
use super::numbers;
use super::options::ReadOptions;
use super::tree::{Storage, Text};
use crate::characters::{
    is_alphanumeric, is_digit, is_layout, is_symbol, is_visible, starts_name, starts_variable,
};
use crate::source::Span;

/// A token's kind. Its place is [`Lexer::span`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    /// An atom without quotes.
    Name,
    Variable,
    /// Its value is the last of the storage's numbers.
    Number,
    /// Text between the given quotes. Its content is [`Lexer::content`].
    Quoted(u8),
    Open(u8),
    Close(u8),
    Comma,
    Bar,
    /// The `{|` that opens a quasi-quotation.
    OpenQuotation,
    /// The rest of one, from `||` to `|}`.
    Quotation,
    FullStop,
    EndOfText,
}

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    /// Where the last token starts.
    pub start: usize,
    pub offset: usize,
    /// What the last quoted token stands for.
    pub content: Text,
    pub options: ReadOptions,
    pub storage: &'a mut Storage,
    /// How many quasi-quotations still wait for their `||`.
    pub open_quotations: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(
        text: &'a str,
        offset: usize,
        options: ReadOptions,
        storage: &'a mut Storage,
    ) -> Self {
        let content = Text::Fixed("");
        Lexer { text, start: offset, offset, content, options, storage, open_quotations: 0 }
    }

    #[inline]
    pub fn span(&self) -> Span {
        Span::new(self.start, self.offset)
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    /// The next token, for a caller that keeps none: the storage forgets those before it.
    pub fn skim(&mut self) -> Result<Token, SyntaxError> {
        self.storage.clear();
        self.next()
    }

    #[inline]
    pub fn next(&mut self) -> Result<Token, SyntaxError> {
        self.skip_layout()?;
        self.start = self.offset;
        let Some(byte) = self.peek() else { return Ok(Token::EndOfText) };
        self.offset += 1;
        Ok(match byte {
            b'a'..=b'z' => self.word(Token::Name),
            b'A'..=b'Z' if self.options.var_prefix => self.word(Token::Name),
            b'A'..=b'Z' | b'_' => self.word(Token::Variable),
            b'0'..=b'9' => return self.number(),
            b'{' if self.peek() == Some(b'|') => self.open_quotation(),
            b'(' | b'[' | b'{' => Token::Open(byte),
            b')' | b']' | b'}' => Token::Close(byte),
            b',' => Token::Comma,
            b'|' if self.open_quotations > 0 && self.peek() == Some(b'|') => {
                return self.quotation();
            }
            b'|' => Token::Bar,
            b'!' | b';' => Token::Name,
            b'\'' | b'"' | b'`' => return self.quoted(byte),
            b'.' if self.at_gap() => Token::FullStop,
            _ if byte.is_ascii() && is_symbol(byte.into()) => self.symbols(),
            _ => return self.unusual(),
        })
    }

    /// Reads the number, perhaps signed, that the current token starts.
    pub fn number(&mut self) -> Result<Token, SyntaxError> {
        self.offset = self.start;
        let number = numbers::scan(self.text, &mut self.offset, self.options.character_escapes)?;
        self.storage.numbers.push(number);
        Ok(Token::Number)
    }

    /// Takes the next token if it is the bracket `close`.
    pub fn take_close(&mut self, close: u8) -> Result<bool, SyntaxError> {
        self.skip_layout()?;
        let found = self.peek() == Some(close);
        self.offset += usize::from(found);
        Ok(found)
    }

    /// The text from the next token on.
    pub fn upcoming(&mut self) -> Result<&'a str, SyntaxError> {
        let offset = self.offset;
        self.skip_layout()?;
        Ok(&self.text[std::mem::replace(&mut self.offset, offset)..])
    }

    fn at_gap(&self) -> bool {
        self.text[self.offset..].chars().next().is_none_or(|next| is_layout(next) || next == '%')
    }

    #[inline]
    fn word(&mut self, token: Token) -> Token {
        let rest = &self.text.as_bytes()[self.offset..];
        self.offset += rest.iter().take_while(|&&byte| IN_WORD[usize::from(byte)]).count();
        if self.peek().is_some_and(|byte| !byte.is_ascii()) {
            self.skip_while(is_alphanumeric);
        }
        token
    }

    fn symbols(&mut self) -> Token {
        self.skip_while(is_symbol);
        Token::Name
    }

    #[inline]
    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        let rest = &self.text[self.offset..];
        self.offset += rest.find(|character| !wanted(character)).unwrap_or(rest.len());
    }

    /// A token that starts with a control character or beyond ASCII.
    #[cold]
    fn unusual(&mut self) -> Result<Token, SyntaxError> {
        let character = self.text[self.start..].chars().next().unwrap_or_default();
        self.offset = self.start + character.len_utf8();
        if starts_variable(character) && !self.options.var_prefix {
            Ok(self.word(Token::Variable))
        } else if starts_name(character) || starts_variable(character) {
            Ok(self.word(Token::Name))
        } else if is_digit(character) {
            self.number()
        } else if is_symbol(character) {
            Ok(self.symbols())
        } else if is_visible(character) {
            Ok(Token::Name)
        } else {
            let code = u32::from(character);
            let message =
                format!("the invisible character U+{code:04X} cannot stand outside quotes");
            Err(SyntaxError::new("illegal_character", self.span(), message))
        }
    }

    #[inline]
    fn skip_layout(&mut self) -> Result<(), SyntaxError> {
        while let Some(byte) = self.peek() {
            match byte {
                b' ' | b'\t'..=b'\r' => self.offset += 1,
                b'%' => {
                    let rest = &self.text[self.offset..];
                    self.offset += rest.find('\n').unwrap_or(rest.len());
                }
                b'/' if self.text.as_bytes().get(self.offset + 1) == Some(&b'*') => {
                    self.skip_block_comment()?;
                }
                0x80.. if self.text[self.offset..].starts_with(is_layout) => {
                    self.skip_while(is_layout)
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// Block comments nest, as they do in SWI-Prolog.
    pub fn skip_block_comment(&mut self) -> Result<(), SyntaxError> {
        let (start, bytes) = (self.offset, self.text.as_bytes());
        let mut depth = 1;
        let mut inner = None;
        let mut at = start + 2;
        while let Some(pair) = bytes.get(at..at + 2) {
            if pair == b"*/" {
                depth -= 1;
                if depth == 0 {
                    self.offset = at + 2;
                    return Ok(());
                }
            } else if pair == b"/*" && !self.options.iso {
                depth += 1;
                inner.get_or_insert(at);
            }
            at += 1;
        }
        (self.start, self.offset) = (start, bytes.len());
        let message = match inner {
            None => "this comment is never closed by `*/`".to_owned(),
            Some(inner) => format!(
                "this comment is never closed: comments nest, and line {} opens another inside it",
                crate::source::position(self.text, inner).line
            ),
        };
        Err(SyntaxError::new("end_of_file_in_block_comment", Span::new(start, start + 2), message))
    }
}

/// The ASCII bytes that continue a name or a variable.
const IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};
