//! Words a syntax error and chooses its place.
//!
//! Where the parser stops is often not where the slip is: a missing full stop shows on the next
//! line, and an unclosed bracket at the end of the clause. The error's term stays SWI-Prolog's,
//! but its span is the text that the author has to change.

use super::error::{SyntaxError, excerpt};
use super::lexer::{Lexer, Token};
use super::options::ReadOptions;
use super::tree::Storage;
use crate::characters::{is_alphanumeric, is_symbol};
use crate::operators::Operators;
use crate::source::{Span, position};

const COMMENT_HINT: &str = "comments start with `%`";

/// The current token follows the term at `operand`, and is no operator.
#[cold]
pub(super) fn not_an_operator(lexer: &Lexer, token: Token, operand: Span) -> SyntaxError {
    let (text, span) = (lexer.text, lexer.span());
    let (found, after) = (excerpt(text, span), &text[span.end..]);
    let touches = operand.end == span.start;
    let follows_word = text[..operand.end].ends_with(is_alphanumeric);
    let error = |span, message: String| SyntaxError::new("operator_expected", span, message);
    match token {
        Token::Name if &text[span.range()] == "." && after.starts_with(is_alphanumeric) => {
            error(span, "if this `.` ends a clause, put a space after it".into())
        }
        Token::Name
            if text[span.range()].starts_with('.') && !text[span.range()].starts_with("..") =>
        {
            let junk = Span::new(span.start + 1, ruler_end(text, span.end));
            let junk = if junk.start == junk.end { span } else { junk };
            let found = excerpt(text, junk);
            error(junk, format!("a full stop needs a space after it, not {found}; {COMMENT_HINT}"))
        }
        Token::Open(b'(') if follows_word && !touches => error(
            Span::new(operand.end, span.end),
            "an operator is missing here; a name and the `(` of its arguments must touch".into(),
        ),
        Token::Open(b'(')
            if text[operand.range()].starts_with(crate::characters::starts_variable) =>
        {
            error(operand, "a variable cannot take arguments; use call/N or `=..`".into())
        }
        Token::Name
            if text[span.range()].starts_with(is_symbol) && !text[..span.start].ends_with('\n') =>
        {
            error(span, format!("{found} is not an infix operator"))
        }
        _ if text[operand.end..span.start].contains('\n') => {
            let missing =
                if text[..span.start].ends_with('\n') { "a full stop" } else { "a comma" };
            let line = position(text, span.start).line;
            let message = format!(
                "{missing} or an operator is missing after this, before {found} on line {line}"
            );
            error(last_character(text, operand.end), message)
        }
        _ => error(span, format!("a comma or an operator is missing before {found}")),
    }
}

/// The current token stands where a term should, perhaps after the operator at `operator`.
#[cold]
pub(super) fn missing_operand(lexer: &Lexer, token: Token, operator: Option<Span>) -> SyntaxError {
    let (text, span) = (lexer.text, lexer.span());
    let found = if token == Token::EndOfText { "." } else { &text[span.range()] };
    let name = match token {
        Token::Comma | Token::Bar => "quoted_punctuation",
        Token::EndOfText if !lexer.options.full_stop_optional => "end_of_file",
        _ if operator.is_some() => "operator_balance",
        Token::Close(_) => "cannot_start_term",
        _ => "end_of_clause",
    };
    let Some(operator) = operator else {
        return SyntaxError::new(name, span, format!("a term is missing before `{found}`"));
    };
    let message = format!("a term is missing after {}", excerpt(text, operator));
    match &text[operator.range()] {
        punctuation @ ("," | ";") if name == "operator_balance" => {
            SyntaxError::new("punct", operator, message)
                .with_argument(punctuation)
                .with_argument(found)
        }
        _ => SyntaxError::new(name, operator, message),
    }
}

#[cold]
pub(super) fn clash(text: &str, operator: Span, operand: Span) -> SyntaxError {
    let (name, argument) = (excerpt(text, operator), excerpt(text, operand));
    let message =
        format!("priorities clash: {argument} needs parentheses to be an argument of {name}");
    SyntaxError::new("operator_clash", operand, message)
}

