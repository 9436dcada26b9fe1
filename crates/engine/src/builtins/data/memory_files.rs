//! Files in memory, for library(memfile).

use super::bytes::{bytes_of, text_of};
use super::settings;
use crate::builtins::io::choose;
use crate::builtins::text::{Form, Text};
use crate::machine::prelude::*;
use crate::stream::{
    Buffering, Channel, Encoding, Input, MemoryWriter, Output, SharedBytes, Sink, Stream,
};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

#[derive(Clone)]
struct MemoryFile {
    /// The text of its handle.
    name: SmolStr,
    bytes: SharedBytes,
    encoding: Encoding,
    is_read_only: bool,
    /// The handle of the stream that was last opened on it.
    stream: Option<Atom>,
}

#[derive(Default)]
struct MemoryFiles {
    files: FxHashMap<Atom, MemoryFile>,
    made: usize,
    newest: Option<Atom>,
    /// The bytes that new files may take before the forgotten ones are freed.
    allowance: usize,
}

/// The handles of the files are not visited, so a file that nothing mentions loses its handle.
impl State for MemoryFiles {
    fn visit_words(&self, visit: &mut dyn FnMut(&Cell)) {
        self.files.values().filter_map(|file| file.stream).for_each(|it| visit(&it.into()));
    }
}

/// Frees the files that have lost their handles, whenever enough have been made since the last time.
fn free_forgotten(m: &mut Machine) {
    let MemoryFiles { files, newest, allowance, .. } = m.states.get_mut();
    let size = |file: &MemoryFile| size_of::<MemoryFile>() + file.bytes.lock().len();
    *allowance = allowance.saturating_sub(newest.and_then(|it| files.get(&it)).map_or(0, size));
    if *allowance == 0 {
        files
            .retain(|&handle, file| m.atoms.is_unique(handle) && m.atoms.text(handle) == file.name);
        *allowance = WORTH_A_SWEEP.max(files.values().map(size).sum::<usize>() / 2);
        m.request_atom_sweep();
    }
}

const WORTH_A_SWEEP: usize = 8 << 20;
const PREFIX: &str = "<memory_file>";

fn file(m: &mut Machine, handle: Cell) -> Result<&mut MemoryFile> {
    let atom =
        handle.as_atom().filter(|it| m.atoms.is_unique(*it) && m.text(*it).starts_with(PREFIX));
    let atom = atom.ok_or_else(|| Error::expected("memory_file", handle))?;
    let found = m.states.get_mut::<MemoryFiles>().files.get_mut(&atom);
    found.ok_or_else(|| Error::permission("access", "freed_memory_file", handle))
}

/// A file that no stream has open.
fn closed(m: &mut Machine, handle: Cell, action: &'static str) -> Result<MemoryFile> {
    let found = file(m, handle)?.clone();
    if found.stream.is_some_and(|stream| m.streams.named(&m.atoms, stream).is_some()) {
        return Err(Error::permission(action, "memory_file", handle).because("it is open"));
    }
    Ok(found)
}

fn check_writable(found: &MemoryFile, handle: Cell) -> Result<()> {
    if found.is_read_only {
        Err(Error::permission("modify", "memory_file", handle))
    } else {
        Ok(())
    }
}

/// With Text, one that can only be read.
#[builtin(name = "$memory_file_new")]
fn new(m: &mut Machine, VarOr { value: text, .. }: VarOr<Text>, handle: Cell) -> Outcome {
    m.check_program_space()?;
    let (bytes, content) = (SharedBytes::default(), text.as_deref().unwrap_or_default());
    let is_narrow = text.is_some() && content.chars().all(|it| it <= '\u{FF}');
    let encoding = if is_narrow { Encoding::Latin1 } else { Encoding::Utf8 };
    *bytes.lock() = bytes_of(content, encoding)?.into();
    free_forgotten(m);
    let MemoryFiles { files, made, newest, .. } = m.states.get_mut();
    *made += 1;
    let atom = m.atoms.unique(&format!("{PREFIX}({made:#x})"));
    let name = m.atoms.shared_text(atom);
    *newest = Some(atom);
    files.insert(
        atom,
        MemoryFile { name, bytes, encoding, is_read_only: text.is_some(), stream: None },
    );
    m.unify(handle, atom)
}

