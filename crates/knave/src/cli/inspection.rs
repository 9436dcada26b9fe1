//! What `knave check` and `knave why` share: a program that is loaded but not started.

use super::options::Common;
use knave::{Engine, Query};
use std::error::Error;
use std::path::Path;

pub type Outcome = Result<i32, Box<dyn Error>>;

/// Loads a file, or else the shipped rule file of that name, and hands it to `work` with whether it
/// is a file. What the program writes is dropped, so that it cannot mix with the report.
pub fn inspect(
    common: &Common,
    name: &str,
    work: impl FnOnce(&mut Engine, bool) -> Outcome,
) -> i32 {
    let outcome =
        super::new_engine(common.settings(&[])).map_err(Box::from).and_then(|mut engine| {
            engine.capture_output();
            let is_file = load(&mut engine, name)?;
            work(&mut engine, is_file)
        });
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        2
    })
}

fn load(engine: &mut Engine, name: &str) -> knave::Result<bool> {
    engine.holds(&Query::<(), ()>::new(&[], "'$hold_main'"), &())?;
    let is_file = Path::new(name).is_file() || !super::rules::shipped().any(|it| it.0 == name);
    let warnings = if is_file {
        engine.load_file(name)?
    } else {
        engine.load_text(name, &format!(":- ensure_loaded(library('{name}'))."))?
    };
    warnings.iter().for_each(|warning| eprintln!("{warning}\n"));
    Ok(is_file)
}

/// A positive number of seconds, with or without `s` or `ms`.
pub fn seconds(text: &str) -> Result<f64, String> {
    let (digits, scale) = match text.strip_suffix("ms") {
        Some(digits) => (digits, 1e-3),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    let value = digits.parse::<f64>().ok().filter(|value| *value > 0.0 && value.is_finite());
    value
        .map(|value| value * scale)
        .ok_or_else(|| "expected a time such as 2, 0.5s or 200ms".into())
}
