//! How a worker talks with its page.

#[cfg_attr(target_family = "wasm", path = "messages.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "pipes.rs")]
mod wire;

use super::outcome::Outcome;
use crate::protocol::Event;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use wire::Wire;

#[derive(Clone)]
pub struct Line(Arc<Wire>);

impl Line {
    /// The line, and the order that came on it.
    pub fn open() -> io::Result<(Line, String)> {
        let wire = Wire::open()?;
        let order = wire.receive()?;
        Ok((Line(Arc::new(wire)), order))
    }

    pub fn send(&self, event: &Event) {
        self.0.send(&event.line());
    }

    /// Tells the page `value`, and waits for its reply. The time limit then starts again.
    pub fn wait<Reply: DeserializeOwned>(&self, value: Value) -> Outcome<Reply> {
        Ok(self.ask(&Event::Waiting { value })?)
    }

    fn ask<Reply: DeserializeOwned>(&self, event: &Event) -> io::Result<Reply> {
        self.send(event);
        Ok(serde_json::from_str(&self.0.receive()?)?)
    }

    /// What the person at the page types, which is asked for a line at a time.
    pub fn keyboard(&self) -> impl Read + Send + use<> {
        Keyboard { line: self.clone(), unread: VecDeque::new() }
    }
}

struct Keyboard {
    line: Line,
    unread: VecDeque<u8>,
}

impl Read for Keyboard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty()
            && let Some(typed) = self.line.ask::<Option<String>>(&Event::Reading)?
        {
            self.unread = (typed + "\n").into_bytes().into();
        }
        self.unread.read(buffer)
    }
}