/// A stream that has it open goes on working.
#[builtin(name = "$memory_file_free")]
fn free(m: &mut Machine, handle: Cell) -> Outcome {
    file(m, handle)?;
    Ok(handle
        .as_atom()
        .and_then(|it| m.states.get_mut::<MemoryFiles>().files.remove(&it))
        .is_some())
}

#[builtin(name = "$memory_file_open")]
fn open(m: &mut Machine, handle: Cell, mode: Cell, options: Cell, result: Cell) -> Outcome {
    let modes = ["read", "write", "append", "update", "insert"].map(|it| (it, it));
    let (mode, mut found) = (choose(m, mode, "io_mode", &modes)?, closed(m, handle, "open")?);
    let (mut encoding, mut frees) = (found.encoding, false);
    for setting in settings(m, options)? {
        match &*setting.name {
            "encoding" => encoding = setting.get(m)?,
            "free_on_close" => frees = setting.get(m)?,
            _ => {}
        }
    }
    if !result.is_var() {
        return Err(Error::uninstantiation(result));
    }
    m.check_program_space()?;
    let mut stream = Stream::new(if mode == "read" {
        Channel::Input(Input::from_bytes(found.bytes.lock().clone()))
    } else {
        check_writable(&found, handle)?;
        if mode == "write" {
            found.bytes.lock().clear();
        }
        found.encoding = encoding;
        let offset = if mode == "append" { found.bytes.lock().len() as u64 } else { 0 };
        let (bytes, limit) = (found.bytes.clone(), m.text_limit());
        let writer = MemoryWriter { bytes, offset, inserts: mode == "insert", limit };
        Channel::Output(Output::new(Sink::Memory(writer), Buffering::Full))
    });
    stream.bytes += found.bytes.lock().len();
    *stream.encoding() = encoding;
    let id = m.streams.add(stream);
    let opened = m.stream_handle(id);
    *file(m, handle)? = MemoryFile { stream: opened.as_atom(), ..found };
    Ok((!frees || free(m, handle)?) && m.unify(result, opened)?)
}

/// In the file's own encoding, if Encoding is unbound.
#[builtin(name = "$memory_file_text")]
fn text(
    m: &mut Machine,
    handle: Cell,
    encoding: VarOr<Encoding>,
    form: Form,
    text: Cell,
) -> Outcome {
    let found = closed(m, handle, "to_atom")?;
    let content = text_of(&found.bytes.lock(), encoding.value.unwrap_or(found.encoding))?;
    form.unify(m, text, &content)
}

/// Size is in bytes, and Stream is the last that was opened on it.
#[builtin(name = "$memory_file_facts")]
fn facts(m: &mut Machine, handle: Cell, size: Cell, stream: Cell) -> Outcome {
    let found = file(m, handle)?.clone();
    let length = Cell::count(found.bytes.lock().len());
    Ok(m.unify(size, length)? && m.unify(stream, found.stream.map_or(Cell::NIL, Cell::from))?)
}

/// Replaces Count characters, from Offset on.
#[builtin(name = "$memory_file_splice")]
fn splice(m: &mut Machine, handle: Cell, offset: usize, count: usize, new: Text) -> Outcome {
    let found = closed(m, handle, "modify")?;
    check_writable(&found, handle)?;
    let (mut bytes, encoding) = (found.bytes.lock(), found.encoding);
    m.check_text_length(bytes.len() + new.len())?;
    let advance = |start: usize, count| {
        let next = |at: usize| {
            (at < bytes.len()).then(|| bytes.len().min(at + encoding.width(&bytes[at..])))
        };
        (0..count).try_fold(start, |at, _| next(at))
    };
    let start = advance(0, offset).ok_or_else(|| Error::domain("offset", Cell::count(offset)))?;
    let end = advance(start, count).unwrap_or(bytes.len());
    bytes.splice(start..end, bytes_of(&new, encoding)?.iter().copied());
    Ok(true)
}
