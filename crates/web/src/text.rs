//! The bytes of a user's file, as text for the editor.

use serde::Serialize;

#[derive(Serialize)]
pub struct Text {
    text: String,
    /// The encoding, if some bytes are not valid in it. They have become U+FFFD, and the page,
    /// which knows where the comments are, decides whether they matter.
    undecoded: Option<&'static str>,
}

impl Text {
    /// By the byte order mark, or else as UTF-8.
    pub fn decode(bytes: &[u8]) -> Text {
        let (text, encoding, has_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Text { text, undecoded: has_bad_bytes.then(|| encoding.name()) }
    }
}
