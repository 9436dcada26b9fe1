//! Other processes, and pipes to them: library(process), and `open(pipe(Command), …)`.

use super::arguments::Setting;
use super::open::unify_handle;
use crate::builtins::environment::{command, shell_command, stop};
use crate::builtins::text::Text;
use crate::console::reason;
use crate::machine::prelude::*;
use crate::stream::{
    Attached, Buffering, Channel, Encoding, Input, Output, Sink, Source, Stream, StreamId,
};
use knave_host::Instant;
use knave_number::Number;
use rustc_hash::FxHashMap;
use std::fs::File;
use std::io;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::Arc;

#[cfg(unix)]
use std::os::fd::OwnedFd as Owned;
#[cfg(windows)]
use std::os::windows::io::OwnedHandle as Owned;

/// The processes that the program has said it will wait for, by their ids.
#[derive(Default)]
struct Children(FxHashMap<i64, Child>);

impl State for Children {}

fn system_error(error: io::Error) -> Error {
    Error::of("system_error", []).because(reason(&error))
}

/// Our end of a new pipe, and the child's.
#[cfg(any(unix, windows))]
fn pipe(we_read: bool) -> Result<(File, File)> {
    let (reader, writer) = io::pipe().map_err(system_error)?;
    let (reader, writer) = (Owned::from(reader).into(), Owned::from(writer).into());
    Ok(if we_read { (reader, writer) } else { (writer, reader) })
}

#[cfg(not(any(unix, windows)))]
fn pipe(_: bool) -> Result<(File, File)> {
    Err(system_error(io::ErrorKind::Unsupported.into()))
}

fn add_pipe(m: &mut Machine, end: File, we_read: bool, child: Option<Arc<Attached>>) -> StreamId {
    let mut stream = Stream::new(match we_read {
        true => Channel::Input(Input::new(Source::File(end), Encoding::Utf8)),
        false => Channel::Output(Output::new(Sink::File(end), Buffering::Full)),
    });
    stream.child = child;
    m.streams.add(stream)
}

/// Starts a command in the shell, with a stream from its output or to its input.
pub(super) fn open_pipe(m: &mut Machine, line: &str, we_read: bool) -> Result<StreamId> {
    let (mut command, (ours, theirs)) = (shell_command(m, line), pipe(we_read)?);
    if we_read {
        command.stdout(theirs)
    } else {
        command.stdin(theirs)
    };
    m.flush_streams()?;
    let child = command.spawn().map_err(system_error)?;
    Ok(add_pipe(m, ours, we_read, Some(Arc::new(Attached { child, checked_name: None }))))
}

/// Waits for a process that has no more pipes.
pub(super) fn finish(
    m: &mut Machine,
    Attached { mut child, checked_name }: Attached,
) -> Result<()> {
    let waited = m.wait_until(|_| child.try_wait().transpose());
    let end = waited.inspect_err(|_| stop(&mut child))?.map_err(system_error)?;
    // A signal to the whole group ends the child first, which is no fault of the child's.
    m.poll()?;
    match checked_name {
        Some(name) if !end.success() => {
            Err(Error::of("process_error", [name.into(), status_term(m, end).into()]))
        }
        _ => Ok(()),
    }
}

fn status_term(m: &mut Machine, end: ExitStatus) -> Cell {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&end) {
        return m.term("killed", &[Cell::small(signal.into())]);
    }
    m.term("exit", &[Cell::small(end.code().unwrap_or(-1).into())])
}

/// A pipe that process_create/3 has been asked for.
struct Pipe {
    variable: Cell,
    we_read: bool,
    ours: File,
    theirs: File,
}

/// What the option `stdin`, `stdout` or `stderr` connects to.
fn connection(m: &mut Machine, setting: &Setting, pipes: &mut Vec<Pipe>) -> Result<Stdio> {
    let (we_read, value) = (setting.name != "stdin", setting.value);
    let wrong = || Error::domain("process_stream", value);
    let (functor, arguments) =
        value.as_callable().ok_or_else(|| Error::expected("callable", value))?;
    match (m.text(functor.name()), arguments) {
        ("std", []) => Ok(Stdio::inherit()),
        ("null", []) => Ok(Stdio::null()),
        ("pipe", &[variable]) => {
            let variable = variable.deref();
            if !variable.is_var() {
                return Err(Error::uninstantiation(variable));
            } else if !pipes.iter().any(|it| it.variable == variable) {
                let (ours, theirs) = pipe(we_read)?;
                pipes.push(Pipe { variable, we_read, ours, theirs });
            }
            let shared = pipes.iter().find(|it| it.variable == variable && it.we_read == we_read);
            Ok(shared.ok_or_else(wrong)?.theirs.try_clone().map_err(system_error)?.into())
        }
        ("stream", &[stream]) => {
            let id = StreamId::decode(m, stream.deref())?;
            let connected = match &mut m.stream(id)?.channel {
                Channel::Input(input) if !we_read => input.for_child(),
                Channel::Output(output) if we_read => output.for_child(),
                _ => None,
            };
            let words = "the stream must be a file or a pipe, in the right direction";
            connected.ok_or_else(|| wrong().because(words))?.map_err(system_error)
        }
        _ => Err(wrong()),
    }
}

