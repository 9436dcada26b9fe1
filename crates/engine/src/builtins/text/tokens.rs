//! Text as words, numbers and punctuation, for tokenize_atom/2.

use super::Text;
use crate::builtins::numbers::unify_number;
use crate::machine::prelude::*;
use knave_syntax::parse_number;

#[builtin(name = "$tokens")]
fn tokens(m: &mut Machine, text: Text, list: Cell) -> Outcome {
    let (mut rest, mut found) = (text.trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let token = m.heap.variable();
        let mut length = number_length(rest);
        if let Ok(number) = parse_number(&rest[..length]) {
            unify_number(m, token, number)?;
        } else {
            let word = rest.len() - rest.trim_start_matches(char::is_alphanumeric).len();
            length = word.max(first.len_utf8());
            let atom = m.atom(&rest[..length]);
            m.unify(token, atom)?;
        }
        found.push(token.deref());
        rest = rest[length..].trim_start();
    }
    let found = m.heap.list(&found);
    m.unify(list, found)
}

/// The bytes of the decimal number that a text starts with, or 0.
fn number_length(text: &str) -> usize {
    let digits_after = |at: usize, marks: &[&str]| {
        marks.iter().find_map(|mark| {
            let count =
                text[at..].strip_prefix(mark)?.bytes().take_while(u8::is_ascii_digit).count();
            (count > 0).then_some(at + mark.len() + count)
        })
    };
    let Some(whole) = digits_after(0, &["", "-"]) else { return 0 };
    let fraction = digits_after(whole, &["."]).unwrap_or(whole);
    digits_after(fraction, &["e", "e+", "e-", "E", "E+", "E-"]).unwrap_or(fraction)
}
