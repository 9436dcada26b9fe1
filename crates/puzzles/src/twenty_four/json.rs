//! Rounds in JSON: an object with `numbers` and perhaps `target`, or a list of numbers.

use super::{Options, card, keys};
use crate::input::{BadInput, json, names};
use serde_json::Value;

/// Whether a file's first line starts a value that is more than one round on one line.
pub fn opens_document(line: &str) -> bool {
    let tight: String = line.split_whitespace().collect();
    matches!(tight.as_str(), "[" | "{") || tight.starts_with("[{")
}

pub fn parse(text: &str, first_line: u64) -> Result<Value, BadInput> {
    json::parse(text).map_err(|error| BadInput::of_json(&error, first_line))
}

pub fn rounds(document: &Value) -> &[Value] {
    match document {
        Value::Array(items) if items.iter().any(|it| it.is_object() || it.is_array()) => items,
        round => std::slice::from_ref(round),
    }
}

/// A round's numbers, and its own target.
pub fn parts(round: &Value, options: Options) -> Result<(Vec<i64>, Option<i64>), BadInput> {
    let hand = round.get("numbers").or(round.get("cards")).unwrap_or(round).as_array();
    let hand = hand.ok_or_else(|| BadInput::new("the round has no list of `numbers`"))?;
    let target = keys::target(names::entries(round), options)?;
    Ok((hand.iter().map(|it| card::value(&names::text(it))).collect::<Result<_, _>>()?, target))
}
