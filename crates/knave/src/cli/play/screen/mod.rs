//! The board on a terminal. It knows no game: all that it shows is in a [`Scene`].
//!
//! An event goes through the [`Controls`] and may become an [`Action`], which changes the table.
//! The computer thinks on another thread, so that it can always be interrupted.

mod board;
mod controls;
mod cursor;
mod geometry;
mod moves;
mod page;
mod palette;
#[cfg(test)]
mod tests;

use super::table::{Command, Table};
use crate::cli::output::Result;
use crate::cli::terminal::{FullScreen, wait_for_keys};
use controls::{Action, Controls, Targets};
use crossterm::event::{self, Event};
use knave_games::{Advice, Player, Ply, Rules, Scene};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use std::collections::VecDeque;
use std::time::{Duration, Instant};
use std::{io, thread};

/// How often the keys are looked at while the computer thinks.
const GLANCE: Duration = Duration::from_millis(5);
/// The least time between moves when no human plays, so that they can be followed.
const PACE: Duration = Duration::from_millis(150);
const RECENT_MOVES: usize = 6;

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
    /// This and the next two are empty while the screen is covered.
    scene: Scene,
    position: String,
    recent: Vec<Ply>,
    controls: Controls,
    targets: Targets,
    /// What was typed while the computer thought.
    backlog: VecDeque<Event>,
    wants_hint: bool,
    has_quit: bool,
}

impl<'a> Screen<'a> {
    fn new(table: &'a mut Table, title: &'a str) -> Result<Self> {
        let mut screen = Screen {
            table,
            title,
            scene: Scene::default(),
            position: String::new(),
            recent: Vec::new(),
            controls: Controls::default(),
            targets: Targets::default(),
            backlog: VecDeque::new(),
            wants_hint: false,
            has_quit: false,
        };
        screen.look()?;
        Ok(screen)
    }

    /// Asks the rules what there is to draw and to click, once for each state.
    fn look(&mut self) -> Result {
        self.table.look_round()?;
        if self.table.cover().is_some() {
            (self.scene, self.position, self.recent) = Default::default();
            // The cursor could show the last person's choice, and what they typed is not the next's.
            self.controls = Controls::default();
            self.backlog.clear();
            return Ok(());
        }
        self.scene = self.table.scene()?;
        if self.table.awaits_computer() {
            self.scene.choices.clear();
        }
        self.position = self.table.position_text()?;
        let first = self.table.record.plies().len().saturating_sub(RECENT_MOVES);
        self.recent = self.table.log(first)?;
        Ok(())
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
            event.and_then(|event| match self.table.cover() {
                Some(_) => controls::behind_cover(&event, &self.targets),
                None => self.controls.handle(&event, &self.scene, &self.targets),
            })
        };
        action.map_or(Ok(()), |action| self.act(action))
    }

    fn act(&mut self, action: Action) -> Result {
        let message = match action {
            Action::Play(step) => {
                if !self.scene.choice_is_kept_from.is_empty() {
                    self.controls.cursor = None;
                }
                self.table.play(step).map(|()| "")?
            }
            Action::Uncover => {
                self.table.uncover();
                ""
            }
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
        self.look()?;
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
