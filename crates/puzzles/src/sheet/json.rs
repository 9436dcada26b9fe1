//! Puzzles whose texts are held in JSON: what `--json` prints, and the collection's own files.

use super::batch::{Batch, Found};
use super::{Item, Layout};
use crate::input::{BadInput, MOST_BYTES, json, too_long};
use crate::wording::{excerpt, quoted};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// As deep as the puzzles lie in a list of collections.
const DEEPEST: usize = 4;

/// The keys that hold puzzles, in any case.
const KEYS: [&str; 4] = ["puzzle", "problem", "data", "puzzles"];

/// The puzzles of a JSON value that starts on `first_line`.
pub(super) fn items(text: &str, first_line: u64, layout: &Layout) -> Vec<Result<Item, BadInput>> {
    if text.len() > MOST_BYTES {
        return vec![Err(BadInput::at(first_line, too_long("the JSON")))];
    }
    let mut walk = Walk { layout, rest: text, line: first_line, items: Vec::new() };
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        match value {
            Ok(value) => walk.value(value, None, 0),
            Err(error) => {
                walk.items.push(Err(BadInput::of_json(&error, first_line)));
                break;
            }
        }
    }
    walk.items
}

struct Walk<'a> {
    layout: &'a Layout,
    /// The text from the last value that was visited, which starts on `line`.
    rest: &'a str,
    line: u64,
    items: Vec<Result<Item, BadInput>>,
}

impl<'a> Walk<'a> {
    fn value(&mut self, value: &'a RawValue, title: Option<String>, depth: usize) {
        let text = value.get();
        let (passed, rest) = self.rest.split_at(text.as_ptr().addr() - self.rest.as_ptr().addr());
        (self.rest, self.line) = (rest, self.line + passed.matches('\n').count() as u64);
        if depth == 0
            && let Err(error) = json::check(text)
            && error.is_data()
        {
            self.items.push(Err(BadInput::of_json(&error, self.line)));
        } else if let Ok(puzzle) = serde_json::from_str::<String>(text) {
            self.puzzle(&puzzle, title);
        } else if depth > DEEPEST {
            self.refuse(&title, "the JSON is nested too deeply to be puzzles");
        } else if let Ok(Entries(entries)) = serde_json::from_str(text) {
            self.object(&entries, title, depth);
        } else if let Ok(values) = serde_json::from_str::<Vec<&RawValue>>(text)
            && values.iter().all(|value| value.get().starts_with(['{', '"']))
        {
            values.into_iter().for_each(|value| self.value(value, None, depth + 1));
        } else {
            self.refuse(&title, "a puzzle in JSON is an object with its text under `puzzle`");
        }
    }

    fn object(&mut self, entries: &[(String, &'a RawValue)], title: Option<String>, depth: usize) {
        let find = |key: &str| {
            entries.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
        };
        let is_repeated = |key: &&str| {
            entries.iter().filter(|(name, _)| name.eq_ignore_ascii_case(key)).count() > 1
        };
        if let Some(key) = KEYS.into_iter().find(is_repeated) {
            return self.refuse(
                &title,
                &format!("the object has the key `{key}` twice, whatever the case; keep one"),
            );
        }
        let text = |key: &str| serde_json::from_str::<String>(find(key)?.get()).ok();
        if let Some(puzzle) = find("puzzle").or(find("problem")) {
            let title = text("title").or(title).or_else(|| text("name"));
            match puzzle.get().starts_with('"') {
                true => self.value(puzzle, title, depth + 1),
                false => {
                    self.refuse(&title, "the puzzle must be a string, with `\\n` between rows")
                }
            }
        } else if let Some(data) = find("data").or(find("puzzles")) {
            match serde_json::from_str(data.get()) {
                Ok(Entries(named)) => {
                    for (name, value) in named {
                        self.value(value, Some(name), depth + 1);
                    }
                }
                Err(_) => self.value(data, None, depth + 1),
            }
        } else {
            self.refuse(&title, "the object has no `puzzle`, `problem` or `data`");
        }
    }

    fn puzzle(&mut self, text: &str, title: Option<String>) {
        let (mut batch, count) =
            (Batch::new(text.as_bytes(), self.layout.clone()), self.items.len());
        let title = title.map(|title| excerpt(&title, 200));
        while let Some(found) = batch.next() {
            let Found::Items(items) = found else {
                return self.refuse(&title, "the puzzle's text is itself JSON");
            };
            for item in items {
                match item {
                    Ok(item) => {
                        let title = title.clone().or(item.title);
                        self.items.push(Ok(Item { line: self.line, title, form: item.form }));
                    }
                    Err(bad) => self.refuse(&title, &bad.message),
                }
            }
        }
        if self.items.len() == count {
            self.refuse(&title, "the puzzle's text is empty");
        }
    }

    fn refuse(&mut self, title: &Option<String>, cause: &str) {
        let place =
            title.as_ref().map(|title| format!("in {}, ", quoted(title))).unwrap_or_default();
        self.items.push(Err(BadInput::at(self.line, format!("{place}{cause}"))));
    }
}

/// An object's entries in the file's order.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(mut self, mut map: Map) -> Result<Self, Map::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
