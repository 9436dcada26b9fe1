//! The rule files that come with knave, which `build.rs` lists.

use knave_api::Engine;

/// These have had their plain names since the first release.
const FIRST_GAMES: [&str; 4] = ["2048", "chess", "connect4", "tictactoe"];

/// The games that come with knave. Each is the file of that name in [`RULES`].
pub const GAMES: &[&str] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// The Prolog libraries of this crate, by name.
pub const RULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

/// The rule file of one of the [`GAMES`].
pub fn source(game: &str) -> Option<&'static str> {
    RULES.iter().find(|&&(name, _)| name == game && GAMES.contains(&name)).map(|&(_, text)| text)
}

/// Whether this is a game whose name people may have given to a file of their own before it was
/// shipped. Their file then comes first.
pub fn gives_way(name: &str) -> bool {
    GAMES.contains(&name) && !FIRST_GAMES.contains(&name)
}

/// Makes each game `library(knave/NAME)`. An added library comes before any on the search path, so a
/// game that [gives way](gives_way) does not get `library(NAME)` too.
pub fn add_libraries(engine: &mut Engine) {
    for &(name, text) in RULES {
        if GAMES.contains(&name) {
            engine.add_library(&format!("knave/{name}"), text);
        }
        if !gives_way(name) {
            engine.add_library(name, text);
        }
    }
}
