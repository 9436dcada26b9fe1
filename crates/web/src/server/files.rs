//! Reading the file that the editor follows.

use crate::text::Text;
use std::io::{self, Read};
use std::path::Path;

/// The most bytes in a request, or in the file that is followed.
pub const LARGEST_REQUEST: usize = 1 << 20;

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
