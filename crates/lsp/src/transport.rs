//! Cuts the input into messages.
//!
//! The reader in `lsp-server` never finds its place again after a bad header, and reserves whatever
//! length a header claims. This one looks for the next `Content-Length`.

use lsp_server::Message;
use std::io::{self, BufRead, Read};

/// The next message, or why it is none. There is nothing at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<serde_json::Result<Message>>> {
    let (mut length, mut line) = (None, Vec::new());
    let length = loop {
        line.clear();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        match (header.rsplit_once("content-length:"), length) {
            (Some((_, digits)), _) => length = digits.trim().parse::<u32>().ok(),
            (None, Some(length)) if header.is_empty() => break length,
            _ => {}
        }
    };
    let mut body = Vec::new();
    input.take(length.into()).read_to_end(&mut body)?;
    Ok(Some(serde_json::from_slice(&body)))
}
