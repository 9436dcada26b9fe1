//! Lists as Python, NumPy and C write them, which JSON's grammar does not allow.

use crate::input::without_comment;
use serde_json::Value;

/// A list of grids of rows.
const DEEPEST: usize = 3;

/// `text` from its first bracket, if only the likes of `board =` and `array(` come before that.
pub fn opening(text: &str) -> Option<&str> {
    let is_name = |it: char| it.is_alphanumeric() || "_.".contains(it);
    let declaration = text.split_once('=').filter(|(name, _)| !name.contains(['"', '\'', '{']));
    let value = declaration.map_or(text, |(_, value)| value).trim_start();
    let list = value.trim_start_matches(is_name).strip_prefix('(');
    let list = list.filter(|_| value.contains("array(")).or(declaration.and(Some(value)))?;
    list.starts_with(['[', '{']).then_some(list)
}

/// The nested lists that are the whole of `text`, with each item as a string.
pub fn parse(text: &str) -> Option<Value> {
    let lines = text.lines().filter_map(|line| without_comment(line).split("//").next());
    let text = lines.collect::<Vec<_>>().join(" ");
    let mut rest = opening(&text).unwrap_or(&text).trim_start();
    let mut open: Vec<Vec<Value>> = Vec::new();
    loop {
        let (item, after) = match rest.chars().next()? {
            '[' | '{' if open.len() < DEEPEST => {
                open.push(Vec::new());
                rest = rest[1..].trim_start();
                continue;
            }
            ']' | '}' => (Value::Array(open.pop()?), &rest[1..]),
            quote @ ('"' | '\'') => {
                rest[1..].split_once(quote).map(|(word, after)| (word.into(), after))?
            }
            _ => {
                let end = rest.find(|it: char| !it.is_alphanumeric() && !"._-".contains(it));
                let (word, after) = rest.split_at(end.filter(|&end| end > 0)?);
                (bare(word), after)
            }
        };
        let Some(list) = open.last_mut() else {
            let is_over = after.chars().all(|it| it.is_whitespace() || ");,".contains(it));
            return (is_over && item.is_array()).then_some(item);
        };
        list.push(item);
        let after = after.trim_start();
        rest = after.strip_prefix(',').unwrap_or(after).trim_start();
    }
}

fn bare(word: &str) -> Value {
    match word.strip_suffix('.') {
        // NumPy's way with a whole float.
        Some(number) if number.len() <= 2 && number.parse::<u8>().is_ok() => number.into(),
        _ if matches!(word, "None" | "null") => Value::Null,
        _ => word.into(),
    }
}
