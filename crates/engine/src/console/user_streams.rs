//! The engine's own use of `user_input` and `user_output`, for the prompt, answers and help.

use crate::error::Result;
use crate::machine::Machine;
use crate::stream::{Input, Role, StreamId};

impl Machine {
    pub(crate) fn user_input<T>(
        &mut self,
        work: impl FnMut(&mut Input) -> std::io::Result<T>,
    ) -> Result<T> {
        self.reading(self.stream_playing(Role::UserInput), work)
    }

    pub(crate) fn write_output(&mut self, text: &str) -> Result<()> {
        self.put_text(self.stream_playing(Role::UserOutput), text).map(|_| ())
    }

    /// Writes a whole line, after ending any that the program has begun.
    pub(crate) fn write_line(&mut self, text: &str) -> Result<()> {
        let column = self.stream(self.stream_playing(Role::UserOutput))?.position().column;
        self.write_output(&format!("{}{text}\n", if column > 0 { "\n" } else { "" }))
    }

    pub(crate) fn flush_output(&mut self) -> Result<()> {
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
