//! From keys and the mouse to moves and commands.

use super::geometry::Geometry;
use super::scene::Scene;
use crate::cli::play::table::Command;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use knave_games::{BoardPlace, Choice, Gesture, Rules, Step};

const ARROWS: [(KeyCode, &str, (i16, i16)); 4] = [
    (KeyCode::Up, "up", (0, -1)),
    (KeyCode::Down, "down", (0, 1)),
    (KeyCode::Left, "left", (-1, 0)),
    (KeyCode::Right, "right", (1, 0)),
];

pub enum Action {
    Play(Step<Rules>),
    Command(Command),
}

/// A move that is half made.
#[derive(Default)]
pub struct Controls {
    /// Hidden until an arrow is pressed.
    pub cursor: Option<BoardPlace>,
    /// Where a drag starts.
    pub held: Option<BoardPlace>,
    pub typed: String,
    pub message: String,
    pub hint: Option<Choice>,
    /// The moves that one gesture could mean, as with a promotion.
    candidates: Vec<Choice>,
}

impl Controls {
    pub fn reset(&mut self, message: &str) {
        *self = Controls { cursor: self.cursor, message: message.to_owned(), ..Self::default() };
    }

    pub fn handle(
        &mut self,
        event: &Event,
        scene: &Scene,
        geometry: Option<Geometry>,
    ) -> Option<Action> {
        match event {
            _ if !matters(event) => None,
            Event::Key(key) => self.press(key, scene),
            Event::Mouse(mouse) => {
                let place = geometry?.place_at(mouse.column, mouse.row);
                let is_release = matches!(mouse.kind, MouseEventKind::Up(_));
                match place {
                    // Letting go counts only at the end of a drag.
                    _ if is_release && (self.held.is_none() || self.held == place) => None,
                    Some(place) => self.click(place, scene),
                    None => self.refuse("That is off the board."),
                }
            }
            _ => None,
        }
    }

    fn press(&mut self, key: &KeyEvent, scene: &Scene) -> Option<Action> {
        if let Some(&(_, name, direction)) = ARROWS.iter().find(|arrow| arrow.0 == key.code) {
            return self.arrow(name, direction, scene);
        }
        match key.code {
            _ if key.modifiers.contains(KeyModifiers::CONTROL) => chord(key).map(Action::Command),
            KeyCode::Esc => self.refuse(""),
            KeyCode::Backspace => self.typed.pop().and(None),
            KeyCode::Enter if !self.typed.is_empty() => self.enter(scene),
            KeyCode::Enter if !self.candidates.is_empty() => self.pick('1'),
            KeyCode::Enter => self.click(self.cursor?, scene),
            KeyCode::Char(digit @ '1'..='9') if !self.candidates.is_empty() => self.pick(digit),
            KeyCode::Char(character) if self.typed.is_empty() => self.begin(character, scene),
            KeyCode::Char(character) => {
                self.typed.push(character);
                None
            }
            _ => None,
        }
    }

    fn arrow(&mut self, name: &str, (right, down): (i16, i16), scene: &Scene) -> Option<Action> {
        if scene.uses_arrows() {
            return self.offer(scene.keyed(name), &format!("`{name}` is not a legal move."));
        }
        let board = scene.board.as_ref()?;
        let middle = BoardPlace { column: board.columns.div_ceil(2), row: board.rows.div_ceil(2) };
        self.cursor = Some(self.cursor.map_or(middle, |BoardPlace { column, row }| BoardPlace {
            column: column.saturating_add_signed(right).clamp(1, board.columns),
            row: row.saturating_add_signed(down).clamp(1, board.rows),
        }));
        None
    }

    /// A first character is a move's key, or else a command's, or else the start of a typed move.
    fn begin(&mut self, character: char, scene: &Scene) -> Option<Action> {
        let name = if character == ' ' { "space".to_owned() } else { character.to_string() };
        let keyed = scene.keyed(&name);
        match Command::named(&name) {
            Some(command) if !scene.claims(character) => Some(Action::Command(command)),
            _ if keyed.is_empty() && character == ' ' => self.click(self.cursor?, scene),
            _ if scene.choices.is_empty() => self.refuse("The game is over."),
            _ if !keyed.is_empty() || scene.needs_only_keys() => {
                self.offer(keyed, &format!("`{name}` is not a legal move."))
            }
            _ => {
                self.reset("");
                self.typed.push(character);
                None
            }
        }
    }

    fn enter(&mut self, scene: &Scene) -> Option<Action> {
        let typed = std::mem::take(&mut self.typed);
        let meant = Choice::meant(&scene.choices, &typed);
        match Command::named(&typed) {
            Some(command) if meant.is_empty() => Some(Action::Command(command)),
            _ => self.offer(meant, &format!("`{typed}` is not a legal move.")),
        }
    }

