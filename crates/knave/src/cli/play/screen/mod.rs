//! The board on a terminal. It knows no game: all that it shows is in a [`Scene`].
//!
//! An event goes through the [`Controls`] and may become an [`Action`], which changes the table.
//! The computer thinks on another thread, so that it can always be interrupted.

mod board;
mod controls;
mod geometry;
mod page;
mod scene;
#[cfg(test)]
mod tests;

use super::table::{Command, Table};
use crate::cli::output::Result;
use crate::cli::terminal::{FullScreen, wait_for_keys};
use controls::{Action, Controls};
use crossterm::event::{self, Event};
use geometry::Geometry;
use knave_games::{Advice, Player, Rules};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use scene::Scene;
use std::collections::VecDeque;
use std::time::{Duration, Instant};
use std::{io, thread};

/// How often the keys are looked at while the computer thinks.
const GLANCE: Duration = Duration::from_millis(5);
/// The least time between moves when no human plays, so that they can be followed.
const PACE: Duration = Duration::from_millis(150);

/// Waits at most this long for an event.
type Events<'a> = &'a mut dyn FnMut(Duration) -> io::Result<Option<Event>>;

pub fn play(table: &mut Table, title: &str) -> Result {
    let mut screen = Screen::new(table, title)?;
    let _screen = FullScreen::enter()?;
    // Dropping it would only show the cursor, and panics if the terminal has closed.
    let backend = CrosstermBackend::new(io::BufWriter::new(io::stdout()));
    let mut terminal = std::mem::ManuallyDrop::new(Terminal::new(backend)?);
    let mut events =
        |wait| wait_for_keys(move || event::poll(wait)?.then(event::read).transpose())?;
    while !screen.has_quit {
        terminal.draw(|frame| screen.draw(frame))?;
        screen.step(&mut events)?;
    }
    Ok(())
}

struct Screen<'a> {
    table: &'a mut Table,
    title: &'a str,
    scene: Scene,
    controls: Controls,
    /// Where the board was last drawn.
    geometry: Option<Geometry>,
    /// What was typed while the computer thought.
    backlog: VecDeque<Event>,
    wants_hint: bool,
    has_quit: bool,
}

impl<'a> Screen<'a> {
    fn new(table: &'a mut Table, title: &'a str) -> Result<Self> {
        Ok(Screen {
            scene: Scene::of(table)?,
            table,
            title,
            controls: Controls::default(),
            geometry: None,
            backlog: VecDeque::new(),
            wants_hint: false,
            has_quit: false,
        })
    }

    fn is_thinking(&self) -> bool {
        self.wants_hint || self.table.awaits_computer()
    }

    /// Does the next thing that may change what is shown.
    fn step(&mut self, events: Events) -> Result {
        let action = if self.is_thinking() {
            self.think(events)?
        } else {
            let waited = || events(Duration::from_secs(60)).transpose();
            let event = self.backlog.pop_front().map(Ok).or_else(waited).transpose()?;
            event.and_then(|event| self.controls.handle(&event, &self.scene, self.geometry))
        };
        action.map_or(Ok(()), |action| self.act(action))
    }

    fn act(&mut self, action: Action) -> Result {
        let message = match action {
            Action::Play(step) => self.table.play(step).map(|()| "")?,
            Action::Command(Command::Undo) => self.table.undo(),
            Action::Command(Command::Restart) => self.table.restart()?,
            Action::Command(Command::Hint) => {
                self.wants_hint = !self.scene.choices.is_empty();
                ""
            }
            Action::Command(Command::Quit) => {
                self.has_quit = true;
                ""
            }
        };
        self.scene = Scene::of(self.table)?;
        self.controls.reset(message);
        Ok(())
    }

    /// Gives the computer's move, or the command that interrupted it. A hint is only shown.
    fn think(&mut self, events: Events) -> Result<Option<Action>> {
        let has_human = self.table.players.contains(&Player::Human);
        let earliest = Instant::now() + if has_human { Duration::ZERO } else { PACE };
        let canceller = self.table.rules.engine().canceller();
        let (table, backlog) = (&mut *self.table, &mut self.backlog);
        let (advice, command) = thread::scope(|scope| {
            let thinker = scope.spawn(|| table.advice());
            let mut watch = || -> io::Result<Option<Command>> {
                while !thinker.is_finished() || Instant::now() < earliest {
                    let Some(event) = events(GLANCE)? else { continue };
                    match controls::interruption(&event, has_human, !backlog.is_empty()) {
                        None if has_human && controls::matters(&event) => backlog.push_back(event),
                        None => {}
                        command => return Ok(command),
                    }
                }
                Ok(None)
            };
            let command = watch();
            canceller.cancel();
            (thinker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), command)
        });
        canceller.withdraw();
        let is_hint = std::mem::take(&mut self.wants_hint);
        match command? {
            Some(command) => {
                self.backlog.clear();
                Ok(Some(Action::Command(command)))
            }
            None if is_hint => self.show_hint(&advice?).map(|()| None),
            None => Ok(Some(Action::Play(advice?.step))),
        }
    }

    fn show_hint(&mut self, advice: &Advice<Rules>) -> Result {
        self.controls.message = self.table.hint_text(advice)?;
        let mut choices = self.scene.choices.iter();
        self.controls.hint = choices.find(|it| it.step.action == advice.step.action).cloned();
        Ok(())
    }
}
