//! The named values beside a puzzle, which are read alike in a JSON object and in a table.

use serde_json::Value;

/// What `variant`, `type` or the like may say of a puzzle with the usual rules.
const ORDINARY: [&str; 7] = ["classic", "standard", "normal", "regular", "sudoku", "none", "no"];

/// The words of a name such as `createdAt` or `Puzzle ID`, in lower case.
pub(crate) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for character in name.chars() {
        spaced.extend((last.is_lowercase() && character.is_uppercase()).then_some(' '));
        spaced.extend(character.to_lowercase());
        last = character;
    }
    let words = spaced.split(|character: char| !character.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether a word is one of the list's, or its plural.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| matches!(word.strip_prefix(known), Some("" | "s" | "es")))
}

/// The values of a JSON object, as the cells of a table would have them.
pub(crate) fn entries(value: &Value) -> impl Iterator<Item = (&str, String)> {
    let entries = value.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    entries.map(|(name, value)| (name.as_str(), text(value)))
}

pub(crate) fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

pub(crate) fn truth(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

pub(crate) fn is_off(text: &str) -> bool {
    truth(text) == Some(false) || matches!(text, "" | "[]" | "{}")
}

/// Whether a value asks for no rule, whatever its name.
pub(crate) fn is_ordinary(text: &str) -> bool {
    is_off(text) || ORDINARY.contains(&text.to_lowercase().as_str())
}
