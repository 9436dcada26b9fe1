//! The open streams of one machine, and the names that programs know them by.
//!
//! A stream gets its handle, an atom like `<stream>(0x5)`, only when a program asks for it, so
//! that capturing output in a loop leaves nothing behind.

mod input;
mod memory_file;
mod outlet;
mod output;
mod patience;
mod position;
mod status;
mod temporary;

pub use input::{EofAction, Input, Source};
pub use knave_syntax::Encoding;
pub use memory_file::{MemoryWriter, SharedBytes};
pub use outlet::Sink;
pub use output::{Buffering, Output, Unfit};
pub use patience::Patience;
pub use position::{Position, column_after};
pub use status::StatusLine;

use crate::process::{self, Guarded};
use crate::term::{Atom, Atoms, Cell};
use rustc_hash::FxHashMap;
use status::Status;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use temporary::TemporaryFiles;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreamId(usize);

impl StreamId {
    pub const STANDARD_INPUT: StreamId = StreamId(0);
    pub const STANDARD_OUTPUT: StreamId = StreamId(1);
    pub const STANDARD_ERROR: StreamId = StreamId(2);
    const STANDARD: [StreamId; 3] = [StreamId(0), StreamId(1), StreamId(2)];

    /// The descriptor of a standard stream.
    pub fn file_number(self) -> Option<usize> {
        (self.0 < Self::STANDARD.len()).then_some(self.0)
    }
}

/// A standard role, such as the current output. Some stream is always assigned to each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    UserInput,
    UserOutput,
    UserError,
    CurrentInput,
    CurrentOutput,
}

const ROLES: [(Role, &str); 5] = [
    (Role::UserInput, "user_input"),
    (Role::UserOutput, "user_output"),
    (Role::UserError, "user_error"),
    (Role::CurrentInput, "current_input"),
    (Role::CurrentOutput, "current_output"),
];

impl Role {
    pub fn from_name(name: &str) -> Option<Role> {
        ROLES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }
}

pub enum Channel {
    Input(Input),
    Output(Output),
}

/// A process that is waited for when the last of its pipes is closed.
pub struct Attached {
    pub child: std::process::Child,
    /// Its program, if any status but 0 is an error.
    pub checked_name: Option<String>,
}

pub struct Stream {
    pub channel: Channel,
    pub file_name: Option<String>,
    /// `read`, `write`, `append` or `update`.
    pub mode: &'static str,
    pub is_binary: bool,
    pub has_byte_order_mark: bool,
    pub is_terminal: bool,
    /// Roughly what it takes while it is open.
    pub bytes: usize,
    pub child: Option<Arc<Attached>>,
    handle: Option<Atom>,
}

impl Stream {
    pub fn new(channel: Channel) -> Self {
        let mode = if matches!(channel, Channel::Input(_)) { "read" } else { "write" };
        Stream {
            channel,
            file_name: None,
            mode,
            is_binary: false,
            has_byte_order_mark: false,
            is_terminal: false,
            bytes: 8 << 10,
            child: None,
            handle: None,
        }
    }

    pub fn position(&mut self) -> &mut Position {
        match &mut self.channel {
            Channel::Input(input) => &mut input.position,
            Channel::Output(output) => &mut output.position,
        }
    }

    pub fn encoding(&mut self) -> &mut Encoding {
        match &mut self.channel {
            Channel::Input(input) => &mut input.encoding,
            Channel::Output(output) => &mut output.encoding,
        }
    }