#[builtin(name = "$process_create", outside)]
fn process_create(
    m: &mut Machine,
    program: Text,
    Items(arguments): Items<Text>,
    Items(settings): Items<Setting>,
) -> Outcome {
    let (mut command, mut pipes, mut id) = (command(m, &program), Vec::new(), None);
    command.args(arguments.iter().map(|it| &**it));
    for setting in &settings {
        match &*setting.name {
            "stdin" => _ = command.stdin(connection(m, setting, &mut pipes)?),
            "stdout" => _ = command.stdout(connection(m, setting, &mut pipes)?),
            "stderr" => _ = command.stderr(connection(m, setting, &mut pipes)?),
            "cwd" => _ = command.current_dir(&*setting.get::<Text>(m)?),
            "process" if setting.value.is_var() => id = Some(setting.value),
            "process" => return Err(Error::uninstantiation(setting.value)),
            "env" | "environment" => {
                if setting.name == "env" {
                    command.env_clear();
                }
                for variable in setting.get::<Items<Setting>>(m)?.0 {
                    command.env(&*variable.name, &*variable.get::<Text>(m)?);
                }
            }
            #[cfg(unix)]
            "detached" if setting.get(m)? => {
                std::os::unix::process::CommandExt::process_group(&mut command, 0);
            }
            "detached" | "window" => {}
            _ => return Err(Error::domain("process_option", setting.term)),
        }
    }
    m.flush_streams()?;
    let child = command.spawn().map_err(system_error)?;
    // Our copies of the child's ends would keep the pipes from ever ending.
    drop(command);
    let (number, mut attached) = (i64::from(child.id()), None);
    match id {
        Some(_) => _ = m.states.get_mut::<Children>().0.insert(number, child),
        None => {
            attached = Some(Arc::new(Attached { child, checked_name: Some(program.to_string()) }))
        }
    }
    for Pipe { variable, we_read, ours, .. } in pipes {
        let stream = add_pipe(m, ours, we_read, attached.clone());
        if !unify_handle(m, variable, stream)? {
            return Ok(false);
        }
    }
    attached.and_then(Arc::into_inner).map_or(Ok(()), |alone| finish(m, alone))?;
    id.map_or(Ok(true), |id| m.unify(id, Cell::small(number)))
}

#[builtin(name = "$process_wait", outside)]
fn process_wait(m: &mut Machine, id: i64, seconds: Number, status: Cell) -> Outcome {
    let start = Instant::now();
    m.flush_streams()?;
    let ended = m.wait_until(|m| {
        match m.states.get_mut::<Children>().0.get_mut(&id).map(Child::try_wait) {
            Some(Ok(None)) if start.elapsed().as_secs_f64() < seconds.to_f64() => None,
            outcome => Some(outcome),
        }
    })?;
    let unknown =
        || Error::of("system_error", []).because(format!("there is no process {id} to wait for"));
    let found = match ended.ok_or_else(unknown)?.map_err(system_error)? {
        Some(end) => {
            m.states.get_mut::<Children>().0.remove(&id);
            status_term(m, end)
        }
        None => m.term("timeout", &[]),
    };
    m.unify(status, found)
}

/// Only a child that has not been waited for is sure to be the process that the program means.
#[builtin(name = "$process_kill", outside)]
fn process_kill(m: &mut Machine, process: Cell, signal: Cell, is_group: bool) -> Outcome {
    let (id, name) = (i64::decode(m, process)?, Text::decode(m, signal)?.to_uppercase());
    let child = m.states.get_mut::<Children>().0.get_mut(&id).ok_or_else(|| {
        Error::existence("process", process)
            .because("it must come from process_create/3, and not have been waited for")
    })?;
    let sent = send(child, &name, is_group).ok_or_else(|| Error::domain("signal", signal))?;
    sent.map(|()| true).map_err(system_error)
}

/// Gives nothing if there is no signal with that name or number.
#[cfg(unix)]
fn send(child: &mut Child, name: &str, is_group: bool) -> Option<io::Result<()>> {
    use nix::sys::signal::{Signal, kill, killpg};
    let signal = match name.parse::<i32>() {
        Ok(0) => None,
        Ok(number) => Some(Signal::try_from(number).ok()?),
        Err(_) => Some(format!("SIG{}", name.trim_start_matches("SIG")).parse().ok()?),
    };
    let id = nix::unistd::Pid::from_raw(child.id() as i32);
    Some(if is_group { killpg(id, signal) } else { kill(id, signal) }.map_err(Into::into))
}

/// There are no signals here, so any of them ends the child.
#[cfg(not(unix))]
fn send(child: &mut Child, _name: &str, _is_group: bool) -> Option<io::Result<()>> {
    Some(child.kill())
}