    fn click(&mut self, place: BoardPlace, scene: &Scene) -> Option<Action> {
        let held = self.held;
        let dragged =
            scene.made_by(|it| held.is_some_and(|from| *it == Gesture::Drag(from, place)));
        let clicked = [Gesture::Click(place), Gesture::Column(place.column)];
        let clicked = scene.made_by(|gesture| clicked.contains(gesture));
        let can_drag =
            !scene.made_by(|it| matches!(*it, Gesture::Drag(from, _) if from == place)).is_empty();
        if scene.choices.is_empty() {
            self.refuse("The game is over.")
        } else if !dragged.is_empty() {
            self.offer(dragged, "")
        } else if can_drag && held != Some(place) {
            self.reset("");
            self.held = Some(place);
            None
        } else if held == Some(place) {
            self.offer(clicked, "")
        } else if held.is_some() {
            self.refuse("That is not a legal move.")
        } else {
            self.offer(clicked, "There is no legal move there.")
        }
    }

    /// Plays the move if there is just one, and asks which if there are more.
    fn offer(&mut self, choices: Vec<&Choice>, refusal: &str) -> Option<Action> {
        match choices[..] {
            [] => self.refuse(refusal),
            [choice] => Some(Action::Play(choice.step.clone())),
            _ => {
                let list = (1..=9).zip(&choices).map(|(key, it)| format!("  {key}: {}", it.text));
                self.reset(&format!("Which?{}", list.collect::<String>()));
                self.candidates = choices.into_iter().cloned().collect();
                None
            }
        }
    }

    fn pick(&mut self, digit: char) -> Option<Action> {
        let choice = self.candidates.get(digit.to_digit(10)? as usize - 1)?;
        Some(Action::Play(choice.step.clone()))
    }

    fn refuse(&mut self, message: &str) -> Option<Action> {
        self.reset(message);
        None
    }
}

impl Scene {
    fn made_by(&self, test: impl Fn(&Gesture) -> bool) -> Vec<&Choice> {
        self.choices.iter().filter(|choice| choice.gestures.iter().any(&test)).collect()
    }

    /// The key for a gesture. A column has its digit, if every column can.
    pub fn key(&self, gesture: &Gesture) -> Option<String> {
        match gesture {
            Gesture::Key(key) => Some(key.clone()),
            Gesture::Column(column) if self.board.as_ref()?.columns <= 9 => {
                Some(column.to_string())
            }
            _ => None,
        }
    }

    fn keyed(&self, name: &str) -> Vec<&Choice> {
        self.made_by(|gesture| self.key(gesture).is_some_and(|key| key == name))
    }

    pub fn uses_arrows(&self) -> bool {
        ARROWS.iter().any(|(_, name, _)| !self.keyed(name).is_empty())
    }

    /// Whether every move is one press of a key, so that nothing need be typed.
    pub fn needs_only_keys(&self) -> bool {
        let is_one_press = |key: String| {
            key.chars().count() == 1 || key == "space" || ARROWS.iter().any(|it| it.1 == key)
        };
        self.made_by(|it| self.key(it).is_some_and(is_one_press)).len() == self.choices.len()
    }

    /// Whether a move has a better claim to this character than a command has.
    pub fn claims(&self, character: char) -> bool {
        let starts = |name: &str| name.starts_with(|it: char| it.eq_ignore_ascii_case(&character));
        !self.keyed(&character.to_string()).is_empty()
            || !self.needs_only_keys() && self.choices.iter().flat_map(Choice::names).any(starts)
    }
}

/// Whether an event is a press of a key, or a press or release of the left button.
pub fn matters(event: &Event) -> bool {
    use MouseEventKind::{Down, Up};
    match event {
        Event::Key(key) => key.kind != KeyEventKind::Release,
        Event::Mouse(mouse) => {
            matches!(mouse.kind, Down(MouseButton::Left) | Up(MouseButton::Left))
        }
        _ => false,
    }
}

/// The command, if an event is one that should not wait for the computer to move. A human may be
/// typing ahead, so then letters wait, except for an `x` that starts nothing.
pub fn interruption(event: &Event, has_human: bool, is_typing: bool) -> Option<Command> {
    let key = event.as_key_press_event()?;
    match key.code {
        _ if key.modifiers.contains(KeyModifiers::CONTROL) => chord(&key),
        KeyCode::Char('x') if !is_typing => Some(Command::Quit),
        KeyCode::Char(letter) if !has_human => Command::named(&letter.to_string()),
        _ => None,
    }
}

/// With Ctrl, a command needs no letter that a game may want.
fn chord(key: &KeyEvent) -> Option<Command> {
    match key.code.as_char()? {
        'c' | 'd' => Some(Command::Quit),
        'z' => Some(Command::Undo),
        'r' => Some(Command::Restart),
        _ => None,
    }
}
