//! The user's own files, as text for the editor.

use serde::Serialize;
use std::io::{self, Read};
use std::path::Path;

/// The most bytes in a request, or in the file that is followed.
pub const LARGEST_REQUEST: usize = 1 << 20;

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

    pub fn read(path: &Path) -> Result<Text, String> {
        let read = || {
            // Opening a pipe would block the whole server.
            let metadata = path.metadata()?;
            if !metadata.is_file() || metadata.len() > LARGEST_REQUEST as u64 {
                return Err(io::Error::other("it is not a plain file of at most 1 MiB"));
            }
            let mut bytes = Vec::new();
            std::fs::File::open(path)?.take(LARGEST_REQUEST as u64).read_to_end(&mut bytes)?;
            Ok(Text::decode(&bytes))
        };
        read().map_err(|error| format!("cannot read {}: {error}", path.display()))
    }
}
