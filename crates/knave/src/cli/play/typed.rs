//! The lines of standard input, as text.

use crate::cli::output::Result;
use crate::cli::terminal::wait_for;
use encoding_rs::{Decoder, UTF_8};
use std::io::{self, BufRead, stdin};

/// No move is so long, and input with no line ends must not fill the memory.
const LONGEST_LINE: usize = 1 << 20;

pub struct Typed {
    /// It follows a byte order mark.
    decoder: Decoder,
    /// What has been read and not yet given out.
    text: String,
    lines_given: usize,
    has_ended: bool,
}

impl Default for Typed {
    fn default() -> Typed {
        Typed {
            decoder: UTF_8.new_decoder(),
            text: String::new(),
            lines_given: 0,
            has_ended: false,
        }
    }
}

impl Typed {
    pub fn next_line(&mut self) -> Result<Option<String>> {
        let end = loop {
            let end = self.text.find('\n').map(|newline| newline + 1);
            if end.unwrap_or(self.text.len()) > LONGEST_LINE {
                let limit = LONGEST_LINE >> 20;
                return Err(
                    format!("a line of input is longer than the limit of {limit} MiB").into()
                );
            }
            match end {
                Some(end) => break end,
                None if self.has_ended => break self.text.len(),
                None => self.read_more()?,
            }
        };
        self.lines_given += 1;
        Ok((end > 0).then(|| self.text.drain(..end).collect()))
    }

    /// Makes the last line given the next again.
    pub fn give_back(&mut self, line: String) {
        self.text.insert_str(0, &line);
        self.lines_given -= 1;
    }

    /// Why the last line given is not text, if it is not.
    pub fn fault_in(&self, line: &str) -> Option<String> {
        let (number, encoding) = (self.lines_given, self.decoder.encoding().name());
        let has_stray = line.contains(char::REPLACEMENT_CHARACTER);
        has_stray.then(|| format!("Line {number} of the input is not {encoding} text."))
    }

    fn read_more(&mut self) -> io::Result<()> {
        let bytes = wait_for(|| {
            let mut input = stdin().lock();
            let bytes = input.fill_buf()?.to_vec();
            input.consume(bytes.len());
            io::Result::Ok(bytes)
        })??;
        self.has_ended = bytes.is_empty();
        self.text.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        // With that much room it takes all the bytes.
        let _ = self.decoder.decode_to_string(&bytes, &mut self.text, self.has_ended);
        Ok(())
    }
}
