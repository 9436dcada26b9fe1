//! The parts of the answers that serde has no type for.

use crate::cli::output::{Output, Result};
use knave_games::count::Natural;
use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;
use std::io::Write;

pub fn print(answer: &impl Serialize) -> Result {
    Ok(writeln!(Output, "{}", serde_json::to_string(answer)?)?)
}

/// An object whose keys keep their order.
pub struct Object<T>(Vec<(String, T)>);

impl<T> FromIterator<(String, T)> for Object<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(entries: I) -> Self {
        Object(entries.into_iter().collect())
    }
}

impl<T: Serialize> Serialize for Object<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// A number of any size.
pub struct Whole<'a>(pub &'a Natural);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}
