//! Which keys and gestures make the moves of a scene.

use knave_games::{Choice, Gesture, Scene};

const ARROWS: [&str; 4] = ["up", "down", "left", "right"];

#[derive(Clone, Copy)]
pub struct Moves<'a>(pub &'a Scene);

impl<'a> Moves<'a> {
    pub fn made_by(self, test: impl Fn(&Gesture) -> bool) -> Vec<&'a Choice> {
        self.0.choices.iter().filter(|choice| choice.gestures.iter().any(&test)).collect()
    }

    /// The key for a gesture. A column has its digit, if every column can.
    pub fn key(self, gesture: &Gesture) -> Option<String> {
        match gesture {
            Gesture::Key(key) => Some(key.clone()),
            Gesture::Column(column) if self.0.picture.board.as_ref()?.columns <= 9 => {
                Some(column.to_string())
            }
            _ => None,
        }
    }

    pub fn keyed(self, name: &str) -> Vec<&'a Choice> {
        self.made_by(|gesture| self.key(gesture).is_some_and(|key| key == name))
    }

    pub fn use_arrows(self) -> bool {
        ARROWS.iter().any(|name| !self.keyed(name).is_empty())
    }

    /// Whether every move is one press of a key, so that nothing need be typed.
    pub fn need_only_keys(self) -> bool {
        let is_one_press =
            |key: String| key.chars().count() == 1 || key == "space" || ARROWS.contains(&&*key);
        self.made_by(|it| self.key(it).is_some_and(is_one_press)).len() == self.0.choices.len()
    }

    /// Whether a move has a better claim to this character than a command has.
    pub fn claim(self, character: char) -> bool {
        let starts = |name: &str| name.starts_with(|it: char| it.eq_ignore_ascii_case(&character));
        !self.keyed(&character.to_string()).is_empty()
            || !self.need_only_keys() && self.0.choices.iter().flat_map(Choice::names).any(starts)
    }
}
