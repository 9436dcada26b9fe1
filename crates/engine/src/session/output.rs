//! Keeping what programs write, for an embedder.

use super::Session;
use crate::stream::{Channel, StreamId};

impl Session {
    /// Keeps in memory what programs write to standard output and standard error.
    pub fn capture_output(&mut self) {
        let limit = self.machine.text_limit();
        for id in [StreamId::STANDARD_OUTPUT, StreamId::STANDARD_ERROR] {
            self.machine.streams.capture(id, limit);
        }
    }

    /// Takes what has been kept of standard output, or else of standard error.
    pub fn take_captured(&mut self, is_output: bool) -> String {
        let id = if is_output { StreamId::STANDARD_OUTPUT } else { StreamId::STANDARD_ERROR };
        match self.machine.streams.get(id).map(|stream| &mut stream.channel) {
            Some(Channel::Output(output)) if output.is_memory() => output.take_text(),
            _ => String::new(),
        }
    }
}
