//! Environment variables and the shell.

use super::text::{Form, Text};
use crate::console::Dialogue;
use crate::machine::prelude::*;
use crate::process;
use std::collections::BTreeMap;
use std::process::{Child, Command};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// What the program has set or unset. The process's own environment is left alone, since other
/// threads may be reading it.
#[derive(Clone, Default)]
pub struct Environment(BTreeMap<String, Option<String>>);

impl State for Environment {
    fn lasting(&self) -> Option<Box<dyn State + Sync>> {
        Some(Box::new(self.clone()))
    }
}

impl Environment {
    pub fn get(&self, name: &str) -> Option<String> {
        let inherited = || Some(std::env::var_os(name)?.to_string_lossy().into_owned());
        self.0.get(name).cloned().unwrap_or_else(inherited)
    }
}

/// getenv(+Name, -Value) is semidet.
///
/// Value is that of an environment variable, as an atom.
#[builtin(outside)]
fn getenv(m: &mut Machine, name: Text, value: Cell) -> Outcome {
    m.states
        .get::<Environment>()
        .get(&name)
        .map_or(Ok(false), |found| Form::Atom.unify(m, value, &found))
}

/// setenv(+Name, +Value) is det.
///
/// Sets an environment variable, for getenv/2 and shell/2.
#[builtin(outside)]
fn setenv(m: &mut Machine, name: Text, value: Text) -> Outcome {
    m.states.get_mut::<Environment>().0.insert(name.to_string(), Some(value.to_string()));
    m.poll_if_large(value.len()).map(|()| true)
}

/// unsetenv(+Name) is det.
///
/// Removes an environment variable.
#[builtin(outside)]
fn unsetenv(m: &mut Machine, name: Text) -> Outcome {
    m.states.get_mut::<Environment>().0.insert(name.to_string(), None);
    Ok(true)
}

/// shell(+Command, -Status) is det.
///
/// Runs Command in the system's shell and waits for its exit Status. A time limit, or a signal that
/// ends knave, ends the shell too.
#[builtin(outside)]
fn shell(m: &mut Machine, line: Text, status: Cell) -> Outcome {
    let failed =
        |why: String| Error::of("shell", ["execute".into(), line.to_string().into()]).because(why);
    m.flush_streams()?;
    let mut child = shell_command(m, &line).spawn().map_err(|it| failed(it.to_string()))?;
    let waited = m.wait_until(|m| {
        // Ctrl-C at the prompt reaches the command too, and an editor or a pager outlives it.
        let is_its_own = m.states.get_mut::<Dialogue>().console.is_some();
        while is_its_own && m.limits.interrupt.load(Relaxed) && !process::is_ending() {
            match child.try_wait() {
                Ok(None) => knave_host::sleep(Duration::from_millis(10)),
                _ => break,
            }
        }
        child.try_wait().transpose()
    });
    let end = waited.inspect_err(|_| stop(&mut child))?.map_err(|it| failed(it.to_string()))?;
    // A signal to the whole group ends the command first, which is no fault of the command's.
    m.poll()?;
    let code = end.code().ok_or_else(|| failed(end.to_string()))?;
    m.unify(status, Cell::small(code.into()))
}

/// A command to run a program, with the environment as setenv/2 has left it.
pub(super) fn command(m: &Machine, program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, value) in &m.states.get::<Environment>().0 {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command
}

pub(super) fn shell_command(m: &Machine, line: &str) -> Command {
    let (program, option) = if cfg!(windows) { ("cmd", "/C") } else { ("/bin/sh", "-c") };
    let mut command = command(m, program);
    command.args([option, line]);
    command
}

/// Asks a command that no one waits for any more to end, and gives it a moment to.
pub(super) fn stop(child: &mut Child) {
    // These fail only if it has ended.
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process};
        let _ = kill_process(Pid::from_child(child), Signal::TERM);
    }
    #[cfg(not(unix))]
    let _ = child.kill();
    for _ in 0..100 {
        if !matches!(child.try_wait(), Ok(None)) {
            return;
        }
        knave_host::sleep(Duration::from_millis(1));
    }
}

/// shell(+Command) is semidet.
///
/// Runs Command in the system's shell, and succeeds if it exits with status 0.
#[builtin(name = "shell", outside)]
fn shell_succeeds(m: &mut Machine, line: Text) -> Outcome {
    shell(m, line, Cell::small(0))
}
