//! From keys and the mouse to moves and commands.

use super::cursor;
use super::geometry::Geometry;
use super::moves::Moves;
use crate::cli::play::table::Command;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use knave_games::{Choice, Gesture, Rules, Scene, Spot, Step};
use ratatui::layout::{Position, Rect};

const ARROWS: [(KeyCode, &str, (isize, isize)); 4] = [
    (KeyCode::Up, "up", (0, -1)),
    (KeyCode::Down, "down", (0, 1)),
    (KeyCode::Left, "left", (-1, 0)),
    (KeyCode::Right, "right", (1, 0)),
];

#[derive(Clone)]
pub enum Action {
    Play(Step<Rules>),
    /// The person whom the cover waits for is ready.
    Uncover,
    Command(Command),
}

/// What the mouse can find, as it was last drawn.
#[derive(Default)]
pub struct Targets {
    pub geometry: Option<Geometry>,
    pub buttons: Vec<(Rect, Action)>,
}

impl Targets {
    fn pressed(&self, event: &Event) -> Option<Action> {
        let mouse = event.as_mouse_event()?;
        let is_hit = |area: &Rect| area.contains(Position::new(mouse.column, mouse.row));
        let (_, action) = self.buttons.iter().find(|(area, _)| is_hit(area))?;
        (mouse.kind == MouseEventKind::Down(MouseButton::Left)).then(|| action.clone())
    }
}

/// A move that is half made.
#[derive(Default)]
pub struct Controls {
    /// Hidden until an arrow is pressed.
    pub cursor: Option<Spot>,
    /// Where a drag starts.
    pub held: Option<Spot>,
    pub typed: String,
    pub message: String,
    pub hint: Option<Choice>,
    /// The moves that one gesture could mean, as with a promotion.
    pub candidates: Vec<Choice>,
}

impl Controls {
    pub fn reset(&mut self, message: &str) {
        *self = Controls { cursor: self.cursor, message: message.to_owned(), ..Self::default() };
    }

    pub fn handle(&mut self, event: &Event, scene: &Scene, targets: &Targets) -> Option<Action> {
        match event {
            _ if !matters(event) => None,
            _ if let Some(action) = targets.pressed(event) => Some(action),
            Event::Key(key) => self.press(key, scene),
            Event::Mouse(mouse) => {
                let spot = targets.geometry.as_ref()?.spot_at((mouse.column, mouse.row).into());
                let is_release = matches!(mouse.kind, MouseEventKind::Up(_));
                match spot {
                    // Letting go counts only at the end of a drag.
                    _ if is_release && (self.held.is_none() || self.held == spot) => None,
                    Some(spot) => self.click(spot, scene),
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

    fn arrow(&mut self, name: &str, way: (isize, isize), scene: &Scene) -> Option<Action> {
        if Moves(scene).use_arrows() {
            return self.offer(Moves(scene).keyed(name), &format!("`{name}` is not a legal move."));
        }
        let is_playable = |spot| !Moves(scene).made_by(|it| starts_at(it, spot)).is_empty();
        self.cursor = cursor::moved(self.cursor, way, &scene.picture, is_playable);
        None
    }

    /// A first character is a move's key, or else a command's, or else the start of a typed move.
    fn begin(&mut self, character: char, scene: &Scene) -> Option<Action> {
        let name = if character == ' ' { "space".to_owned() } else { character.to_string() };
        let keyed = Moves(scene).keyed(&name);
        match Command::named(&name) {
            Some(command) if !Moves(scene).claim(character) => Some(Action::Command(command)),
            _ if keyed.is_empty() && character == ' ' => self.click(self.cursor?, scene),
            _ if scene.choices.is_empty() => self.refuse("The game is over."),
            _ if !keyed.is_empty() || Moves(scene).need_only_keys() => {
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

    fn click(&mut self, spot: Spot, scene: &Scene) -> Option<Action> {
        let held = self.held;
        let dragged =
            Moves(scene).made_by(|it| held.is_some_and(|from| *it == Gesture::Drag(from, spot)));
        let clicked = Moves(scene).made_by(|gesture| match (gesture, spot) {
            (&Gesture::Column(column), Spot::Place(at)) => column == at.column,
            _ => *gesture == Gesture::Click(spot),
        });
        let can_drag = !Moves(scene)
            .made_by(|it| matches!(*it, Gesture::Drag(from, _) if from == spot))
            .is_empty();
        if scene.choices.is_empty() {
            self.refuse("The game is over.")
        } else if !dragged.is_empty() {
            self.offer(dragged, "")
        } else if can_drag && held != Some(spot) {
            self.reset("");
            self.held = Some(spot);
            None
        } else if held == Some(spot) {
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
                self.reset("Which?");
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

fn starts_at(gesture: &Gesture, spot: Spot) -> bool {
    matches!(*gesture, Gesture::Click(from) | Gesture::Drag(from, _) if from == spot)
}

/// What an event does while the screen is covered. Tab makes no move in any game, so a key that the
/// last person pressed twice cannot lift the cover.
pub fn behind_cover(event: &Event, targets: &Targets) -> Option<Action> {
    let Some(key) = event.as_key_press_event() else { return targets.pressed(event) };
    match key.code {
        _ if key.modifiers.contains(KeyModifiers::CONTROL) => chord(&key).map(Action::Command),
        KeyCode::Tab => Some(Action::Uncover),
        KeyCode::Char('x' | 'q') => Some(Action::Command(Command::Quit)),
        _ => None,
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
