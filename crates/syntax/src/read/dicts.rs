//! Dicts, as in `point{x: 1}`, and the dot that looks into them, as in `Point.x`.
//!
//! Both are read as compounds: [`DICT`] has the tag and then each key and its value, and [`DOT`] has its
//! two sides.

use super::error::SyntaxError;
use super::lexer::{Lexer, Token};
use super::tree::{Shape, Text};
use crate::characters::is_alphanumeric;
use crate::source::Span;
use knave_number::Number;

/// The name of a dict's compound.
pub const DICT: &str = "$dict";
/// The name of the compound for `Dict.Key`.
pub const DOT: &str = "$dot";

/// Reads a key and the colon after it.
pub(super) fn key(lexer: &mut Lexer) -> Result<(Shape, Span), SyntaxError> {
    let mut token = lexer.next()?;
    if &lexer.text[lexer.span().range()] == "-"
        && lexer.peek().is_some_and(|it| it.is_ascii_digit())
    {
        token = lexer.number()?;
    }
    let span = lexer.span();
    let shape = match token {
        Token::Name => Shape::Atom(Text::Source(span)),
        Token::Quoted(b'\'') => Shape::Atom(lexer.content),
        Token::Number
            if let Some(Number::Int(key)) = lexer.storage.numbers.last()
                && key.unsigned_abs() < 1 << 60 =>
        {
            Shape::Number(lexer.storage.numbers.len() - 1)
        }
        _ => {
            let name = if token == Token::Number { "key_domain" } else { "key_expected" };
            return Err(SyntaxError::new(
                name,
                span,
                "the key of a dict is an atom or a small integer",
            ));
        }
    };
    if !lexer.take_close(b':')? {
        return Err(SyntaxError::new(
            "colon_expected",
            span,
            "this key of a dict needs `:` and a value",
        ));
    }
    Ok((shape, span))
}

/// Refuses the dict whose last value is the last node, if two of its `count` keys are the same.
pub(super) fn check_keys(lexer: &Lexer, count: usize) -> Result<(), SyntaxError> {
    let (storage, mut keys) = (&*lexer.storage, Vec::with_capacity(count));
    let mut end = storage.nodes.len();
    for _ in 0..count {
        end = storage.nodes[end - 1].first - 1;
        let node = storage.nodes[end];
        let key = match node.shape {
            Shape::Atom(name) => Ok(storage.text(lexer.text, name)),
            Shape::Number(index) => Err(storage.numbers[index].to_string()),
            _ => unreachable!("`key` reads nothing else"),
        };
        keys.push((key, node.span.start, node.span));
    }
    keys.sort_by(|one, other| (&one.0, one.1).cmp(&(&other.0, other.1)));
    match keys.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some([_, (key, _, span)]) => {
            let mut error =
                SyntaxError::new("duplicate_key", *span, "the dict already has this key");
            error.arguments = vec![key.clone().map_or_else(|number| number, str::to_owned)];
            Err(error)
        }
        _ => Ok(()),
    }
}

/// Whether the `.` just read looks into the term that ends at `operand`. After any term that cannot be a
/// dict, it is more likely a full stop with no space after it.
pub(super) fn is_dot(lexer: &Lexer, operand: Span, is_after_dot: bool) -> bool {
    let follows =
        lexer.text[lexer.offset..].starts_with(|it| is_alphanumeric(it) || it == '\'' || it == '(');
    let may_be_dict = lexer.storage.nodes.last().is_some_and(|node| match node.shape {
        Shape::Compound { name, .. } => name == Text::Fixed(DICT) || name == Text::Fixed(DOT),
        shape => matches!(shape, Shape::Var(_)),
    });
    follows && (may_be_dict || is_after_dot) && operand.end == lexer.start
}
