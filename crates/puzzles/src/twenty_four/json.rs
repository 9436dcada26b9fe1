//! Rounds in JSON: an object with `numbers` and perhaps `target`, or a list of numbers.

use super::table::is_target;
use super::{Options, card};
use crate::input::BadInput;
use crate::wording::quoted;
use serde_json::Value;

/// Keys that would change the rules. Any other is a remark.
const RULES: [&str; 6] = ["operators", "operations", "ops", "rules", "variant", "mode"];

/// Whether a file's first line starts a value that is more than one round on one line.
pub fn opens_document(line: &str) -> bool {
    let tight: String = line.split_whitespace().collect();
    matches!(tight.as_str(), "[" | "{") || tight.starts_with("[{")
}

pub fn parse(text: &str, first_line: u64) -> Result<Value, BadInput> {
    serde_json::from_str(text).map_err(|error| BadInput::of_json(&error, first_line))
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
    let mut target = None;
    for (name, value) in round.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null()) {
        let refuse = |why: &str| {
            Err(BadInput::new(format!("{} is {}, but {why}", quoted(name), quoted(&text(value)))))
        };
        match name.to_lowercase().as_str() {
            name if is_target(name) => {
                let own = card::value(&text(value))?;
                if *target.get_or_insert(own) != own {
                    return refuse("the round has another target too");
                }
            }
            "countdown" if value.as_bool() != Some(options.is_countdown) => {
                return refuse("only --countdown chooses those rules");
            }
            name if RULES.contains(&name) => {
                return refuse("a round can give only its `numbers` and its `target`");
            }
            _ => {}
        }
    }
    Ok((hand.iter().map(|it| card::value(&text(it))).collect::<Result<_, _>>()?, target))
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}
