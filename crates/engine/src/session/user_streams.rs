//! The engine's own use of `user_input` and `user_output`, for the prompt, answers and help.

use super::Session;
use crate::Machine;
use crate::error::Result;
use crate::stream::{Channel, Input, Role, StreamId};

impl Session {
    /// Keeps in memory what programs write to standard output and standard error.
    pub fn capture_output(&mut self) {
        let limit = self.machine.text_limit();
        for id in [StreamId::STANDARD_OUTPUT, StreamId::STANDARD_ERROR] {
            self.machine.state.streams.capture(id, limit);
        }
    }

    /// Takes what has been kept of standard output, or else of standard error.
    pub fn take_captured(&mut self, is_output: bool) -> String {
        let id = if is_output { StreamId::STANDARD_OUTPUT } else { StreamId::STANDARD_ERROR };
        match self.machine.state.streams.get(id).map(|stream| &mut stream.channel) {
            Some(Channel::Output(output)) if output.is_memory() => output.take_text(),
            _ => String::new(),
        }
    }
}

impl Machine {
    pub(super) fn user_input<T>(
        &mut self,
        work: impl FnOnce(&mut Input) -> std::io::Result<T>,
    ) -> Result<T> {
        self.reading(self.stream_playing(Role::UserInput), work)
    }

    pub(crate) fn write_output(&mut self, text: &str) -> Result<()> {
        self.put_text(self.stream_playing(Role::UserOutput), text).map(|_| ())
    }

    /// Writes a whole line, after ending any that the program has begun.
    pub(super) fn write_line(&mut self, text: &str) -> Result<()> {
        let column = self.stream(self.stream_playing(Role::UserOutput))?.position().column;
        self.write_output(&format!("{}{text}\n", if column > 0 { "\n" } else { "" }))
    }

    pub(super) fn flush_output(&mut self) -> Result<()> {
        self.flush_stream(self.stream_playing(Role::UserOutput))
    }

    /// Keeps a message off the program's line, where a terminal shows both.
    pub(crate) fn start_line_on_terminal(&mut self) {
        if let Ok(output) = self.stream(StreamId::STANDARD_OUTPUT)
            && output.is_terminal
            && output.position().column > 0
        {
            // The message matters more than a failure here.
            let _ = self.put_text(StreamId::STANDARD_OUTPUT, "\n");
        }
    }
}
