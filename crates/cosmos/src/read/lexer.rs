//! Text to tokens. A token that starts a line carries its indentation, which is all that layout needs.

use crate::error::{Error, Result};
use knave_syntax::Span;

const TAB_WIDTH: usize = 4;

pub const KEYWORDS: &[&str] = &[
    "rel",
    "fun",
    "function",
    "void",
    "bool",
    "and",
    "or",
    "not",
    "unsafeNot",
    "once",
    "if",
    "when",
    "choose",
    "soft_if",
    "elseif",
    "else",
    "case",
    "cond",
    "while",
    "for",
    "some",
    "in",
    "init",
    "next",
    "true",
    "false",
    "fail",
    "cut",
    "assert",
];

/// Each comes before any that it starts with.
const SYMBOLS: &[&str] = &[
    "::", "!=", "<=", ">=", "+=", "=", "<", ">", "+", "-", "*", "/", "%", "#", "(", ")", "[", "]",
    "{", "}", ",", ";", ".", ":", "|",
];

/// What other languages write, and what Cosmos has in its place.
const FOREIGN: &[(&str, &str)] = &[("==", "="), ("&&", "and"), ("||", "or"), ("=<", "<=")];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Name,
    Keyword,
    Symbol,
    Number,
    Text,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub class: Class,
    /// As written, with any quotes.
    pub text: &'a str,
    pub span: Span,
    /// Its column, if it starts a line in a place where line ends count.
    pub indentation: Option<usize>,
    /// For an opening bracket, the position of the token that closes it.
    pub partner: usize,
}

/// The tokens of a text, of which the last is `End`. Its brackets match.
pub fn tokens(text: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut offset = 0;
    let mut line_start = Some(offset);
    // Decoding a source file turns a `#!` line into a Prolog comment.
    if text.starts_with("#!") || text.starts_with("%!") {
        offset += line_length(text);
    }
    loop {
        offset = skip_blanks(text, offset, &mut line_start)?;
        if offset == text.len() {
            break;
        }
        let (class, length) = measure(&text[offset..], offset)?;
        let span = Span::new(offset, offset + length);
        if let Some(inside) = text[span.range()].find(char::REPLACEMENT_CHARACTER) {
            return Err(undecodable(offset + inside));
        }
        let carries_on = open.last().is_some_and(|&bracket| tokens[bracket].text != "{")
            || ends_in_connective(&tokens);
        let indentation =
            line_start.take().filter(|_| !carries_on).map(|start| indentation(&text[start..]));
        let token = Token { class, text: &text[span.range()], span, indentation, partner: 0 };
        match token.text {
            "(" | "[" | "{" => open.push(tokens.len()),
            ")" | "]" | "}" => close(&mut tokens, open.pop(), token)?,
            _ => {}
        }
        tokens.push(token);
        offset = span.end;
    }
    if let Some(bracket) = open.pop().map(|position| tokens[position]) {
        let message = format!("this `{}` is never closed", bracket.text);
        return Err(Error::new(bracket.span, message).unfinished());
    }
    let end = tokens.last().map_or(0, |last| last.span.end);
    let span = Span::new(end, end);
    tokens.push(Token { class: Class::End, text: "", span, indentation: None, partner: 0 });
    Ok(tokens)
}

/// Decoding leaves U+FFFD for bytes that are no character. In a comment they do no harm.
fn undecodable(offset: usize) -> Error {
    let span = Span::new(offset, offset + char::REPLACEMENT_CHARACTER.len_utf8());
    Error::new(span, "this is not UTF-8 text").help("save the file as UTF-8")
}

fn ends_in_connective(tokens: &[Token]) -> bool {
    matches!(tokens, [.., before, last] if matches!(last.text, "and" | "or") && before.text != ".")
}

fn close(tokens: &mut [Token], opening: Option<usize>, closing: Token) -> Result<()> {
    let Some(opening) = opening else {
        return Err(Error::new(closing.span, format!("this `{}` closes nothing", closing.text)));
    };
    let bracket = tokens[opening];
    if !matches!((bracket.text, closing.text), ("(", ")") | ("[", "]") | ("{", "}")) {
        let message = format!("this `{}` is closed by a `{}`", bracket.text, closing.text);
        return Err(Error::new(bracket.span, message));
    }
    tokens[opening].partner = tokens.len();
    Ok(())
}

