//! What `knave check` and `knave why` share: a program that is loaded but not started.

use super::options::Common;
use super::output::{Result, tell};
use knave::{Engine, ErrorKind};
use knave_api::inspection::{Scope, hold_main};
use knave_games::gdl::{self, Plies};
use std::path::Path;

/// Loads a file, or else the shipped rule file of that name, and says which clauses are its own.
/// What the program writes is dropped, so that it cannot mix with the report.
pub fn load(common: &Common, name: &str) -> Result<(Engine, Scope)> {
    let mut engine = common.engine(&[])?;
    engine.capture_output();
    hold_main(&mut engine)?;
    let is_own = Path::new(name).is_file() || super::rules::is_shadowed(name);
    let (loaded, scope) = match super::rules::named(name).filter(|_| !is_own) {
        Some((library, _)) => {
            let folder = if knave_games::gives_way(library) { "knave/" } else { "" };
            let text = format!(":- ensure_loaded(library({folder}'{library}')).");
            (engine.load_text(name, &text), Scope::Libraries)
        }
        None if gdl::is_named(Path::new(name)) => {
            gdl::load_file(&mut engine, Path::new(name), Plies::Turns)?.iter().for_each(tell);
            (Ok(Vec::new()), Scope::Files)
        }
        None => (engine.load_file(name), Scope::Files),
    };
    loaded.map_err(advised)?.iter().for_each(|warning| tell(format_args!("{warning}\n")));
    Ok((engine, scope))
}

/// The message of an error, with what to do about a program that has halted.
pub fn advised(error: knave::Error) -> String {
    match error.kind() {
        ErrorKind::Halted(_) => format!(
            "{error}\nhelp: start it with `:- initialization(Goal, main).`, so that it can be loaded \
             without being run"
        ),
        _ => error.to_string(),
    }
}
