//! The worker's end of its pipes to the server.

use super::outcome::Outcome;
use crate::protocol::{Event, MARK};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::io::{self, Write};
use std::sync::mpsc::{Receiver, channel};

pub struct Line {
    secret: String,
    messages: Receiver<String>,
}

impl Line {
    /// The line, and the order that came on it.
    pub fn open() -> io::Result<(Line, String)> {
        let (sender, messages) = channel();
        std::thread::Builder::new().spawn(move || {
            io::stdin().lines().map_while(Result::ok).for_each(|line| _ = sender.send(line));
            // The server has gone, however it ended, and no worker may outlive it.
            std::process::exit(1);
        })?;
        let receive = || messages.recv().map_err(io::Error::other);
        let (secret, order) = (receive()?, receive()?);
        Ok((Line { secret, messages }, order))
    }

    pub fn send(&self, event: &Event) {
        let bytes = [&[MARK], self.secret.as_bytes(), event.line().as_bytes()].concat();
        if io::stdout().write_all(&bytes).is_err() {
            std::process::exit(1);
        }
    }

    /// Tells the page `value`, and waits for its reply. The time limit then starts again.
    pub fn wait<Reply: DeserializeOwned>(&self, value: Value) -> Outcome<Reply> {
        self.send(&Event::Waiting { value });
        Ok(serde_json::from_str(&self.messages.recv()?)?)
    }
}