#[cold]
pub(super) fn loose_argument(text: &str, argument: Span) -> SyntaxError {
    let message =
        format!("under the flag `iso`, the argument {} needs parentheses", excerpt(text, argument));
    SyntaxError::new("operator_balance", argument, message)
}

#[cold]
pub(super) fn unclosed_bracket(name: &'static str, text: &str, opening: usize) -> SyntaxError {
    let span = Span::new(opening, opening + 1);
    let message = format!("this {} is still open at the end of the clause", excerpt(text, span));
    SyntaxError::new(name, span, message)
}

/// The current token does not close the bracket at `opening`.
#[cold]
pub(super) fn wrong_bracket(lexer: &Lexer, opening: Option<usize>) -> SyntaxError {
    let (text, span) = (lexer.text, lexer.span());
    let found = excerpt(text, span);
    let message = opening.map_or_else(
        || format!("this {found} closes nothing"),
        |opening| {
            let (bracket, place) = (&text[opening..=opening], position(text, opening));
            format!(
                "this {found} does not match the `{bracket}` at line {}, column {}",
                place.line, place.column
            )
        },
    );
    SyntaxError::new("cannot_start_term", span, message)
}

/// `first` is the clause's first token.
#[cold]
pub(super) fn too_large(first: Span, most_tokens: usize) -> SyntaxError {
    let message =
        format!("this term has over {most_tokens} tokens, which is too many for the stack limit");
    SyntaxError::new("term_too_large", first, message)
}

#[cold]
pub(super) fn no_final_full_stop(text: &str, end: usize) -> SyntaxError {
    SyntaxError::new("end_of_file", last_character(text, end), "a full stop is missing after this")
}

/// Looks in the clause at `offset` for an earlier slip that would explain `error`.
#[cold]
pub(super) fn find_culprit(
    mut error: SyntaxError,
    text: &str,
    offset: usize,
    operators: &(impl Operators + ?Sized),
    options: ReadOptions,
) -> SyntaxError {
    let mut storage = Storage::default();
    let mut lexer = Lexer::new(text, offset, options, &mut storage);
    let mut token = lexer.next();
    let first = &text[lexer.span().range()];
    if token == Ok(Token::Name)
        && !options.full_stop_optional
        && first.starts_with(is_ruler)
        && operators.prefix(first).is_none()
        && lexer.peek() != Some(b'(')
    {
        error.span = Span::new(lexer.start, ruler_end(text, lexer.offset));
        let found = excerpt(text, error.span);
        error.message = format!("a clause cannot start with {found}; {COMMENT_HINT}");
        return error;
    }
    while lexer.start < error.span.end && !matches!(token, Ok(Token::FullStop | Token::EndOfText)) {
        // A quote that was left open runs on to the next one, and what follows that makes no sense.
        if let Ok(Token::Quoted(quote)) = token
            && lexer.offset >= error.span.start
            && text[lexer.span().range()].lines().rev().skip(1).any(|line| !line.ends_with('\\'))
        {
            let (quote, line) = (char::from(quote), position(text, lexer.offset).line);
            error.span = Span::new(lexer.start, lexer.start + 1);
            error.message =
                format!("this {quote} is not closed until line {line}, where {}", error.message);
            break;
        }
        token = lexer.skim();
    }
    error
}

/// If `error` points at a ruler that stands between clauses and ends its line, where that is.
/// Reading can go on from there, so that the next clause is kept and the next ruler is reported.
pub(super) fn end_of_ruler(text: &str, error: &SyntaxError) -> Option<usize> {
    let culprit = &text[error.span.range()];
    let ends_line = text[error.span.end..].lines().next().is_none_or(|rest| rest.trim().is_empty());
    let is_whole = culprit.len() >= 4 && culprit.chars().all(is_ruler) && ends_line;
    (is_whole && error.message.ends_with(COMMENT_HINT)).then_some(error.span.end)
}

fn is_ruler(character: char) -> bool {
    character == ';' || is_symbol(character)
}

/// The end of a run such as `;;-----`, which other languages would take as a comment.
fn ruler_end(text: &str, from: usize) -> usize {
    text.len() - text[from..].trim_start_matches(is_ruler).len()
}

fn last_character(text: &str, end: usize) -> Span {
    Span::new(text.floor_char_boundary(end.saturating_sub(1)), end)
}
