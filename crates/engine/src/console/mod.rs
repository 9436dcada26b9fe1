//! The machine's way to its streams and to the person at the prompt. Failures become Prolog errors.

mod capture;
mod dialogue;
mod user_streams;
mod waiting;

pub use dialogue::{Console, Dialogue, END_OF_FILE, skip_blank_line, split_queries};

use crate::error::{Error, Fault, Outcome, Result};
use crate::machine::{Argument, Machine};
use crate::stream::{Channel, EofAction, Input, Output, Role, Stream, StreamId};
use crate::term::{Cell, atoms};
use std::io::{self, ErrorKind};

/// What a shell reports for a program that wrote to a closed pipe.
const BROKEN_PIPE_STATUS: i32 = 141;

/// With less than this at hand, a read of standard input may have to wait for the user.
const SHORT_OF_INPUT: usize = 256;

impl Machine {
    pub(crate) fn stream_playing(&self, role: Role) -> StreamId {
        self.streams.playing(role)
    }

    pub(crate) fn stream_handle(&mut self, id: StreamId) -> Cell {
        self.streams.handle(&mut self.atoms, id).into()
    }

    pub(crate) fn stream(&mut self, id: StreamId) -> Result<&mut Stream> {
        let closed = || Error::existence("stream", "closed").because("it was closed while in use");
        self.streams.get(id).ok_or_else(closed)
    }

    pub(crate) fn put_text(&mut self, id: StreamId, text: &str) -> Outcome {
        if self.streams.protocol.is_some() && id.file_number().is_some() {
            self.add_to_protocol(text)?;
        }
        self.writing(id, |output| output.write(text)).map(|()| true)
    }

    /// Copies a part of the dialogue with the user to the file of protocol/1, if there is one.
    #[cold]
    pub(crate) fn add_to_protocol(&mut self, text: &str) -> Result<()> {
        self.streams.protocol.map_or(Ok(()), |id| self.writing(id, |output| output.write(text)))
    }

    /// For messages, where a failure has nowhere left to be reported.
    pub(crate) fn write_to_user_error(&mut self, text: &str) {
        let id = self.stream_playing(Role::UserError);
        // If standard output fails as it is flushed first, the message should still go out.
        let _ = self.put_text(id, text).or_else(|_| self.put_text(id, text));
    }

    /// Does something to an output stream.
    #[inline]
    pub(crate) fn writing<T>(
        &mut self,
        id: StreamId,
        work: impl FnOnce(&mut Output) -> io::Result<T>,
    ) -> Result<T> {
        self.streams.status.erase();
        if id == StreamId::STANDARD_ERROR {
            self.flush_stream(StreamId::STANDARD_OUTPUT)?;
        }
        if self.must_not_block() {
            self.writing_in_turns(id, work)
        } else {
            self.with_output(id, work)
        }
    }

    #[inline]
    fn with_output<T>(
        &mut self,
        id: StreamId,
        work: impl FnOnce(&mut Output) -> io::Result<T>,
    ) -> Result<T> {
        match &mut self.stream(id)?.channel {
            Channel::Output(output) => {
                work(output).map_err(|error| self.stream_error("write", id, error))
            }
            Channel::Input(_) => Err(Error::permission("output", "stream", self.stream_handle(id))),
        }
    }

    /// Does something to an input stream. If that finds too little to read, it may be done again
    /// from the same place.
    #[inline]
    pub(crate) fn reading<T>(
        &mut self,
        id: StreamId,
        mut work: impl FnMut(&mut Input) -> io::Result<T>,
    ) -> Result<T> {
        if id == StreamId::STANDARD_INPUT {
            self.prepare_to_wait()?;
        }
        match self.try_reading(id, &mut work)? {
            Some(read) => Ok(read),
            None => self.wait_until(|machine| machine.try_reading(id, &mut work).transpose())?,
        }
    }

    /// Gives nothing where waiting for input would keep other threads or alarms waiting too.
    #[inline]
    fn try_reading<T>(
        &mut self,
        id: StreamId,
        work: &mut impl FnMut(&mut Input) -> io::Result<T>,
    ) -> Result<Option<T>> {
        let (deadline, is_hurried) = (self.limits.next_deadline(), self.threads.is_eventful());
        let Channel::Input(input) = &mut self.stream(id)?.channel else {
            return Err(Error::permission("input", "stream", self.stream_handle(id)));
        };
        if let Some(patience) = &mut input.patience {
            patience.deadline = deadline;
        }
        if input.past_end && input.eof_action == EofAction::Error {
            return Err(Error::permission("input", "past_end_of_stream", self.stream_handle(id)));
        } else if input.past_end && input.eof_action == EofAction::Reset {
            input.reset();
        }
        let outcome = if is_hurried { input.hurried(work) } else { work(input).map(Some) };
        if input.stray.is_some() {
            self.warn_of_stray_byte(id)?;
        }
        outcome.map_err(|error| self.stream_error("read", id, error))
    }

