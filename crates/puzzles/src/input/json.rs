//! JSON in which no object has a key twice. A parser would keep one of the values and lose the other.

use crate::wording::quoted;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use std::collections::HashSet;

/// The value that is the whole of `text`.
pub(crate) fn parse(text: &str) -> serde_json::Result<Value> {
    check(text).and_then(|()| serde_json::from_str(text))
}

/// Finds the first fault of the value that is the whole of `text`.
pub(crate) fn check(text: &str) -> serde_json::Result<()> {
    serde_json::from_str(text).map(|Checked| ())
}

/// Any value whose keys have been checked.
struct Checked;

impl<'a> Deserialize<'a> for Checked {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Checked)
    }
}

macro_rules! accept {
    ($($method:ident($($kind:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $kind)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'a> Visitor<'a> for Checked {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a value")
    }

    accept!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<List: SeqAccess<'a>>(self, mut list: List) -> Result<Self, List::Error> {
        while let Some(Checked) = list.next_element()? {}
        Ok(self)
    }

    fn visit_map<Map: MapAccess<'a>>(self, mut map: Map) -> Result<Self, Map::Error> {
        let mut keys = HashSet::new();
        while let Some(key) = map.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(Error::custom(format!(
                    "the object already has the key {}; keep one",
                    quoted(&key)
                )));
            }
            map.next_value::<Checked>()?;
        }
        Ok(self)
    }
}
