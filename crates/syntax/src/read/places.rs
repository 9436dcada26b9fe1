//! Finds again what a tree does not keep: where an operator stood, and the comments.

use super::lexer::{Lexer, Token};
use super::options::ReadOptions;
use super::tree::Storage;
use crate::source::Span;

/// The first token from `offset` on, in text that has been read. `[]` and `{}` count as one.
pub fn token_at(text: &str, offset: usize, options: ReadOptions) -> Span {
    let mut storage = Storage::default();
    let mut lexer = Lexer::new(text, offset, options, &mut storage);
    let closing = match lexer.next() {
        Ok(Token::Open(b'[')) => b']',
        Ok(Token::Open(b'{')) => b'}',
        _ => return lexer.span(),
    };
    let opening = lexer.span();
    if lexer.take_close(closing) == Ok(true) { lexer.span() } else { opening }
}

/// The comments up to the end of the first clause. A `%` that starts a line goes on with the `%`
/// comment of the line before.
pub fn comments(text: &str, options: ReadOptions) -> Vec<Span> {
    let (mut storage, mut found) = (Storage::default(), Vec::new());
    let mut lexer = Lexer::new(text, 0, options, &mut storage);
    loop {
        let from = lexer.offset;
        let token = lexer.skim();
        add_comments(&text[..lexer.start.max(from)], from, options, &mut found);
        if matches!(token, Ok(Token::FullStop | Token::EndOfText)) {
            return found;
        }
    }
}

/// Adds those of the layout that runs from `offset` to the end of `text`.
fn add_comments(text: &str, mut offset: usize, options: ReadOptions, found: &mut Vec<Span>) {
    while let Some(start) = text[offset..].find(['%', '/']).map(|skipped| offset + skipped) {
        if text[start..].starts_with('%') {
            let mut ends = text[start..].match_indices('\n').map(|(length, _)| start + length);
            offset = ends.find(|end| !text[end + 1..].starts_with('%')).unwrap_or(text.len());
        } else {
            let mut storage = Storage::default();
            let mut lexer = Lexer::new(text, start, options, &mut storage);
            // The comment is closed, since it lies between two tokens.
            let _ = lexer.skip_block_comment();
            offset = lexer.offset;
        }
        found.push(Span::new(start, offset));
    }
}
