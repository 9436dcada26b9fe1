//! What a program can ask of the user's terminal.

use super::arguments::Words;
use crate::builtins::text::Form;
use crate::error::Fault;
use crate::machine::prelude::*;
use crate::stream::{Input, Role, StreamId};

const CONTROL_C: char = '\x03';
const CONTROL_D: char = '\x04';

/// ttyflush is det.
///
/// Flushes `user_output`.
#[builtin]
fn ttyflush(m: &mut Machine) -> Outcome {
    m.flush_stream(m.stream_playing(Role::UserOutput)).map(|()| true)
}

/// prompt(-Old, +New) is det.
///
/// New replaces Old as what is shown when a program reads a line from a terminal.
#[builtin]
fn prompt(m: &mut Machine, old: Cell, new: Cell) -> Outcome {
    if !Form::Atom.unify(m, old, &m.streams.prompt.clone())? {
        return Ok(false);
    }
    m.streams.prompt = Words::decode(m, new.deref())?.0;
    Ok(true)
}

/// prompt1(+Prompt) is det.
///
/// Sets the prompt for the next line alone.
#[builtin]
fn prompt1(m: &mut Machine, Words(prompt): Words) -> Outcome {
    m.streams.next_prompt = Some(prompt);
    Ok(true)
}

/// get_single_char(-Code) is det.
///
/// Code is the next key pressed, with no echo and no wait for Enter, or -1 at the end. Where the
/// input is not a terminal, it reads a line and gives the first character that is not blank.
#[builtin]
fn get_single_char(m: &mut Machine, code: Cell) -> Outcome {
    let id = m.stream_playing(Role::UserInput);
    let is_allowed = m.changed_flag("tty_control") != Some(atoms::FALSE.into());
    let raw = (id == StreamId::STANDARD_INPUT && is_allowed && !m.is_sandboxed)
        .then(|| system::RawMode::enter(true))
        .flatten();
    let key = if raw.is_some() {
        m.streams.next_prompt = Some(String::new());
        let key = m.reading(id, Input::get_character);
        m.streams.next_prompt = None;
        match key? {
            Some(CONTROL_C) => return Err(Fault::Interrupted.into()),
            key => key.filter(|&key| key != CONTROL_D),
        }
    } else {
        first_of_line(m, id)?
    };
    m.unify(code, Cell::small(key.map_or(-1, |key| key as i64)))
}

/// with_tty_raw(:Goal) is semidet.
///
/// Calls Goal once. Meanwhile, keys come from the terminal as they are pressed, with no echo and no
/// prompt.
///
///     ?- with_tty_raw(X = 1).
///        X = 1.
#[builtin]
fn with_tty_raw(m: &mut Machine, goal: Qualified) -> Outcome {
    let _raw = (!m.is_sandboxed).then(|| system::RawMode::enter(false));
    let (goal, prompt) = (goal.whole(m), std::mem::take(&mut m.streams.prompt));
    let outcome = m.once(goal);
    m.streams.prompt = prompt;
    outcome
}

fn first_of_line(m: &mut Machine, id: StreamId) -> Result<Option<char>> {
    let mut first = None;
    while let Some(next) = m.reading(id, Input::get_character)? {
        first = first.or((next != ' ' && next != '\t').then_some(next));
        if next == '\n' {
            break;
        }
        m.poll()?;
    }
    Ok(first)
}

/// tty_size(-Rows, -Columns) is det.
///
/// The size of the terminal. It is an error if there is none.
#[builtin(outside)]
fn tty_size(m: &mut Machine, rows: Cell, columns: Cell) -> Outcome {
    let (height, width) = system::size()
        .ok_or_else(|| Error::of("system_error", []).because("there is no terminal"))?;
    Ok(m.unify(rows, Cell::small(height.into()))? && m.unify(columns, Cell::small(width.into()))?)
}

#[cfg(unix)]
mod system {
    use rustix::termios::{
        LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetwinsize, tcsetattr,
    };
    use std::io::{stdin, stdout};

    /// While this lives, keys come one by one and unseen.
    pub struct RawMode(Termios);

    impl RawMode {
        /// With `takes_signals`, Ctrl-C is a key like any other.
        pub fn enter(takes_signals: bool) -> Option<RawMode> {
            let usual = tcgetattr(stdin()).ok()?;
            let mut raw = usual.clone();
            raw.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
            if takes_signals {
                raw.local_modes -= LocalModes::ISIG;
            }
            raw.special_codes[SpecialCodeIndex::VMIN] = 1;
            tcsetattr(stdin(), OptionalActions::Now, &raw).ok().map(|()| RawMode(usual))
        }
    }

    impl Drop for RawMode {
        fn drop(&mut self) {
            // This fails only if the terminal is gone.
            let _ = tcsetattr(stdin(), OptionalActions::Now, &self.0);
        }
    }

    pub fn size() -> Option<(u16, u16)> {
        let size = tcgetwinsize(stdout()).or_else(|_| tcgetwinsize(stdin())).ok()?;
        Some((size.ws_row, size.ws_col))
    }
}

/// Elsewhere a terminal is treated as a pipe.
#[cfg(not(unix))]
mod system {
    pub enum RawMode {}

    impl RawMode {
        pub fn enter(_: bool) -> Option<RawMode> {
            None
        }
    }

    pub fn size() -> Option<(u16, u16)> {
        None
    }
}
