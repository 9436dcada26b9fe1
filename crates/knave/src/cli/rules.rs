//! The rule files that come with knave.

/// Each as a library's name and its text.
pub fn shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
    knave_games::RULES.iter().copied()
}