    pub fn dos_newlines(&mut self) -> &mut bool {
        match &mut self.channel {
            Channel::Input(input) => &mut input.dos_newlines,
            Channel::Output(output) => &mut output.dos_newlines,
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.channel {
            Channel::Input(_) => Ok(()),
            Channel::Output(output) => output.flush(),
        }
    }
}

pub struct Streams {
    slots: Vec<Option<Stream>>,
    /// Handles and aliases, apart from those of the roles.
    names: FxHashMap<Atom, StreamId>,
    /// For the handle of each pair, the handles of its input and its output.
    pairs: FxHashMap<Atom, [Option<Atom>; 2]>,
    /// The stream that gets a copy of the dialogue with the user.
    pub protocol: Option<StreamId>,
    roles: [StreamId; ROLES.len()],
    /// The roles as each thread that is not running has them, by its number.
    parked_roles: FxHashMap<usize, [StreamId; ROLES.len()]>,
    handles_made: usize,
    /// What the streams that a program has opened take.
    pub bytes: usize,
    /// What is shown before a program reads from a terminal, and once only in its place.
    pub prompt: String,
    pub next_prompt: Option<String>,
    /// Dropped after the streams, which may have these files open.
    pub(crate) temporary_files: Guarded<TemporaryFiles>,
    /// Whether flushing has passed over a loss that was already reported.
    pub has_told_of_loss: bool,
    pub status: Status,
    patience: Patience,
}

impl Default for Streams {
    fn default() -> Self {
        let mut streams = Streams {
            slots: Vec::new(),
            names: FxHashMap::default(),
            pairs: FxHashMap::default(),
            protocol: None,
            roles: [0, 1, 2, 0, 1].map(StreamId),
            parked_roles: FxHashMap::default(),
            handles_made: 0,
            bytes: 0,
            prompt: "|: ".into(),
            next_prompt: None,
            temporary_files: Guarded::new(TemporaryFiles::default()),
            has_told_of_loss: false,
            status: Status::default(),
            patience: Patience { interrupt: process::new_interrupt_flag(), ..Patience::default() },
        };
        let mut input = Input::new(Source::StandardInput, Encoding::Utf8);
        input.eof_action = EofAction::Reset;
        let output = |sink, buffering| {
            let mut output = Output::new(sink, buffering);
            output.unfit = Unfit::Unicode;
            Channel::Output(output)
        };
        let is_shown = io::stdout().is_terminal();
        let buffering = if is_shown { Buffering::Line } else { Buffering::Paced };
        for (channel, is_terminal) in [
            (Channel::Input(input), io::stdin().is_terminal()),
            (output(Sink::StandardOutput, buffering), is_shown),
            (output(Sink::StandardError, Buffering::None), io::stderr().is_terminal()),
        ] {
            streams.add(Stream { is_terminal, bytes: 0, ..Stream::new(channel) });
        }
        streams
    }
}

impl Streams {
    /// The flag that ends a wait for any of these streams, and which their machine stops at.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        self.patience.interrupt.clone()
    }

    pub fn add(&mut self, mut stream: Stream) -> StreamId {
        match &mut stream.channel {
            Channel::Input(input) => input.set_patience(&self.patience),
            Channel::Output(output) => output.set_patience(&self.patience),
        }
        let index = self.slots.iter().position(Option::is_none).unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.bytes += stream.bytes;
        self.slots[index] = Some(stream);
        StreamId(index)
    }

    /// Makes an output stream keep its text in memory, up to `limit` bytes.
    pub fn capture(&mut self, id: StreamId, limit: usize) {
        if let Some(Stream { channel: Channel::Output(output), is_terminal, .. }) = self.get(id)
            && !output.is_memory()
        {
            *output = Output::to_memory(limit);
            *is_terminal = false;
        }
    }

    pub fn replace_input(&mut self, id: StreamId, input: Input) {
        if let Some(stream) = self.get(id) {
            (stream.channel, stream.is_terminal) = (Channel::Input(input), false);
        }
    }

    /// Takes a stream out, and gives its roles back to their usual players. The standard streams
    /// stay.
    pub fn remove(&mut self, id: StreamId) -> Option<Stream> {
        if id.file_number().is_some() {
            return None;
        }
        self.names.retain(|_, named| *named != id);
        self.protocol.take_if(|protocol| *protocol == id);
        self.pairs.retain(|_, halves| {
            halves.iter_mut().for_each(|half| _ = half.take_if(|it| !self.names.contains_key(it)));
            *halves != [None; 2]
        });
        for roles in self.parked_roles.values_mut().chain([&mut self.roles]) {
            for role in 0..ROLES.len() {
                if roles[role] == id {
                    roles[role] =
                        StreamId::STANDARD.get(role).copied().unwrap_or_else(|| roles[role - 3]);
                }
            }
        }
        self.slots[id.0].take().inspect(|stream| self.bytes -= stream.bytes)
    }

    /// `None` if a goal that ran since `id` was found has closed the stream.
    #[inline]
    pub fn get(&mut self, id: StreamId) -> Option<&mut Stream> {
        self.slots[id.0].as_mut()
    }

    pub fn all(&self) -> Vec<StreamId> {
        (0..self.slots.len()).filter(|&index| self.slots[index].is_some()).map(StreamId).collect()
    }

    /// The aliases and handles of the open streams.
    pub fn names(&self) -> impl Iterator<Item = Atom> {
        self.names.keys().chain(self.pairs.keys()).copied()
    }

    /// What people call an open stream, if more than its handle.
    pub fn description(&self, handle: Atom) -> Option<&str> {
        let id = self.names.get(&handle)?;
        let standard = ["standard input", "standard output", "standard error"].get(id.0);
        standard.copied().or(self.slots[id.0].as_ref()?.file_name.as_deref())
    }

    pub fn named(&self, atoms: &Atoms, name: Atom) -> Option<StreamId> {
        self.names
            .get(&name)
            .copied()
            .or_else(|| Some(self.playing(Role::from_name(atoms.text(name))?)))
            .or_else(|| self.names.get(self.pairs.get(&name)?.iter().flatten().next()?).copied())
    }

