//! Opening, closing and choosing streams.

use super::arguments::{In, Out, Setting, Words, choose};
use super::opening::Opening;
use super::processes::{finish, open_pipe};
use super::properties::Change;
use crate::error::Fault;
use crate::machine::prelude::*;
use crate::stream::{
    Buffering, Channel, Encoding, Input, Output, Role, Sink, Source, Stream, StreamId,
};
use std::fs::File;
use std::sync::Arc;

/// open(+File, +Mode, -Stream) is det.
///
/// Opens File as text, in the encoding of the flag `encoding`: UTF-8. Mode is `read`, `write`,
/// `append`, or `update` to write over the file from its start. With `pipe(Command)` for File, it
/// reads the output of a shell command or writes its input, and close/1 waits for its end.
#[builtin(iso, outside)]
fn open(m: &mut Machine, file: Cell, mode: Cell, stream: Cell) -> Outcome {
    open_with(m, file, mode, stream, Items(Vec::new()))
}

/// open(+File, +Mode, -Stream, +Options) is det.
///
/// As open/3, with the properties of set_stream/2 as options, such as `type(binary)`,
/// `alias(Name)` or `encoding(iso_latin_1)`. `bom(true)` writes a byte order mark, or looks for
/// one; reading does so by default unless it is given an encoding. `lock(shared)` for reading and
/// `lock(exclusive)` for writing lock the file until it is closed, and with `wait(false)` it is an
/// error if another process has done so. `create(Permissions)` gives a new file those of `read`,
/// `write`, `execute`, `default` and `all` that it lists, less the umask.
#[builtin(name = "open", iso, outside)]
fn open_with(
    m: &mut Machine,
    file: Cell,
    mode: Cell,
    stream: Cell,
    Items(settings): Items<Setting>,
) -> Outcome {
    let command = file.unpack::<1>(m.atom("pipe"));
    let Words(name) = Words::decode(m, command.map_or(file, |[line]| line))?;
    let mode = choose(
        m,
        mode,
        "io_mode",
        &["read", "write", "append", "update"].map(|mode| (mode, mode)),
    )?;
    if !stream.is_var() {
        return Err(Error::uninstantiation(stream));
    }
    // Every option is checked before the file is opened, since that may empty it.
    let (mut changes, mut mark, mut opening) = (Vec::new(), None, Opening::default());
    for setting in settings {
        match Change::of(m, &setting)? {
            Some(Change::Alias(alias)) if m.streams.named(&m.atoms, alias).is_some() => {
                return Err(Error::permission("open", "source_sink", setting.term));
            }
            Some(change) => changes.push(change),
            None if &*setting.name == "bom" => mark = Some(setting.get(m)?),
            None if opening.take(m, &setting)? => {}
            None => setting.ignore_unless_iso(m, "stream_option")?,
        }
    }
    let is_chosen =
        changes.iter().any(|change| matches!(change, Change::Encoding(_) | Change::Binary(true)));
    let encoding = m.default_encoding()?;
    let id = match (command, mode) {
        (Some(_), "read" | "write") => open_pipe(m, &name, mode == "read")?,
        (Some(_), _) => return Err(Error::permission(mode, "pipe", file)),
        (None, _) => {
            let opened = opening.open(m, name.as_ref(), mode, file)?;
            add_file(m, opened, name, mode, encoding)
        }
    };
    changes.into_iter().try_for_each(|change| change.apply(m, id))?;
    if mark.unwrap_or(mode == "read" && !is_chosen && command.is_none())
        && let Err(error) = pass_byte_order_mark(m, id)
    {
        m.streams.remove(id);
        return Err(error);
    }
    unify_handle(m, stream, id)
}

/// Makes a stream of a file that has been opened.
pub(super) fn add_file(
    m: &mut Machine,
    file: File,
    name: String,
    mode: &'static str,
    encoding: Encoding,
) -> StreamId {
    let mut stream = Stream::new(match mode {
        "read" => Channel::Input(Input::new(Source::File(file), encoding)),
        _ => Channel::Output(Output::new(Sink::File(file), Buffering::Full)),
    });
    *stream.encoding() = encoding;
    (stream.file_name, stream.mode) = (Some(name), mode);
    m.streams.add(stream)
}

fn pass_byte_order_mark(m: &mut Machine, id: StreamId) -> Result<()> {
    let stream = m.stream(id)?;
    let has_mark = match (stream.mode, stream.encoding().byte_order_mark()) {
        ("read", _) => m.reading(id, Input::take_byte_order_mark)?,
        ("write", Some(mark)) => m.writing(id, |output| output.write_bytes(mark)).map(|()| true)?,
        _ => false,
    };
    m.stream(id)?.has_byte_order_mark = has_mark;
    Ok(())
}

