//! The Prolog files that the page can show and edit.

/// The name and text of each shipped rule file.
pub fn rule_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    knave_puzzles::RULES.iter().chain(knave_games::RULES).copied()
}