    /// The handles of a pair's input and output, each if it is still open.
    #[inline]
    pub fn pair(&self, handle: Cell) -> Option<[Option<Atom>; 2]> {
        self.pairs.get(&handle.as_atom()?).copied()
    }

    /// A handle that stands for an input and an output.
    pub fn add_pair(&mut self, atoms: &mut Atoms, halves: [StreamId; 2]) -> Atom {
        let halves = halves.map(|id| Some(self.handle(atoms, id)));
        if let Some((&handle, _)) = self.pairs.iter().find(|pair| *pair.1 == halves) {
            return handle;
        }
        self.handles_made += 1;
        let handle = atoms.unique(&format!("<stream>({:#x})", self.handles_made));
        self.pairs.insert(handle, halves);
        handle
    }

    #[inline]
    pub fn playing(&self, role: Role) -> StreamId {
        self.roles[role as usize]
    }

    pub fn assign(&mut self, role: Role, id: StreamId) {
        self.roles[role as usize] = id;
    }

    /// Gives a new thread the roles of the running one.
    pub fn copy_roles_for(&mut self, thread: usize) {
        self.parked_roles.insert(thread, self.roles);
    }

    /// Changes to the roles of a thread, and keeps these for the one that is `leaving`.
    pub fn take_roles_of(&mut self, thread: usize, leaving: Option<usize>) {
        self.parked_roles.extend(leaving.map(|leaving| (leaving, self.roles)));
        self.roles = self.parked_roles.remove(&thread).expect("a parked thread has roles");
    }

    pub fn set_alias(&mut self, atoms: &Atoms, alias: Atom, id: StreamId) {
        match Role::from_name(atoms.text(alias)) {
            Some(role) => self.assign(role, id),
            None => _ = self.names.insert(alias, id),
        }
    }

    pub fn aliases(&self, atoms: &mut Atoms, id: StreamId) -> Vec<Atom> {
        let given =
            self.names.iter().filter(|&(&name, &named)| named == id && !atoms.is_unique(name));
        let given: Vec<Atom> = given.map(|(&name, _)| name).collect();
        let roles = ROLES[..3].iter().filter(|entry| self.playing(entry.0) == id);
        roles.map(|entry| atoms.permanent(entry.1)).chain(given).collect()
    }

    pub fn handle(&mut self, atoms: &mut Atoms, id: StreamId) -> Atom {
        if let Some(handle) = self.get(id).and_then(|stream| stream.handle) {
            return handle;
        }
        self.handles_made += 1;
        let handle = atoms.unique(&format!("<stream>({:#x})", self.handles_made));
        if let Some(stream) = &mut self.slots[id.0] {
            stream.handle = Some(handle);
            self.names.insert(handle, id);
        }
        handle
    }

    /// Flushes every stream, and names the first that has lost text, now or earlier. A reader that
    /// has left is no loss, and one that the user has been told of is only noted.
    pub fn flush_all(&mut self) -> io::Result<()> {
        let mut outcome = Ok(());
        for (index, stream) in self.slots.iter_mut().enumerate() {
            if let Some(Stream { channel: Channel::Output(output), file_name, .. }) = stream
                && let Err(error) = output.settle()
                && error.kind() != io::ErrorKind::BrokenPipe
            {
                if output.is_loss_told {
                    self.has_told_of_loss = true;
                    continue;
                }
                let is_errors = StreamId(index) == StreamId::STANDARD_ERROR;
                let standard = if is_errors { "standard error" } else { "standard output" };
                let name = file_name.as_deref().unwrap_or(standard);
                let words = format!("cannot write to {name}: {error}");
                outcome = outcome.and(Err(io::Error::new(error.kind(), words)));
            }
        }
        outcome
    }

    /// For long work in Rust to call now and then, so that what was written before it is seen.
    #[inline]
    pub fn catch_up(&mut self) {
        if let Some(Stream { channel: Channel::Output(output), .. }) =
            self.get(StreamId::STANDARD_OUTPUT)
        {
            // The stream remembers a loss.
            let _ = output.catch_up();
        }
    }

    /// Writes out all that standard output holds.
    pub fn pass_on_output(&mut self) {
        if let Some(output) = self.get(StreamId::STANDARD_OUTPUT) {
            // The stream remembers a loss.
            let _ = output.flush();
        }
    }

    /// Puts text on the status line, after all that has been written.
    pub fn show_status(&mut self, text: &str) {
        self.pass_on_output();
        self.status.show(text);
    }
}

impl Drop for Streams {
    fn drop(&mut self) {
        // No caller is left to be told, but output must not be lost in silence.
        if let Err(error) = self.flush_all() {
            let _ = writeln!(knave_host::stderr(), "error: {error}");
        }
    }
}
