//! A WebAssembly worker's messages to and from the script that runs it.

use std::io;

pub struct Wire;

impl Wire {
    pub fn open() -> io::Result<Wire> {
        Ok(Wire)
    }

    pub fn send(&self, line: &str) {
        knave_host::send(line);
    }

    pub fn receive(&self) -> io::Result<String> {
        String::from_utf8(knave_host::receive()).map_err(io::Error::other)
    }
}
