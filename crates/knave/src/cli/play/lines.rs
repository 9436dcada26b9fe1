//! Play by plain lines: a move or a command on each line in, and the board as text out.

use super::diagram::diagram;
use super::table::{Command, Table, look_away};
use super::typed::Typed;
use crate::cli::game::setup::warn_of_caveats;
use crate::cli::output::Result;
use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};
use knave_games::{Choice, Error, Scene, Side};
use std::io::Write;

struct Dialogue<'a, W> {
    table: &'a mut Table,
    input: &'a mut Typed,
    output: &'a mut W,
    /// Whether the output is a terminal, which can be made to forget.
    can_wipe: bool,
    /// How many plies have been printed.
    told: usize,
    /// How many had been when each person last looked away.
    told_to: Vec<(Side, usize)>,
    /// Whether some of what has been printed is for one person alone.
    has_secrets: bool,
}

pub fn play(
    table: &mut Table,
    most_moves: u64,
    can_wipe: bool,
    input: &mut Typed,
    output: &mut impl Write,
) -> Result {
    let (told, told_to) = (0, Vec::new());
    let mut dialogue =
        Dialogue { table, input, output, can_wipe, told, told_to, has_secrets: false };
    dialogue.run(most_moves)?;
    if !dialogue.table.is_over() {
        dialogue.wipe()?;
    }
    Ok(())
}

pub fn show(table: &mut Table, scene: &Scene, output: &mut impl Write) -> Result {
    let mut lines = diagram(&scene.picture);
    if lines.is_empty() {
        lines.push(table.position_text()?);
    }
    lines.extend(scene.picture.caption.clone());
    Ok(writeln!(output, "{}\n{}", lines.join("\n"), table.headline())?)
}

impl<W: Write> Dialogue<'_, W> {
    fn run(&mut self, most_moves: u64) -> Result {
        let mut unattended = 0;
        loop {
            self.table.look_round()?;
            if !self.table.shows_secrets() || self.table.cover().is_some() {
                self.wipe()?;
            }
            if self.table.awaits_computer() && unattended < most_moves {
                // Before a person's first turn, the plies wait until it is known whose view to use.
                if self.table.cover().is_none() && !self.table.audience().is_unknown() {
                    self.tell_plies()?;
                }
                let step = self.table.advice()?.step;
                warn_of_caveats(&self.table.rules);
                self.table.play(step)?;
                unattended += 1;
                continue;
            }
            if !self.hand_over()? {
                return Ok(());
            }
            self.tell_plies()?;
            let scene = self.table.scene()?;
            show(self.table, &scene, self.output)?;
            if self.table.awaits_computer() {
                let words = format!("Left unfinished after {most_moves} moves (--max-moves).");
                return Ok(writeln!(self.output, "{words}")?);
            }
            unattended = 0;
            if self.table.is_over() || !self.take_turn(&scene)? {
                return Ok(());
            }
        }
    }

    fn wipe(&mut self) -> Result {
        if std::mem::take(&mut self.has_secrets) && self.can_wipe {
            let (screen, scrollback) = (Clear(ClearType::All), Clear(ClearType::Purge));
            crossterm::queue!(self.output, screen, scrollback, MoveTo(0, 0))?;
        }
        Ok(())
    }

    /// Waits until a person has the screen alone, if they must. Says whether play goes on.
    fn hand_over(&mut self) -> Result<bool> {
        while let Some(notice) = self.table.cover() {
            writeln!(self.output, "{notice} Press Enter when ready.")?;
            let Some(line) = self.input.next_line()? else { return Ok(false) };
            // A script need not send the empty line. But a command is more likely the last person's.
            let choices = self.table.scene()?.choices;
            match line.trim() {
                "" => {}
                typed if !Choice::meant(&choices, typed).is_empty() => self.input.give_back(line),
                typed if Command::named(typed) == Some(Command::Quit) => return Ok(false),
                _ => continue,
            }
            self.table.uncover();
            // They have yet to hear what happened while they looked away.
            let viewer = self.table.audience().viewer();
            let heard = self.told_to.iter().find(|(side, _)| Some(side) == viewer);
            self.told = heard.map_or(0, |&(_, told)| told.min(self.told));
        }
        Ok(true)
    }

    fn tell_plies(&mut self) -> Result {
        self.has_secrets |= self.table.shows_secrets();
        for ply in self.table.log(self.told)? {
            let side = ply.side.as_ref().map_or("chance".to_owned(), ToString::to_string);
            writeln!(self.output, "{side}: {}", ply.text)?;
        }
        self.told = self.table.record.plies().len();
        if let Some(viewer) = self.table.audience().viewer() {
            self.told_to.retain(|(side, _)| side != viewer);
            self.told_to.push((viewer.clone(), self.told));
        }
        Ok(())
    }

    /// Reads lines until one changes the game. Says whether play goes on.
    fn take_turn(&mut self, scene: &Scene) -> Result<bool> {
        let names: Vec<_> = scene.choices.iter().map(|choice| choice.name.as_str()).collect();
        writeln!(self.output, "Moves: {}", names.join(" "))?;
        if let Some(notice) = look_away(scene) {
            self.has_secrets = true;
            writeln!(self.output, "{notice}")?;
        }
        while let Some(line) = self.input.next_line()? {
            if let Some(fault) = self.input.fault_in(&line) {
                writeln!(self.output, "{fault}")?;
                continue;
            }
            let typed = line.trim();
            // A move of the game outranks a command of the same name.
            let is_move = !Choice::meant(&scene.choices, typed).is_empty();
            match Command::named(typed).filter(|_| !is_move) {
                None if typed.is_empty() => {}
                None if typed == "help" => {
                    writeln!(self.output, "Type a move, or undo, hint, restart or quit.")?;
                }
                None => match self.make(&scene.choices, typed) {
                    Ok(()) => return Ok(true),
                    Err(Error::Refused(refusal)) => writeln!(self.output, "{refusal}")?,
                    Err(fault) => return Err(fault.into()),
                },
                Some(Command::Hint) => {
                    let advice = self.table.advice()?;
                    writeln!(self.output, "{}", self.table.hint_text(&advice)?)?;
                }
                Some(Command::Undo) => {
                    writeln!(self.output, "{}", self.table.undo())?;
                    self.told = self.table.record.plies().len();
                    return Ok(true);
                }
                Some(Command::Restart) => {
                    writeln!(self.output, "{}", self.table.restart()?)?;
                    (self.told, self.told_to) = (0, Vec::new());
                    return Ok(true);
                }
                Some(Command::Quit) => break,
            }
        }
        Ok(false)
    }

    fn make(&mut self, choices: &[Choice], typed: &str) -> knave_games::Result<()> {
        let refusal = match Choice::named(choices, typed) {
            Ok(choice) => return self.table.play(choice.step.clone()),
            Err(refusal) => refusal,
        };
        // Why a later move of a list is refused could tell what the next player holds.
        let is_plain = self.table.rules.has_views() || !typed.contains(char::is_whitespace);
        match self.table.play_list(typed) {
            Err(Error::Refused(_)) if is_plain => Err(refusal),
            played => played,
        }
    }
}
