//! Running a goal with its output sent elsewhere.

use crate::error::{Outcome, Result};
use crate::machine::Machine;
use crate::stream::{Channel, Output, Role, Stream, StreamId};
use crate::term::Cell;

impl Machine {
    /// Runs a goal once, and gives what it wrote to the current output if it succeeded. The
    /// output counts its columns from `column`.
    pub(crate) fn capture_output(&mut self, goal: Cell, column: usize) -> Result<Option<String>> {
        let mut output = Output::to_memory(self.text_limit());
        output.position.column = column;
        let id = self.streams.add(Stream::new(Channel::Output(output)));
        let outcome = self.once_writing_to(id, goal);
        let text = match self.streams.remove(id).map(|stream| stream.channel) {
            Some(Channel::Output(mut output)) => output.take_text(),
            _ => String::new(),
        };
        Ok(outcome?.then_some(text))
    }

    pub(crate) fn once_writing_to(&mut self, id: StreamId, goal: Cell) -> Outcome {
        let previous = self.stream_playing(Role::CurrentOutput);
        self.streams.assign(Role::CurrentOutput, id);
        let outcome = self.once(goal);
        let is_open = self.streams.get(previous).is_some();
        let restored = if is_open { previous } else { self.stream_playing(Role::UserOutput) };
        self.streams.assign(Role::CurrentOutput, restored);
        outcome
    }
}
