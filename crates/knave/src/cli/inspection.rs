//! What `knave check` and `knave why` share: a program that is loaded but not started.

use super::options::Common;
use knave::{Engine, ErrorKind};
use std::error::Error;
use std::io::Write;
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
        let advice = match error.downcast_ref().map(knave::Error::kind) {
            Some(ErrorKind::Halted(_)) => "\nhelp: start it with `:- initialization(Goal, main).`, so that it can be loaded without being run",
            _ => "",
        };
        tell(&format!("error: {error}{advice}\n"));
        2
    })
}

fn load(engine: &mut Engine, name: &str) -> knave::Result<bool> {
    knave::inspection::hold_main(engine)?;
    let is_file = Path::new(name).is_file() || !super::rules::shipped().any(|it| it.0 == name);
    let warnings = if is_file {
        engine.load_file(name)?
    } else {
        engine.load_text(name, &format!(":- ensure_loaded(library('{name}'))."))?
    };
    warnings.iter().for_each(|warning| tell(&format!("{warning}\n\n")));
    Ok(is_file)
}

/// Writes to standard error, whose reader may have left.
pub fn tell(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}
