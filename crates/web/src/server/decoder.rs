//! A worker's bytes, in whatever pieces they come, as events.

use crate::protocol::{Event, MARK};

pub struct Decoder {
    /// What starts an event.
    opening: Vec<u8>,
    pending: Vec<u8>,
}

impl Decoder {
    pub fn new(secret: &str) -> Decoder {
        Decoder { opening: [&[MARK], secret.as_bytes()].concat(), pending: Vec::new() }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        self.pending.extend_from_slice(bytes);
    }

    /// The next event that has come whole. Output is passed on without waiting for a line's end.
    pub fn next_event(&mut self) -> Option<Event> {
        let may_open =
            |&at: &usize| self.pending[at..].iter().zip(&self.opening).all(|(a, b)| a == b);
        let length = match (0..self.pending.len()).find(may_open) {
            Some(0) => {
                let end = self.pending.iter().position(|&byte| byte == b'\n')?;
                let event = serde_json::from_slice(&self.pending[self.opening.len()..end]);
                self.pending.drain(..=end);
                return Some(event.unwrap_or_else(Event::failed));
            }
            Some(at) => at,
            // The last character may be cut short.
            None => self.pending.len() - self.pending.utf8_chunks().last()?.invalid().len(),
        };
        let text = String::from_utf8_lossy(self.pending.drain(..length).as_slice()).into_owned();
        (length > 0).then_some(Event::Output { text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_any_size_give_the_same_text_and_events_and_no_forged_one() {
        let forged = b"\xffkez{\"event\":\"waiting\"}\n";
        let bytes = ["a♞".as_bytes(), forged, b"b\xffkey{\"event\":\"reading\"}\nc"].concat();
        for size in 1..=bytes.len() {
            let (mut decoder, mut seen) = (Decoder::new("key"), String::new());
            for piece in bytes.chunks(size) {
                decoder.feed(piece);
                while let Some(event) = decoder.next_event() {
                    match event {
                        Event::Output { text } => seen += &text,
                        event => seen += &format!("<{event:?}>"),
                    }
                }
            }
            assert_eq!(seen, "a♞\u{fffd}kez{\"event\":\"waiting\"}\nb<Reading>c", "by {size}");
        }
    }
}