/// open_string(+Text, -Stream) is det.
///
/// Stream reads Text.
#[builtin]
fn open_string(m: &mut Machine, Words(text): Words, stream: Cell) -> Outcome {
    m.check_program_space()?;
    let length = text.len();
    let mut opened = Stream::new(Channel::Input(Input::from_text(text)));
    opened.bytes += length;
    let id = m.streams.add(opened);
    unify_handle(m, stream, id)
}

/// open_null_stream(-Stream) is det.
///
/// Stream counts what is written to it, and keeps none of it.
#[builtin]
fn open_null_stream(m: &mut Machine, stream: Cell) -> Outcome {
    m.check_program_space()?;
    let output = Output::new(Sink::Nowhere, Buffering::Full);
    let id = m.streams.add(Stream::new(Channel::Output(output)));
    unify_handle(m, stream, id)
}

/// close(+Stream) is det.
///
/// Writes out what Stream still holds, and closes it. The standard streams stay open.
#[builtin(iso)]
fn close(m: &mut Machine, stream: Cell) -> Outcome {
    let id = StreamId::decode(m, stream)?;
    let halves = m.streams.pair(stream).into_iter().flatten().flatten();
    let other = halves.filter_map(|half| m.streams.named(&m.atoms, half)).find(|&half| half != id);
    // The output of a pair goes first, so that what is at its other end can finish.
    other.map_or(Ok(true), |other| close_one(m, other)).and(close_one(m, id))
}

fn close_one(m: &mut Machine, id: StreamId) -> Outcome {
    let flushed = m.flush_stream(id);
    // What a full pipe has not taken yet is written as the program ends.
    if flushed.as_ref().is_err_and(|error| matches!(*error.0, Fault::Interrupted)) {
        return flushed.map(|()| true);
    }
    // A capture belongs to the with_output_to/2 that made it.
    if !matches!(&m.stream(id)?.channel, Channel::Output(output) if output.is_memory()) {
        // The stream goes first, since a process may be waiting for the end of its pipe.
        let child = m.streams.remove(id).and_then(|stream| stream.child);
        child.and_then(Arc::into_inner).map_or(Ok(()), |alone| finish(m, alone))?;
    }
    flushed.map(|()| true)
}

/// close(+Stream, +Options) is det.
///
/// As close/1. With `force(true)` a failure to write is no error.
#[builtin(name = "close", iso)]
fn close_with(m: &mut Machine, stream: Cell, Items(settings): Items<Setting>) -> Outcome {
    StreamId::decode(m, stream)?;
    let mut force = false;
    for setting in settings {
        if &*setting.name == "force" {
            force = setting.get(m)?
        } else {
            setting.ignore_unless_iso(m, "close_option")?
        }
    }
    let closed = close(m, stream);
    match closed {
        Err(error) if force && !matches!(*error.0, Fault::Interrupted) => Ok(true),
        closed => closed,
    }
}

/// is_stream(@Term) is semidet.
///
/// Term is the handle or an alias of an open stream.
#[builtin]
fn is_stream(m: &mut Machine, term: Cell) -> Outcome {
    Ok(StreamId::decode(m, term).is_ok())
}

/// current_input(?Stream) is semidet.
///
/// Stream is where read/1 and its kin read.
#[builtin(iso)]
fn current_input(m: &mut Machine, stream: VarOr<StreamId>) -> Outcome {
    plays(m, stream, Role::CurrentInput)
}

/// current_output(?Stream) is semidet.
///
/// Stream is where write/1 and its kin write.
#[builtin(iso)]
fn current_output(m: &mut Machine, stream: VarOr<StreamId>) -> Outcome {
    plays(m, stream, Role::CurrentOutput)
}

/// set_input(+Stream) is det.
///
/// Makes Stream the current input.
#[builtin(iso)]
fn set_input(m: &mut Machine, In(id): In) -> Outcome {
    m.streams.assign(Role::CurrentInput, id);
    Ok(true)
}

/// set_output(+Stream) is det.
///
/// Makes Stream the current output.
#[builtin(iso)]
fn set_output(m: &mut Machine, Out(id): Out) -> Outcome {
    m.streams.assign(Role::CurrentOutput, id);
    Ok(true)
}

fn plays(m: &mut Machine, stream: VarOr<StreamId>, role: Role) -> Outcome {
    let id = m.stream_playing(role);
    stream.value.map_or_else(|| unify_handle(m, stream.term, id), |given| Ok(given == id))
}

pub(super) fn unify_handle(m: &mut Machine, term: Cell, id: StreamId) -> Outcome {
    let handle = m.stream_handle(id);
    m.unify(term, handle)
}
