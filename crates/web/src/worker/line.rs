//! The worker's end of its pipes to the server.

use crate::protocol::{Event, MARK};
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

    /// Waits to be told how many more answers are wanted.
    pub fn wait(&self) -> u32 {
        self.send(&Event::Waiting);
        self.messages.recv().ok().and_then(|count| count.parse().ok()).unwrap_or(1)
    }
}
