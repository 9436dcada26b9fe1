//! Environment variables and the shell.

use super::prelude::*;
use super::text::{Form, Text};
use std::collections::BTreeMap;
use std::process::Command;

/// What the program has set or unset. The process's own environment is left alone, since other
/// threads may be reading it.
#[derive(Clone, Default)]
pub struct Environment(BTreeMap<String, Option<String>>);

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
    m.state.environment.get(&name).map_or(Ok(false), |found| Form::Atom.unify(m, value, &found))
}

/// setenv(+Name, +Value) is det.
///
/// Sets an environment variable, for getenv/2 and shell/2.
#[builtin(outside)]
fn setenv(m: &mut Machine, name: Text, value: Text) -> Outcome {
    m.state.environment.0.insert(name.to_string(), Some(value.to_string()));
    Ok(true)
}

/// unsetenv(+Name) is det.
///
/// Removes an environment variable.
#[builtin(outside)]
fn unsetenv(m: &mut Machine, name: Text) -> Outcome {
    m.state.environment.0.insert(name.to_string(), None);
    Ok(true)
}

/// shell(+Command, -Status) is det.
///
/// Runs Command in the system's shell and waits for its exit Status.
#[builtin(outside)]
fn shell(m: &mut Machine, line: Text, status: Cell) -> Outcome {
    let (program, option) = if cfg!(windows) { ("cmd", "/C") } else { ("/bin/sh", "-c") };
    let mut command = Command::new(program);
    for (name, value) in &m.state.environment.0 {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    let failed =
        |why: String| Error::of("shell", ["execute".into(), line.to_string().into()]).because(why);
    m.flush_streams()?;
    let end = command.args([option, &line]).status().map_err(|error| failed(error.to_string()))?;
    let code = end.code().ok_or_else(|| failed(end.to_string()))?;
    m.unify(status, Cell::small(code.into()))
}

/// shell(+Command) is semidet.
///
/// Runs Command in the system's shell, and succeeds if it exits with status 0.
#[builtin(name = "shell", outside)]
fn shell_succeeds(m: &mut Machine, line: Text) -> Outcome {
    shell(m, line, Cell::small(0))
}
