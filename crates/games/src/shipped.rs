//! The rule files that come with knave, which `build.rs` lists.

/// The games that come with knave. Each is the library of that name in [`RULES`].
pub const GAMES: &[&str] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// The Prolog libraries of this crate, by name.
pub const RULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

/// The rule file of one of the [`GAMES`].
pub fn source(game: &str) -> Option<&'static str> {
    RULES.iter().find(|&&(name, _)| name == game && GAMES.contains(&name)).map(|&(_, text)| text)
}