/// Passes over spaces and comments, and notes where the last line among them starts.
fn skip_blanks(text: &str, mut offset: usize, line_start: &mut Option<usize>) -> Result<usize> {
    loop {
        let rest = &text[offset..];
        if rest.starts_with(['\n', '\r']) {
            offset += 1;
            *line_start = Some(offset);
        } else if let Some(space) = rest.chars().next().filter(|it| it.is_whitespace()) {
            offset += space.len_utf8();
        } else if rest.starts_with("//") {
            offset += line_length(rest);
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let unclosed =
                Error::new(Span::new(offset, offset + 2), "this comment is never closed");
            let length = comment.find("*/").ok_or(unclosed.unfinished())?;
            // What follows a comment of several lines is indented as the line that opened it.
            if line_start.is_none() && comment[..length].contains('\n') {
                *line_start = Some(text[..offset].rfind('\n').map_or(0, |newline| newline + 1));
            }
            offset += length + 4;
        } else {
            return Ok(offset);
        }
    }
}

fn line_length(text: &str) -> usize {
    text.find(['\n', '\r']).unwrap_or(text.len())
}

fn indentation(line: &str) -> usize {
    let spaces = line.chars().take_while(|it| it.is_whitespace());
    spaces.map(|space| if space == '\t' { TAB_WIDTH } else { 1 }).sum()
}

/// The class and length of the token that opens `rest`, which is at `offset`.
fn measure(rest: &str, offset: usize) -> Result<(Class, usize)> {
    let run = |from: usize, belongs: fn(char) -> bool| {
        rest[from..].find(|it| !belongs(it)).map_or(rest.len(), |length| from + length)
    };
    let in_word = |it: char| it.is_ascii_alphanumeric() || it == '_';
    let is_digit = |it: char| it.is_ascii_digit();
    let span = |length: usize| Span::new(offset, offset + length);
    let first = rest.chars().next().unwrap_or_default();
    if is_digit(first) {
        let whole = run(0, is_digit);
        let has_fraction =
            rest[whole..].strip_prefix('.').is_some_and(|it| it.starts_with(is_digit));
        let length = if has_fraction { run(whole + 1, is_digit) } else { whole };
        return match run(length, in_word) {
            end if end == length => Ok((Class::Number, length)),
            end => Err(Error::new(span(end), format!("`{}` is not a number", &rest[..end]))
                .help("a number is digits, with or without a fraction: `12`, `0.5`")),
        };
    } else if in_word(first) {
        let word = &rest[..run(0, in_word)];
        return Ok((
            if KEYWORDS.contains(&word) { Class::Keyword } else { Class::Name },
            word.len(),
        ));
    } else if matches!(first, '\'' | '"') {
        let length = string_length(rest, first);
        let unclosed = || Error::new(span(line_length(rest)), "this string is never closed");
        return Ok((Class::Text, length.ok_or_else(unclosed)?));
    } else if let Some((foreign, own)) = FOREIGN.iter().find(|it| rest.starts_with(it.0)) {
        let error = Error::new(span(foreign.len()), format!("`{foreign}` is not an operator"));
        return Err(error.help(format!("write `{own}`")));
    }
    match SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)) {
        Some(symbol) => Ok((Class::Symbol, symbol.len())),
        None if first == char::REPLACEMENT_CHARACTER => Err(undecodable(offset)),
        None if first == '!' => Err(Error::unsupported(span(1), "state threading with `!`")
            .help("to negate a goal, write `not`")),
        None => Err(Error::new(span(first.len_utf8()), format!("unexpected character {first:?}"))),
    }
}

/// A string ends on its line, unless a backslash carries it over.
fn string_length(rest: &str, quote: char) -> Option<usize> {
    let mut characters = rest.char_indices().skip(1);
    loop {
        match characters.next()? {
            (position, '\\') => {
                characters.nth(usize::from(rest[position..].starts_with("\\\r\n")));
            }
            (_, '\n') => return None,
            (position, character) if character == quote => return Some(position + 1),
            _ => {}
        }
    }
}

/// The characters that a string token stands for.
pub fn unquoted(token: &str) -> String {
    let lines = token[1..token.len() - 1].replace("\r\n", "\n");
    let (mut characters, mut text) = (lines.chars(), String::new());
    while let Some(character) = characters.next() {
        text.push(match (character == '\\').then(|| characters.next()).flatten() {
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            escaped => escaped.unwrap_or(character),
        });
    }
    text
}
