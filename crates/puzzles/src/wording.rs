//! Scraps of English.

use std::fmt::Display;

/// `a, b and c`, with `word` for the "and".
pub fn listed(items: impl IntoIterator<Item: Display>, word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `1 cell` or `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text from the input, in backquotes, short and safe to show on one line.
pub fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text, 40))
}

/// The first `length` characters of text from the input, safe to show on one line.
pub fn excerpt(text: &str, length: usize) -> String {
    text.chars()
        .take(length)
        .flat_map(visible)
        .chain(text.chars().nth(length).map(|_| '…'))
        .collect()
}

/// A character, or its escape if it would control a terminal.
fn visible(character: char) -> Vec<char> {
    if character.is_control() { character.escape_default().collect() } else { vec![character] }
}
