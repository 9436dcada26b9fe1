//! JSON whose keys keep their order and whose integers may be of any size, unlike serde_json's.

use serde_json::Value;
use std::fmt::Display;

pub fn string(text: impl Display) -> String {
    Value::from(text.to_string()).to_string()
}

/// The values must be JSON already, as numbers are.
pub fn object(entries: impl IntoIterator<Item = (impl Display, impl Display)>) -> String {
    let entries = entries.into_iter().map(|(key, value)| format!("{}:{value}", string(key)));
    format!("{{{}}}", entries.collect::<Vec<_>>().join(","))
}
