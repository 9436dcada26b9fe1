//! A worker process's end of its pipes to the server.

use crate::protocol::MARK;
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};

pub struct Wire {
    secret: String,
    messages: Mutex<Receiver<String>>,
}

impl Wire {
    pub fn open() -> io::Result<Wire> {
        let (sender, messages) = channel();
        std::thread::Builder::new().spawn(move || {
            io::stdin().lines().map_while(Result::ok).for_each(|line| _ = sender.send(line));
            // The server has gone, however it ended, and no worker may outlive it.
            std::process::exit(1);
        })?;
        let secret = messages.recv().map_err(io::Error::other)?;
        Ok(Wire { secret, messages: Mutex::new(messages) })
    }

    pub fn send(&self, line: &str) {
        let bytes = [&[MARK], self.secret.as_bytes(), line.as_bytes()].concat();
        if io::stdout().write_all(&bytes).is_err() {
            std::process::exit(1);
        }
    }

    pub fn receive(&self) -> io::Result<String> {
        let messages = self.messages.lock().map_err(|_| io::ErrorKind::BrokenPipe)?;
        messages.recv().map_err(io::Error::other)
    }
}