    #[cold]
    fn warn_of_stray_byte(&mut self, id: StreamId) -> Result<()> {
        let Stream { channel: Channel::Input(input), file_name, .. } = self.stream(id)? else {
            return Ok(());
        };
        let Some((byte, place)) = input.stray.take() else { return Ok(()) };
        let words = format!(
            "{}:{}:{}: the byte {byte:#04X} is not {}, and is read as {}; if the text is in \
             another encoding, name that with the option `encoding` of open/4",
            file_name.as_deref().unwrap_or("standard input"),
            place.line,
            place.column + 1,
            input.encoding.title(),
            if input.encoding.has_long_units() { "U+FFFD" } else { "Latin-1" },
        );
        let (format, words) = (self.term("~w", &[]), self.heap.string(&words));
        let arguments = self.heap.list(&[words]);
        let message = self.term("format", &[format, arguments]);
        (self.hooks.warn)(self, message)
    }

    /// The last character that a stream can hold.
    #[inline]
    pub(crate) fn highest_character(&mut self, id: StreamId) -> Result<char> {
        Ok(self.stream(id)?.encoding().highest())
    }

    /// Whether a message is about a failed write of which the user has been told before. From now
    /// on they have been.
    pub(crate) fn repeats_loss(&mut self, message: Cell) -> bool {
        let io_error = self.atom("io_error");
        let formal = message.unpack::<2>(atoms::ERROR).and_then(|[it, _]| it.unpack::<2>(io_error));
        let id = formal.and_then(|[_, stream]| StreamId::decode(self, stream).ok());
        match id.and_then(|id| self.streams.get(id)).map(|stream| &mut stream.channel) {
            Some(Channel::Output(output)) if output.has_lost_text() => {
                std::mem::replace(&mut output.is_loss_told, true)
            }
            _ => false,
        }
    }

    /// Passes on the output that has waited long enough. None waits while the status line is shown.
    pub(crate) fn pass_on_output(&mut self) -> Result<()> {
        if self.streams.status.is_shown() {
            return Ok(());
        }
        self.writing(StreamId::STANDARD_OUTPUT, Output::catch_up)
    }

    pub(crate) fn has_status_line(&self) -> bool {
        self.streams.status.line.is_some() && !self.settings.quiet
    }

    pub(crate) fn flush_stream(&mut self, id: StreamId) -> Result<()> {
        self.streams.status.erase();
        if self.must_not_block() && matches!(self.stream(id)?.channel, Channel::Output(_)) {
            return self.writing_in_turns(id, Output::flush);
        }
        self.stream(id)?.flush().map_err(|error| self.stream_error("write", id, error))
    }

    /// Passes on all that has been written, before a pause or another process's turn.
    pub(crate) fn flush_streams(&mut self) -> Result<()> {
        // Another thread may close one meanwhile.
        let all = self.streams.all();
        let flush =
            |id| if self.streams.get(id).is_some() { self.flush_stream(id) } else { Ok(()) };
        all.into_iter().try_for_each(flush)
    }

    /// Shows the prompt and the output so far.
    fn prepare_to_wait(&mut self) -> Result<()> {
        let Some(stream) = self.streams.get(StreamId::STANDARD_INPUT) else { return Ok(()) };
        let Channel::Input(input) = &mut stream.channel else { return Ok(()) };
        if let Some(patience) = &mut input.patience {
            patience.is_typed = stream.is_terminal;
        }
        let at_hand = input.buffered();
        if stream.is_terminal && at_hand == 0 {
            let shown = self.stream(StreamId::STANDARD_OUTPUT)?;
            if shown.is_terminal && shown.position().column == 0 {
                let streams = &mut self.streams;
                let prompt = streams.next_prompt.take().unwrap_or_else(|| streams.prompt.clone());
                self.put_text(StreamId::STANDARD_OUTPUT, &prompt)?;
            }
            // The user's Enter will start a new line.
            self.stream(StreamId::STANDARD_OUTPUT)?.position().column = 0;
        }
        if at_hand < SHORT_OF_INPUT { self.flush_stream(StreamId::STANDARD_OUTPUT) } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn stream_error(
        &mut self,
        action: &'static str,
        id: StreamId,
        error: io::Error,
    ) -> Error {
        if error.kind() == ErrorKind::TimedOut
            && let Err(reason) = self.poll()
        {
            return reason;
        }
        match error.kind() {
            ErrorKind::BrokenPipe if id.file_number().is_some() => {
                Fault::Halt(BROKEN_PIPE_STATUS).into()
            }
            ErrorKind::OutOfMemory => self.too_much_text(),
            ErrorKind::NotSeekable => {
                Error::permission("reposition", "stream", self.stream_handle(id))
            }
            _ => {
                let file = self.streams.get(id).and_then(|stream| stream.file_name.clone());
                let place = file.map(|name| format!(" ({name})")).unwrap_or_default();
                Error::of("io_error", [action.into(), self.stream_handle(id).into()])
                    .because(reason(&error) + &place)
            }
        }
    }
}

/// The system's words for an error, without Rust's `(os error 2)`.
pub fn reason(error: &io::Error) -> String {
    let words = error.to_string();
    words.split(" (os error").next().unwrap_or_default().to_owned()
}

/// The error for something that could not be done to a file.
pub fn file_error(action: &'static str, kind: &'static str, name: Cell, error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound
        | ErrorKind::NotADirectory
        | ErrorKind::IsADirectory
        | ErrorKind::AlreadyExists => Error::existence(kind, name),
        _ => Error::permission(action, kind, name),
    }
    .because(reason(&error))
}
