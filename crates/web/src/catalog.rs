//! The texts that the page can show and edit.

use rust_embed::Embed;
use serde_json::{Value, json};

/// The programs that the editor offers to start from.
#[derive(Embed)]
#[folder = "starters"]
struct Starters;

/// The name and text of each shipped rule file.
pub fn rule_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    knave_puzzles::RULES.iter().chain(knave_games::RULES).copied()
}

/// What the page is told first. `follows` is whether there is a file on disk to follow.
pub fn catalog(follows: bool) -> Value {
    let text = |name: &str| String::from_utf8(Starters::get(name)?.data.into_owned()).ok();
    let starters = Starters::iter().filter_map(|name| Some((name.to_string(), text(&name)?)));
    json!({
        "rules": rule_files().collect::<Vec<_>>(),
        "games": knave_games::GAMES,
        "genres": knave_puzzles::GENRES,
        "starters": starters.collect::<Vec<_>>(),
        "follows": follows,
    })
}
